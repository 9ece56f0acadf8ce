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

static bool is_text(const catalogue_field *field) {
    return field->type == TELEMETRY_TYPE_STRING || field->type == TELEMETRY_TYPE_ENUM;
}

/// The expression for a field that is text.
static void write_text(tlm_text *out, const catalogue_event *event, const catalogue_field *field) {
    if (field->type == TELEMETRY_TYPE_STRING) {
        tlm_text_printf(out, "e->%s", c_member(field).text);
    } else {
        tlm_text_printf(out, "tlm_label(tlm_generated_labels_%s_%s, %u, &e->%s)", event->name,
                        field->name, (unsigned)field->label_count, c_member(field).text);
    }
}

/// A call, as far as its value.
static void open_call(tlm_text *out, const char *call, tlm_tag tag, const catalogue_field *field) {
    unsigned key_size = (unsigned)strlen(field->name);
    tlm_text_printf(out, "%s(&out, TLM_PADDED(\"\\%03o\\%03o%s\"), %u, ", call, (unsigned)tag,
                    key_size, field->name, key_size + 2);
}

static void write_fixed_field(tlm_text *out, const catalogue_field *field) {
    static const tlm_tag number_tags[] = {[TELEMETRY_TYPE_INT] = TLM_TAG_INT64,
                                          [TELEMETRY_TYPE_UINT] = TLM_TAG_UINT64,
                                          [TELEMETRY_TYPE_FLOAT] = TLM_TAG_FLOAT,
                                          [TELEMETRY_TYPE_DOUBLE] = TLM_TAG_DOUBLE};
    code_name member = c_member(field);
    if (field->type == TELEMETRY_TYPE_BOOL) {
        open_call(out, "    tlm_pack_bool", TLM_TAG_FALSE, field);
        tlm_text_printf(out, "e->%s);\n", member.text);
    } else if (field->type == TELEMETRY_TYPE_ID) {
        open_call(out, "    tlm_pack_id", TLM_TAG_ID, field);
        tlm_text_printf(out, "&e->%s);\n", member.text);
    } else {
        open_call(out, "    tlm_pack_number", number_tags[field->type], field);
        tlm_text_printf(out, "&e->%s, sizeof e->%s);\n", member.text, member.text);
    }
}

static void write_name(tlm_text *out, const catalogue_event *event) {
    tlm_text_printf(out, "    tlm_pack_literal(&out, TLM_PADDED(\"%s\"), %u);\n", event->name,
                    (unsigned)strlen(event->name));
}

bool write_c_packer(tlm_text *out, const catalogue_event *event) {
    if (!is_short(event)) return false;
    code_name type = c_struct(event);
    tlm_text_printf(out,
                    "static inline char *tlm_generated_pack_%s(char *out, const void *values, "
                    "uint32_t limit) {\n"
                    "    const %s *e = (const %s *)values;\n"
                    "    (void)e, (void)limit;\n",
                    event->name, type.text, type.text);
    write_name(out, event);
    for (size_t i = 0; i < event->field_count; i++) {
        const catalogue_field *field = &event->fields[i];
        if (is_text(field)) {
            open_call(out, "    if (!tlm_pack_string", TLM_TAG_STRING, field);
            write_text(out, event, field);
            tlm_text_add_string(out, ", limit)) return NULL;\n");
        } else {
            write_fixed_field(out, field);
        }
    }
    tlm_text_add_string(out, "    return out;\n}\n");
    return true;
}

/// No value takes more than a string's size and 16 bytes, and a whole move runs over by less
/// than 16.
static unsigned most_spooled_bytes(const catalogue_event *event) {
    size_t bytes = strlen(event->name) + 16;
    for (size_t i = 0; i < event->field_count; i++) bytes += 2 + strlen(event->fields[i].name) + 17;
    return (unsigned)bytes;
}

/// All of the game's memory is read before the run is held, so a bad pointer faults with none held.
static void write_spooler(tlm_text *out, const catalogue_event *event) {
    code_name type = c_struct(event);
    unsigned name_size = (unsigned)strlen(event->name);
    tlm_text_printf(out,
                    "#ifdef TLM_SPOOLS_INLINE\n"
                    "TLM_PACKING bool tlm_generated_spool_%s(tlm_front *front, const %s *given) {\n"
                    "    if (!given || !tlm_may_spool(front, \"%s\", %u)) return false;\n"
                    "    const %s copy = *given, *e = &copy;\n"
                    "    (void)e;\n",
                    event->name, type.text, event->name, name_size, type.text);
    for (unsigned i = 0; i < event->field_count; i++) {
        if (!is_text(&event->fields[i])) continue;
        tlm_text_printf(out, "    tlm_read_text text%u;\n    if (!tlm_read(front, ", i);
        write_text(out, event, &event->fields[i]);
        tlm_text_printf(out, ", &text%u)) return false;\n", i);
    }
    tlm_text_printf(out,
                    "    tlm_run *run = tlm_hold_ready_run(front, %u, __builtin_ia32_rdtsc());\n"
                    "    if (!run) return false;\n"
                    "    char *out = tlm_run_text(run);\n",
                    most_spooled_bytes(event));
    write_name(out, event);
    for (unsigned i = 0; i < event->field_count; i++) {
        if (is_text(&event->fields[i])) {
            open_call(out, "    tlm_pack_read", TLM_TAG_STRING, &event->fields[i]);
            tlm_text_printf(out, "&text%u);\n", i);
        } else {
            write_fixed_field(out, &event->fields[i]);
        }
    }
    tlm_text_printf(out, "    tlm_commit(front, run, %u, out);\n    return true;\n}\n#endif\n",
                    name_size);
}

void write_c_sender(tlm_text *out, const catalogue_event *event) {
    bool has_spooler = is_short(event) && event->sample_rate >= 1 && event->max_per_s == 0;
    if (has_spooler) write_spooler(out, event);
    tlm_text_printf(out, "%s void tlm_generated_send_%s(telemetry *t, const %s *e) {\n",
                    has_spooler ? "TLM_SENDER" : "static inline", event->name,
                    c_struct(event).text);
    if (has_spooler) {
        tlm_text_printf(out,
                        "#ifdef TLM_SPOOLS_INLINE\n"
                        "    if (TLM_USUALLY(tlm_generated_spool_%s(tlm_front_of(t), e))) return;\n"
                        "#endif\n",
                        event->name);
    }
    tlm_text_printf(out, "    telemetry_emit_typed(t, &tlm_generated_type_%s, e);\n}\n",
                    event->name);
}
