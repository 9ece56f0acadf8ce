/// A JSON value in a few bytes, with its numbers decoded and its members in order of their keys,
/// so that two values can be walked side by side.
#ifndef TOOLS_COMPARE_PACKED_H
#define TOOLS_COMPARE_PACKED_H

#include "compare/exact.h"

/// The first byte of a value.
typedef const char *packed;

typedef enum token_kind {
    TOKEN_NULL,
    TOKEN_STRING,
    TOKEN_ARRAY,
    TOKEN_OBJECT,
    TOKEN_BOOL, ///< This one and the rest are numbers
    TOKEN_INTEGER,
    TOKEN_REAL,
    TOKEN_HUGE_INTEGER, ///< Past 64 bits, so its digits are kept too
} token_kind;

/// A scalar, or the start of a container.
typedef struct token {
    token_kind kind;
    exact number;
    telemetry_span text;
    size_t children; ///< How many values follow as its own; a key counts as one
} token;

static inline bool token_is_number(const token *t) {
    return t->kind >= TOKEN_BOOL;
}

/// What a state holds under a name that it lacks.
#define PACKED_NULL ""

void packed_add(tlm_text *bytes, const tlm_json *value);

/// Reads one token, and returns where the next begins.
packed packed_read(packed at, token *result);

/// The byte after the whole value.
packed packed_end(packed value);

/// A count, in seven bits a byte.
void packed_add_count(tlm_text *bytes, uint64_t count);
packed packed_read_count(packed at, uint64_t *count);

/// Appends the value as JSON. When `is_strict`, NaN and the infinities are strings.
void packed_write(tlm_text *text, packed value, bool is_strict);

#endif
