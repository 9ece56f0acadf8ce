#include "reader/json.h"

#include "format/escape.h"

#include <string.h>

const char *tlm_json_type_name(tlm_json_type type) {
    static const char names[][16] = {"nothing",  "null",     "a boolean", "a number",
                                     "a string", "an array", "an object"};
    return names[type];
}

size_t tlm_json_count(const tlm_json *container) {
    size_t count = 0;
    TLM_JSON_EACH(item, container) count++;
    return count;
}

const tlm_json *tlm_json_get_sized(const tlm_json *object, const char *key, size_t size) {
    if (!tlm_json_is(object, TLM_JSON_OBJECT)) return NULL;
    const tlm_json *found = NULL;
    TLM_JSON_EACH(member, object) {
        const tlm_json *name = tlm_json_key(member);
        bool may_match = (name->size - 2 == size && (size == 0 || name->text[1] == key[0])) ||
                         (name->tag & TLM_JSON_ESCAPED);
        if (may_match && tlm_json_string_is_sized(name, key, size)) found = member;
    }
    return found;
}

static bool numbers_equal(const tlm_json *a, const tlm_json *b) {
    double left = tlm_json_double_or(a, 0);
    double right = tlm_json_double_or(b, 0);
    // An integer has one spelling, zero aside, and two of them may share their nearest double.
    if (tlm_json_is_integer(a) && tlm_json_is_integer(b)) return left == 0 && right == 0;
    return left == right;
}

static bool items_equal(const tlm_json *a, const tlm_json *b) {
    const tlm_json *other = tlm_json_first(b);
    TLM_JSON_EACH(item, a) {
        if (!tlm_json_equal(item, other)) return false;
        other = tlm_json_next(b, other);
    }
    return !other;
}

static bool keys_are_in_step(const tlm_json *a, const tlm_json *b) {
    const tlm_json *other = tlm_json_first(b);
    TLM_JSON_EACH(member, a) {
        if (!other || !tlm_json_strings_equal(tlm_json_key(member), tlm_json_key(other)))
            return false;
        other = tlm_json_next(b, other);
    }
    return !other;
}

static const tlm_json *namesake_in(const tlm_json *object, const tlm_json *member) {
    const tlm_json *found = NULL;
    TLM_JSON_EACH(other, object) {
        if (tlm_json_strings_equal(tlm_json_key(other), tlm_json_key(member))) found = other;
    }
    return found;
}

static bool members_equal(const tlm_json *a, const tlm_json *b) {
    if (keys_are_in_step(a, b)) return items_equal(a, b);
    TLM_JSON_EACH(member, a) {
        if (namesake_in(a, member) == member && !tlm_json_equal(member, namesake_in(b, member)))
            return false;
    }
    TLM_JSON_EACH(member, b) {
        if (!namesake_in(a, member)) return false;
    }
    return true;
}

bool tlm_json_equal(const tlm_json *a, const tlm_json *b) {
    if (!a || !b) return a == b;
    if (tlm_json_type_of(a) != tlm_json_type_of(b)) return false;
    if (a->size == b->size && memcmp(a->text, b->text, a->size) == 0) return true;
    switch (tlm_json_type_of(a)) {
    case TLM_JSON_NUMBER: return numbers_equal(a, b);
    case TLM_JSON_STRING: return tlm_json_strings_equal(a, b);
    case TLM_JSON_ARRAY: return items_equal(a, b);
    case TLM_JSON_OBJECT: return members_equal(a, b);
    default: return false;
    }
}

static void write_string(tlm_text *out, const tlm_json *string) {
    size_t escaped_size = TLM_JSON_STRING_SIZE((size_t)string->size);
    char *room = tlm_text_room(out, escaped_size + string->size);
    if (!room) return;
    char *decoded = room + escaped_size;
    size_t size = (size_t)(tlm_json_put_string(decoded, string) - decoded);
    tlm_text_end_at(out, tlm_put_json_string(room, decoded, size));
}

static void write_container(tlm_text *out, const tlm_json *container) {
    tlm_text_add(out, container->text, 1);
    TLM_JSON_EACH(item, container) {
        if (item != tlm_json_first(container)) tlm_text_add(out, ",", 1);
        if (tlm_json_is(container, TLM_JSON_OBJECT)) {
            tlm_json_write(out, tlm_json_key(item));
            tlm_text_add(out, ":", 1);
        }
        tlm_json_write(out, item);
    }
    tlm_text_add(out, container->text + container->size - 1, 1);
}

void tlm_json_write(tlm_text *out, const tlm_json *value) {
    if (tlm_json_is_tidy(value))
        tlm_text_add(out, value->text, value->size);
    else if (!value || tlm_json_is(value, TLM_JSON_NUMBER))
        tlm_text_add_string(out, "null");
    else if (tlm_json_is(value, TLM_JSON_STRING))
        write_string(out, value);
    else
        write_container(out, value);
}

telemetry_span tlm_json_compact(const tlm_json *value, tlm_text *scratch) {
    if (tlm_json_is_tidy(value)) return tlm_json_raw(value);
    tlm_text_clear(scratch);
    tlm_json_write(scratch, value);
    return scratch->failed ? (telemetry_span){"", 0}
                           : (telemetry_span){scratch->data, scratch->size};
}
