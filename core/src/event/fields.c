#include "event/fields.h"

#include "event/pack.h"
#include "event/unpack.h"
#include "json/json.h"

#include <inttypes.h>

bool tlm_add_packed(tlm_text *text, const telemetry_field *fields, size_t count) {
    for (size_t size = 256; size <= TLM_JSON_MAX_BYTES; size *= 4) {
        char *room = tlm_text_room(text, size);
        if (!room) return false;
        tlm_packer packer = tlm_unlimited_packer(room + size);
        const char *end = tlm_pack_fields(&packer, room, fields, count);
        if (end) tlm_text_end_at(text, end);
        if (packer.problem != TLM_PACK_NO_ROOM) return end != NULL;
    }
    return false;
}

void tlm_add_packed_json(tlm_text *text, telemetry_span packed) {
    char *room = tlm_text_room(text, TLM_PACKED_JSON_SIZE(packed.size));
    if (room) tlm_text_end_at(text, tlm_put_packed_json(room, packed));
}

void tlm_add_fields_json(tlm_text *text, const telemetry_field *fields, size_t count) {
    tlm_text packed = {.allocator = text->allocator};
    tlm_add_packed(&packed, fields, count);
    tlm_add_packed_json(text, tlm_text_span(&packed));
    text->failed |= packed.failed;
    tlm_text_free(&packed);
}

void tlm_add_comma(tlm_text *text) {
    bool is_first = text->size > 0 && strchr("{[", text->data[text->size - 1]);
    if (!is_first) tlm_text_add(text, ",", 1);
}

void tlm_add_key(tlm_text *text, telemetry_span key) {
    tlm_add_comma(text);
    tlm_text_add_json_string(text, key.data, key.size);
    tlm_text_add(text, ":", 1);
}

void tlm_add_string_member(tlm_text *text, const char *key, const char *value) {
    telemetry_span string = tlm_span_of(value);
    tlm_add_key(text, tlm_span_of(key));
    tlm_text_add_json_string(text, string.data, string.size);
}

void tlm_add_uint_member(tlm_text *text, const char *key, uint64_t value) {
    tlm_add_key(text, tlm_span_of(key));
    tlm_text_printf(text, "%" PRIu64, value);
}

void tlm_add_seed(tlm_text *text, uint64_t seed) {
    tlm_add_key(text, tlm_span_of("seed"));
    tlm_text_printf(text, "\"%" PRIu64 "\"", seed);
}
