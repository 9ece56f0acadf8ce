#include "reader/json.h"

#include "reader/token.h"
#include "reader/unicode.h"

#include <string.h>

static uint32_t read_unit(const char *hex) {
    uint32_t unit = 0;
    for (int i = 0; i < 4; i++) unit = unit << 4 | (uint32_t)tlm_hex_digit(hex[i]);
    return unit;
}

/// Decodes the byte or the escape at `*at`, which the parser has found to be well formed.
static char *put_next(char *out, const char **at) {
    const char *in = *at;
    if (in[0] != '\\') {
        *at += 1;
        *out = in[0];
        return out + 1;
    }
    if (in[1] != 'u') {
        static const char letters[] = "\"\\/bfnrt";
        *at += 2;
        *out = "\"\\/\b\f\n\r\t"[strchr(letters, in[1]) - letters];
        return out + 1;
    }
    *at += 6;
    uint32_t code = read_unit(in + 2);
    if (tlm_is_high_surrogate(code) && in[6] == '\\' && in[7] == 'u' &&
        tlm_is_low_surrogate(read_unit(in + 8))) {
        *at += 6;
        code = tlm_join_surrogates(code, read_unit(in + 8));
    }
    return tlm_put_code_point(out, code);
}

static telemetry_span inside_quotes(const tlm_json *string) {
    return (telemetry_span){string->text + 1, string->size - 2};
}

char *tlm_json_put_string(char *out, const tlm_json *string) {
    telemetry_span inside = inside_quotes(string);
    if (!(string->tag & TLM_JSON_ESCAPED))
        return (char *)memcpy(out, inside.data, inside.size) + inside.size;
    for (const char *at = inside.data; *at != '"';) out = put_next(out, &at);
    return out;
}

telemetry_span tlm_json_string(const tlm_json *value, tlm_text *scratch) {
    if (!tlm_json_is(value, TLM_JSON_STRING)) return (telemetry_span){NULL, 0};
    if (!(value->tag & TLM_JSON_ESCAPED)) return inside_quotes(value);
    tlm_text_clear(scratch);
    char *room = tlm_text_room(scratch, value->size);
    if (!room) return (telemetry_span){"", 0};
    tlm_text_end_at(scratch, tlm_json_put_string(room, value));
    return (telemetry_span){scratch->data, scratch->size};
}

/// Gives a string's decoded bytes one at a time, with no memory to decode it into.
typedef struct byte_cursor {
    const char *at;
    char decoded[4];
    int size;
    int taken;
} byte_cursor;

/// -1 at the end.
static int next_byte(byte_cursor *cursor) {
    if (cursor->taken == cursor->size) {
        if (*cursor->at == '"') return -1;
        cursor->size = (int)(put_next(cursor->decoded, &cursor->at) - cursor->decoded);
        cursor->taken = 0;
    }
    return (uint8_t)cursor->decoded[cursor->taken++];
}

bool tlm_json_copy_string(const tlm_json *value, char *copy, size_t capacity) {
    if (capacity == 0) return false;
    if (tlm_json_is(value, TLM_JSON_STRING)) {
        byte_cursor cursor = {.at = value->text + 1};
        for (size_t size = 0; size < capacity; size++) {
            int byte = next_byte(&cursor);
            copy[size] = (char)(byte < 0 ? 0 : byte);
            if (byte < 0) return true;
        }
    }
    copy[0] = '\0';
    return false;
}

bool tlm_json_string_is_sized(const tlm_json *value, const char *expected, size_t size) {
    if (!tlm_json_is(value, TLM_JSON_STRING)) return false;
    if (!(value->tag & TLM_JSON_ESCAPED))
        return value->size - 2 == size && (!size || memcmp(value->text + 1, expected, size) == 0);
    byte_cursor cursor = {.at = value->text + 1};
    for (size_t i = 0; i < size; i++) {
        if (next_byte(&cursor) != (uint8_t)expected[i]) return false;
    }
    return next_byte(&cursor) < 0;
}

bool tlm_json_string_is(const tlm_json *value, const char *expected) {
    return tlm_json_string_is_sized(value, expected, strlen(expected));
}

bool tlm_json_strings_equal(const tlm_json *a, const tlm_json *b) {
    if (!tlm_json_is(a, TLM_JSON_STRING) || !tlm_json_is(b, TLM_JSON_STRING)) return false;
    if (!(b->tag & TLM_JSON_ESCAPED)) return tlm_json_string_is_sized(a, b->text + 1, b->size - 2);
    byte_cursor left = {.at = a->text + 1};
    byte_cursor right = {.at = b->text + 1};
    for (;;) {
        int byte = next_byte(&left);
        if (byte != next_byte(&right)) return false;
        if (byte < 0) return true;
    }
}
