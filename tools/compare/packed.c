#include "compare/packed.h"

#include "cli/memory.h"
#include "cli/names.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// A value's first byte is its `token_kind`, or one of these forms of an integer.
enum { NEGATIVE_INTEGER = TOKEN_HUGE_INTEGER + 1, WIDE_INTEGER };
enum { MAX_HEAD_BYTES = 1 + sizeof(exact), FEW_MEMBERS = 16 };

static char *room_for(tlm_text *bytes, size_t size) {
    char *out = tlm_text_room(bytes, size);
    if (!out) cli_out_of_memory();
    return out;
}

static char *put_count(char *out, uint64_t count) {
    for (; count >= 0x80; count >>= 7) *out++ = (char)(count | 0x80);
    *out++ = (char)count;
    return out;
}

void packed_add_count(tlm_text *bytes, uint64_t count) {
    tlm_text_end_at(bytes, put_count(room_for(bytes, MAX_HEAD_BYTES), count));
}

packed packed_read_count(packed at, uint64_t *count) {
    *count = 0;
    for (unsigned shift = 0;; shift += 7) {
        *count |= (uint64_t)(*at & 0x7F) << shift;
        if (!(*at++ & 0x80)) return at;
    }
}

static void add_counted(tlm_text *bytes, int tag, uint64_t count) {
    char *out = room_for(bytes, MAX_HEAD_BYTES);
    *out = (char)tag;
    tlm_text_end_at(bytes, put_count(out + 1, count));
}

static void add_fixed(tlm_text *bytes, int tag, const void *data, size_t size) {
    char *out = room_for(bytes, MAX_HEAD_BYTES);
    *out = (char)tag;
    memcpy(out + 1, data, size);
    tlm_text_end_at(bytes, out + 1 + size);
}

static void add_text(tlm_text *bytes, telemetry_span text) {
    char *out = put_count(room_for(bytes, MAX_HEAD_BYTES + text.size), text.size);
    memcpy(out, text.data, text.size);
    tlm_text_end_at(bytes, out + text.size);
}

static void add_number(tlm_text *bytes, const tlm_json *value) {
    exact number;
    if (!exact_read(value, &number)) {
        add_fixed(bytes, TOKEN_HUGE_INTEGER, &number.nearest, sizeof number.nearest);
        add_text(bytes, tlm_json_raw(value));
    } else if (!tlm_json_is_integer(value)) {
        add_fixed(bytes, TOKEN_REAL, &number.nearest, sizeof number.nearest);
    } else if (fabs(number.nearest) >= 0x1p53) {
        add_fixed(bytes, WIDE_INTEGER, &number, sizeof number);
    } else {
        add_counted(bytes, number.nearest < 0 ? NEGATIVE_INTEGER : TOKEN_INTEGER,
                    (uint64_t)fabs(number.nearest));
    }
}

static void add_string(tlm_text *bytes, const tlm_json *value) {
    tlm_text scratch = {0};
    packed_add_count(bytes, TOKEN_STRING);
    add_text(bytes, tlm_json_string(value, &scratch));
    if (scratch.failed) cli_out_of_memory();
    tlm_text_free(&scratch);
}

typedef struct member {
    const tlm_json *value;
    telemetry_span key;
    tlm_text scratch;
} member;

static int member_order(const void *left, const void *right) {
    const member *a = left, *b = right;
    int order = cli_name_order(a->key, b->key);
    return order ? order : a->value < b->value ? -1 : 1;
}

/// Of two members with one key, the last counts.
static bool is_overridden(const member *members, size_t index, size_t count) {
    return index + 1 < count && cli_name_order(members[index].key, members[index + 1].key) == 0;
}

static void add_object(tlm_text *bytes, const tlm_json *object) {
    member few[FEW_MEMBERS];
    size_t count = tlm_json_count(object);
    member *members = count <= FEW_MEMBERS ? few : cli_allocate(count, sizeof *members);
    const tlm_json *value = tlm_json_first(object);
    for (size_t i = 0; i < count; i++, value = tlm_json_next(object, value)) {
        members[i] = (member){.value = value};
        members[i].key = tlm_json_string(tlm_json_key(value), &members[i].scratch);
    }
    qsort(members, count, sizeof *members, member_order);

    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) distinct += !is_overridden(members, i, count);
    add_counted(bytes, TOKEN_OBJECT, 2 * distinct);
    for (size_t i = 0; i < count; i++) {
        if (!is_overridden(members, i, count)) {
            packed_add_count(bytes, TOKEN_STRING);
            add_text(bytes, members[i].key);
            packed_add(bytes, members[i].value);
        }
        tlm_text_free(&members[i].scratch);
    }
    if (members != few) free(members);
}

void packed_add(tlm_text *bytes, const tlm_json *value) {
    switch (tlm_json_type_of(value)) {
    case TLM_JSON_NUMBER: add_number(bytes, value); break;
    case TLM_JSON_BOOL: add_counted(bytes, TOKEN_BOOL, tlm_json_is_true(value)); break;
    case TLM_JSON_STRING: add_string(bytes, value); break;
    case TLM_JSON_OBJECT: add_object(bytes, value); break;
    case TLM_JSON_ARRAY:
        add_counted(bytes, TOKEN_ARRAY, tlm_json_count(value));
        TLM_JSON_EACH(item, value) packed_add(bytes, item);
        break;
    default: packed_add_count(bytes, TOKEN_NULL);
    }
}

packed packed_read(packed at, token *result) {
    int tag = (unsigned char)*at++;
    *result = (token){.kind = tag >= NEGATIVE_INTEGER ? TOKEN_INTEGER : (token_kind)tag};
    if (tag == TOKEN_NULL) return at;
    if (tag == WIDE_INTEGER) {
        memcpy(&result->number, at, sizeof(exact));
        return at + sizeof(exact);
    }
    if (tag == TOKEN_REAL || tag == TOKEN_HUGE_INTEGER) {
        memcpy(&result->number.nearest, at, sizeof(double));
        at += sizeof(double);
        if (tag == TOKEN_REAL) return at;
    }
    uint64_t count;
    at = packed_read_count(at, &count);
    if (tag == TOKEN_STRING || tag == TOKEN_HUGE_INTEGER) {
        result->text = (telemetry_span){at, (size_t)count};
    } else if (tag == TOKEN_ARRAY || tag == TOKEN_OBJECT) {
        result->children = (size_t)count;
    } else {
        result->number.nearest = tag == NEGATIVE_INTEGER ? -(double)count : (double)count;
    }
    return at + result->text.size;
}

packed packed_end(packed value) {
    token t;
    for (size_t left = 1; left; left += t.children - 1) value = packed_read(value, &t);
    return value;
}

static void write_real(tlm_text *text, double real, bool is_strict) {
    if (isfinite(real)) {
        tlm_text_add_double(text, real);
        return;
    }
    const char *name = isnan(real) ? "NaN" : real > 0 ? "Infinity" : "-Infinity";
    tlm_text_printf(text, is_strict ? "\"%s\"" : "%s", name);
}

static packed write_value(tlm_text *text, packed at, bool is_strict) {
    token t;
    at = packed_read(at, &t);
    bool has_keys = t.kind == TOKEN_OBJECT;
    switch (t.kind) {
    case TOKEN_NULL: tlm_text_add_string(text, "null"); break;
    case TOKEN_STRING: tlm_text_add_json_string(text, t.text.data, t.text.size); break;
    case TOKEN_BOOL: tlm_text_add_string(text, t.number.nearest != 0 ? "true" : "false"); break;
    case TOKEN_INTEGER: exact_write(text, t.number); break;
    case TOKEN_REAL: write_real(text, t.number.nearest, is_strict); break;
    case TOKEN_HUGE_INTEGER: tlm_text_add(text, t.text.data, t.text.size); break;
    case TOKEN_ARRAY:
    case TOKEN_OBJECT:
        tlm_text_add_string(text, has_keys ? "{" : "[");
        for (size_t i = 0; i < t.children; i++) {
            if (i) tlm_text_add_string(text, has_keys && i % 2 ? ":" : ",");
            at = write_value(text, at, is_strict);
        }
        tlm_text_add_string(text, has_keys ? "}" : "]");
    }
    return at;
}

void packed_write(tlm_text *text, packed value, bool is_strict) {
    write_value(text, value, is_strict);
}
