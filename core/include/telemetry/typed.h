/// The tables that `telemetry catalogue generate` writes, which tell the library how to read an
/// event's struct. Gameplay code calls the generated functions and never needs this header.
#ifndef TELEMETRY_TYPED_H
#define TELEMETRY_TYPED_H

#include <telemetry/field.h>

/// The C type of a struct member, of an array's items, or of a map's keys or values.
typedef enum telemetry_type {
    TELEMETRY_TYPE_BOOL = 1,   ///< bool
    TELEMETRY_TYPE_INT = 2,    ///< int64_t
    TELEMETRY_TYPE_UINT = 3,   ///< uint64_t
    TELEMETRY_TYPE_FLOAT = 4,  ///< float
    TELEMETRY_TYPE_DOUBLE = 5, ///< double
    TELEMETRY_TYPE_STRING = 6, ///< const char *; NULL is null
    TELEMETRY_TYPE_ENUM = 7,   ///< 32 bits: 1 is the first label, and anything unlabelled is null
    TELEMETRY_TYPE_ID = 8,     ///< telemetry_id
} telemetry_type;

typedef enum telemetry_shape {
    TELEMETRY_SHAPE_SINGLE = 0, ///< T
    TELEMETRY_SHAPE_ARRAY = 1,  ///< struct { const T *items; size_t count; }
    TELEMETRY_SHAPE_MAP = 2,    ///< struct { const K *keys; const T *values; size_t count; }
} telemetry_shape;

typedef struct telemetry_member {
    const char *key;
    uint8_t key_size;
    uint8_t type;     ///< A telemetry_type
    uint8_t shape;    ///< A telemetry_shape
    uint8_t key_type; ///< For a map: TELEMETRY_TYPE_STRING or TELEMETRY_TYPE_ID
    uint16_t offset;  ///< In the event's struct
    uint16_t label_count;
    const char *const *labels;
    uint32_t flags;
} telemetry_member;

/// Of an event or a member: it depends on the machine or on a minted id, so a replay skips it.
#define TELEMETRY_FLAG_VARIES 1u

typedef struct telemetry_event_type {
    uint32_t size; ///< sizeof(telemetry_event_type); the struct only grows at its end
    uint32_t flags;
    const char *name;
    uint32_t name_size;
    uint32_t member_count;
    const telemetry_member *members;
    double sample_rate; ///< The share of sessions that keep this event; 1 for all
    uint32_t max_per_s; ///< 0 for no limit
    /// A quicker way than `members`, or NULL. It writes the name and the fields with
    /// <telemetry/packing.h>, and returns their end, or NULL if a string is not short.
    char *(*pack)(char *out, const void *values, uint32_t peek_limit);
} telemetry_event_type;

typedef struct telemetry_catalogue {
    const telemetry_event_type *const *events;
    size_t event_count;
} telemetry_catalogue;

/// Emits the struct at `values`, which `type` describes. Any thread; keeps neither pointer.
TELEMETRY_API void telemetry_emit_typed(telemetry *t, const telemetry_event_type *type,
                                        const void *values);

#endif
