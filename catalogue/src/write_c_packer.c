#include "write_c_packer.h"

#include "c_names.h"

#include <telemetry/packing.h>

static bool is_short(const catalogue_event *event) {
    for (size_t i = 0; i < event->field_count; i++) {
        const catalogue_field *field = &event->fields[i];
        if (field->shape != TELEMETRY_SHAPE_SINGLE) return false;
        if (strlen(field->name) > TLM_SHORT_TEXT_BYTES) return false;
    }
    return event->field_count <= TLM_SHORT_FIELDS && strlen(event->name) <= TLM_SHORT_TEXT_BYTES;
}

static void write_field(tlm_text *out, const catalogue_event *event, const catalogue_field *field) {
    static const struct {
        tlm_tag tag;
        const char *call;
    } ways[] = {
        [TELEMETRY_TYPE_BOOL] = {TLM_TAG_FALSE, "tlm_pack_bool"},
        [TELEMETRY_TYPE_INT] = {TLM_TAG_INT64, "tlm_pack_number"},
        [TELEMETRY_TYPE_UINT] = {TLM_TAG_UINT64, "tlm_pack_number"},
        [TELEMETRY_TYPE_FLOAT] = {TLM_TAG_FLOAT, "tlm_pack_number"},
        [TELEMETRY_TYPE_DOUBLE] = {TLM_TAG_DOUBLE, "tlm_pack_number"},
        [TELEMETRY_TYPE_STRING] = {TLM_TAG_STRING, "if (!tlm_pack_string"},
        [TELEMETRY_TYPE_ENUM] = {TLM_TAG_STRING, "if (!tlm_pack_string"},
        [TELEMETRY_TYPE_ID] = {TLM_TAG_ID, "tlm_pack_id"},
    };
    unsigned key_size = (unsigned)strlen(field->name);
    tlm_text_printf(out, "    %s(&out, TLM_PADDED(\"\\%03o\\%03o%s\"), %u, ",
                    ways[field->type].call, (unsigned)ways[field->type].tag, key_size, field->name,
                    key_size + 2);
    code_name member = c_member(field);
    const char *name = member.text;
    switch (field->type) {
    case TELEMETRY_TYPE_BOOL: tlm_text_printf(out, "e->%s);\n", name); break;
    case TELEMETRY_TYPE_ID: tlm_text_printf(out, "&e->%s);\n", name); break;
    case TELEMETRY_TYPE_STRING: tlm_text_printf(out, "e->%s, limit)) return NULL;\n", name); break;
    case TELEMETRY_TYPE_ENUM:
        tlm_text_printf(out,
                        "tlm_label(tlm_generated_labels_%s_%s, %u, &e->%s), limit)) return NULL;\n",
                        event->name, field->name, (unsigned)field->label_count, name);
        break;
    default: tlm_text_printf(out, "&e->%s, sizeof e->%s);\n", name, name);
    }
}

bool write_c_packer(tlm_text *out, const catalogue_event *event) {
    if (!is_short(event)) return false;
    code_name type = c_struct(event);
    tlm_text_printf(out,
                    "static inline char *tlm_generated_pack_%s(char *out, const void *values, "
                    "uint32_t limit) {\n"
                    "    const %s *e = (const %s *)values;\n"
                    "    (void)e, (void)limit;\n"
                    "    tlm_pack_literal(&out, TLM_PADDED(\"%s\"), %u);\n",
                    event->name, type.text, type.text, event->name, (unsigned)strlen(event->name));
    for (size_t i = 0; i < event->field_count; i++) write_field(out, event, &event->fields[i]);
    tlm_text_add_string(out, "    return out;\n}\n");
    return true;
}

/// A string has a byte for its size, no other value is larger than an id, and whole moves run over.
static size_t most_packed_bytes(const catalogue_event *event) {
    size_t bytes = strlen(event->name) + 16;
    for (size_t i = 0; i < event->field_count; i++) {
        const catalogue_field *field = &event->fields[i];
        bool is_text = field->type == TELEMETRY_TYPE_STRING || field->type == TELEMETRY_TYPE_ENUM;
        bytes +=
            2 + strlen(field->name) + (is_text ? 1 + TLM_SHORT_TEXT_BYTES : sizeof(telemetry_id));
    }
    return bytes;
}

void write_c_sender(tlm_text *out, const catalogue_event *event) {
    tlm_text_printf(out, "static inline void tlm_generated_send_%s(telemetry *t, const %s *e) {\n",
                    event->name, c_struct(event).text);
    if (!is_short(event) || event->sample_rate < 1 || event->max_per_s > 0) {
        tlm_text_printf(out, "    telemetry_emit_typed(t, &tlm_generated_type_%s, e);\n}\n",
                        event->name);
        return;
    }
    tlm_text_printf(out,
                    "    e = (const %s *)tlm_touch(e);\n"
                    "    if (e) tlm_touch((const char *)e + sizeof *e - 1);\n",
                    c_struct(event).text);
    for (size_t i = 0; i < event->field_count; i++) {
        if (event->fields[i].type != TELEMETRY_TYPE_STRING) continue;
        tlm_text_printf(out, "    if (e) tlm_touch(e->%s);\n", c_member(&event->fields[i]).text);
    }
    tlm_text_printf(out, "    telemetry_pack_into_spool(t, &tlm_generated_type_%s, e, %u);\n}\n",
                    event->name, (unsigned)most_packed_bytes(event));
}
