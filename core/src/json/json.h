/// JSON text as a flat tape of values that point into it. The tape is reused from one text to the
/// next, and strings and numbers are decoded only when they are asked for.
///
/// Beyond RFC 8259 it accepts NaN, Infinity and -Infinity, which Python writes, and a leading
/// byte-order mark. Every function that takes a value accepts NULL as a value of no type, so
/// look-ups chain: `tlm_json_double_or(tlm_json_get(tlm_json_get(line, "fields"), "x"), 0)`.
#ifndef TLM_JSON_JSON_H
#define TLM_JSON_JSON_H

#include "base/text.h"

#include <string.h>

#define TLM_JSON_MAX_BYTES (16u << 20)
#define TLM_JSON_MAX_LEVELS 64

typedef enum tlm_json_type {
    TLM_JSON_ABSENT, ///< The type of NULL
    TLM_JSON_NULL,
    TLM_JSON_BOOL,
    TLM_JSON_NUMBER,
    TLM_JSON_STRING,
    TLM_JSON_ARRAY,
    TLM_JSON_OBJECT,
} tlm_json_type;

enum {
    TLM_JSON_TYPE_MASK = 7,
    TLM_JSON_ESCAPED = 8,  ///< A string with a backslash in it
    TLM_JSON_INTEGER = 16, ///< A number with no fraction or exponent
    TLM_JSON_UNTIDY = 32,  ///< `tlm_json_write` may not give the same text
    TLM_JSON_NODES_SHIFT = 8,
};

/// A container is followed on the tape by what it holds; a member's key comes before its value.
typedef struct tlm_json {
    const char *text; ///< As it was written, quotes and brackets included; not terminated
    uint32_t size;
    uint32_t tag; ///< The type, the flags, and how many nodes the value takes
} tlm_json;

typedef enum tlm_json_failure {
    TLM_JSON_MALFORMED,
    TLM_JSON_CUT, ///< The text ends inside the value
    TLM_JSON_PAST_LIMIT,
    TLM_JSON_NO_MEMORY,
} tlm_json_failure;

typedef struct tlm_json_error {
    tlm_json_failure failure;
    const char *cause; ///< A literal, such as "expected ':' after the key"
    size_t offset;     ///< In bytes; the column is one more
} tlm_json_error;

/// All zeros is a parser on malloc.
typedef struct tlm_json_parser {
    const telemetry_allocator *allocator;
    tlm_json *tape;
    size_t capacity;
    tlm_json_error error; ///< Why the last parse gave NULL
} tlm_json_parser;

void tlm_json_parser_free(tlm_json_parser *parser);

/// The text's one value, or NULL. It lasts until the next parse, and as long as `text` does.
const tlm_json *tlm_json_parse(tlm_json_parser *parser, const char *text, size_t size);

/// The same for the value that `text` starts with, whatever follows it.
const tlm_json *tlm_json_parse_first(tlm_json_parser *parser, const char *text, size_t size);

/// The same for a value inside an object that the caller reads itself, which takes one level.
const tlm_json *tlm_json_parse_member(tlm_json_parser *parser, const char *text, size_t size);

static inline tlm_json_type tlm_json_type_of(const tlm_json *value) {
    return value ? (tlm_json_type)(value->tag & TLM_JSON_TYPE_MASK) : TLM_JSON_ABSENT;
}

static inline bool tlm_json_is(const tlm_json *value, tlm_json_type type) {
    return tlm_json_type_of(value) == type;
}

/// For messages: "a string", "an object", "null".
const char *tlm_json_type_name(tlm_json_type type);

static inline telemetry_span tlm_json_raw(const tlm_json *value) {
    return value ? (telemetry_span){value->text, value->size} : (telemetry_span){"", 0};
}

/// Copying this many nodes, and keeping their text, keeps a value past the next parse.
static inline size_t tlm_json_nodes(const tlm_json *value) {
    return value->tag >> TLM_JSON_NODES_SHIFT;
}

/// The first item of an array, or the value of an object's first member, or NULL.
static inline const tlm_json *tlm_json_first(const tlm_json *container) {
    if (!container || tlm_json_nodes(container) == 1) return NULL;
    return container + 1 + tlm_json_is(container, TLM_JSON_OBJECT);
}

static inline const tlm_json *tlm_json_next(const tlm_json *container, const tlm_json *item) {
    const tlm_json *after = item + tlm_json_nodes(item);
    if (after == container + tlm_json_nodes(container)) return NULL;
    return after + tlm_json_is(container, TLM_JSON_OBJECT);
}

#define TLM_JSON_EACH(item, container)                                                             \
    for (const tlm_json *(item) = tlm_json_first(container); (item);                               \
         (item) = tlm_json_next(container, item))

/// The key, as a string value, of a value that is a member of an object.
static inline const tlm_json *tlm_json_key(const tlm_json *member) {
    return member - 1;
}

/// Items or members; it walks them.
size_t tlm_json_count(const tlm_json *container);

/// An object's member, or NULL. Of two with one key, the last counts.
const tlm_json *tlm_json_get_sized(const tlm_json *object, const char *key, size_t size);

static inline const tlm_json *tlm_json_get(const tlm_json *object, const char *key) {
    return tlm_json_get_sized(object, key, strlen(key));
}

static inline bool tlm_json_is_true(const tlm_json *value) {
    return tlm_json_is(value, TLM_JSON_BOOL) && value->text[0] == 't';
}

/// Whether it is a number written with no fraction or exponent, of any size.
static inline bool tlm_json_is_integer(const tlm_json *value) {
    return value && (value->tag & TLM_JSON_INTEGER);
}

/// Exact, or false with `*result` untouched. A whole real up to 2^53, such as 3.0, counts.
bool tlm_json_int64(const tlm_json *value, int64_t *result);
bool tlm_json_uint64(const tlm_json *value, uint64_t *result);

/// The nearest double, in any locale; `fallback` for what is not a number.
double tlm_json_double_or(const tlm_json *value, double fallback);

/// A string's UTF-8, not terminated; `data` is NULL for any other value. One with no escape is in
/// the parsed text. One with escapes replaces what `scratch` held, and is empty without memory.
telemetry_span tlm_json_string(const tlm_json *value, tlm_text *scratch);

/// Writes a string's UTF-8, which is shorter than `string->size`, and returns its end.
/// Half of a surrogate pair becomes U+FFFD.
char *tlm_json_put_string(char *out, const tlm_json *string);

/// A terminated copy. False, with "", for another type or a string that does not fit.
bool tlm_json_copy_string(const tlm_json *value, char *copy, size_t capacity);

bool tlm_json_string_is(const tlm_json *value, const char *expected);
bool tlm_json_string_is_sized(const tlm_json *value, const char *expected, size_t size);

/// By value: members in any order, 1 equals 1.0, escapes are decoded, and NaN equals NaN.
bool tlm_json_equal(const tlm_json *a, const tlm_json *b);

/// Whether the value's text is known to be what `tlm_json_write` gives.
static inline bool tlm_json_is_tidy(const tlm_json *value) {
    return value && !(value->tag & TLM_JSON_UNTIDY);
}

/// Appends the value as strict, compact JSON that is safe on a terminal: strings as the library
/// writes them, numbers as they were written, and null for NaN, the infinities and NULL.
void tlm_json_write(tlm_text *out, const tlm_json *value);

/// What `tlm_json_write` gives. It is the parsed text if that is the same, else in `scratch`.
telemetry_span tlm_json_compact(const tlm_json *value, tlm_text *scratch);

#endif
