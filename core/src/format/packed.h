/// Packed fields: a payload as bytes with no pointers, as sinks see it and spools store it.
///
/// A field is a tag, a key and the tag's value. A key is its size in a byte, or 255 and the size
/// in four, then its text. An array or an object is followed by its items and a bare TLM_TAG_END.
#ifndef TLM_FORMAT_PACKED_H
#define TLM_FORMAT_PACKED_H

#include <telemetry/sink.h>

typedef enum tlm_tag {
    TLM_TAG_END = 0,
    TLM_TAG_NULL = 1,
    TLM_TAG_FALSE = 2,
    TLM_TAG_TRUE = 3,
    TLM_TAG_INT32 = 4,
    TLM_TAG_INT64 = 5,
    TLM_TAG_UINT64 = 6,
    TLM_TAG_FLOAT = 7,
    TLM_TAG_DOUBLE = 8,
    TLM_TAG_STRING = 9, ///< Stored as a key is
    TLM_TAG_ID = 10,
    TLM_TAG_ARRAY = 11,
    TLM_TAG_OBJECT = 12,
} tlm_tag;

#define TLM_LONG_TEXT 255
#define TLM_MAX_PACKED_LEVELS 48

/// Enough for the JSON of so many packed bytes.
#define TLM_PACKED_JSON_SIZE(size) (6 * (size) + 64)

/// Writes the fields as a JSON object and returns its end, or NULL if they are damaged.
char *tlm_put_packed_json(char *out, telemetry_span packed);

#endif
