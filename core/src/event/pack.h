/// Turns a caller's fields or struct into packed fields: bytes with no pointers, as sinks see them
/// and spools store them. An event's limits are enforced here.
///
/// A packed field is a tag, a key and the tag's value, in little-endian order. A key or a string is
/// its size in a byte, or 255 and the size in four, then its text. An array or an object is
/// followed by its items and a bare TLM_TAG_END.
#ifndef TLM_EVENT_PACK_H
#define TLM_EVENT_PACK_H

#include "base/bytes.h"
#include "base/escape.h"

#include <telemetry/typed.h>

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
    TLM_TAG_STRING = 9,
    TLM_TAG_ID = 10,
    TLM_TAG_ARRAY = 11,
    TLM_TAG_OBJECT = 12,
} tlm_tag;

#define TLM_LONG_TEXT 255

/// A buffer needs this much beyond the bytes that it is to hold.
#define TLM_PACK_SLACK 32

typedef enum tlm_pack_problem {
    TLM_PACK_FINE,
    TLM_PACK_NO_ROOM,
    TLM_PACK_TOO_MANY_FIELDS,
    TLM_PACK_TOO_DEEP,
    TLM_PACK_UNKNOWN_KIND,
} tlm_pack_problem;

typedef struct tlm_packer {
    char *end; ///< Of the buffer
    size_t max_string_bytes;
    size_t max_fields;
    unsigned max_levels;
    tlm_pack_problem problem;
    bool cut_a_string;
} tlm_packer;

static inline tlm_packer tlm_event_packer(char *end) {
    return (tlm_packer){.end = end,
                        .max_string_bytes = TELEMETRY_MAX_STRING_BYTES,
                        .max_fields = TELEMETRY_MAX_FIELDS,
                        .max_levels = TELEMETRY_MAX_LEVELS};
}

/// For a journal: it cuts nothing, and refuses only what no reader would take.
static inline tlm_packer tlm_unlimited_packer(char *end) {
    return (tlm_packer){
        .end = end, .max_string_bytes = INT32_MAX, .max_fields = SIZE_MAX, .max_levels = 32};
}

/// Each writes at `out` and returns the end, or sets the problem and returns NULL.
char *tlm_pack_fields(tlm_packer *packer, char *out, const telemetry_field *fields, size_t count);
char *tlm_pack_struct(tlm_packer *packer, char *out, const telemetry_event_type *type,
                      const void *values);

/// One more of the same, for a payload in another library's types.
typedef char *tlm_pack_fn(tlm_packer *packer, char *out, const void *source);

// The reading of a generated struct

/// 0 for what is no telemetry_type.
TLM_INLINE size_t tlm_size_of_type(unsigned type) {
    static const uint8_t sizes[16] = {
        [TELEMETRY_TYPE_BOOL] = 1,   [TELEMETRY_TYPE_INT] = 8,
        [TELEMETRY_TYPE_UINT] = 8,   [TELEMETRY_TYPE_FLOAT] = 4,
        [TELEMETRY_TYPE_DOUBLE] = 8, [TELEMETRY_TYPE_STRING] = sizeof(char *),
        [TELEMETRY_TYPE_ENUM] = 4,   [TELEMETRY_TYPE_ID] = 16,
        [TELEMETRY_TYPE_VEC2] = 8,   [TELEMETRY_TYPE_VEC3] = 12};
    return sizes[type % 16];
}

/// The label of a 32-bit enum, or NULL.
TLM_INLINE const char *tlm_label_of(const telemetry_member *member, const void *value) {
    uint32_t number;
    memcpy(&number, value, sizeof number);
    return number - 1 < member->label_count ? member->labels[number - 1] : NULL;
}

/// A map, or an array, which lacks the `keys`.
typedef struct tlm_list {
    const char *keys, *values;
    size_t count;
} tlm_list;

/// The structs hold these with their own item types, so they are copied out, not cast.
TLM_INLINE tlm_list tlm_read_list(bool is_map, const char *value) {
    tlm_list list;
    memcpy(&list.keys, value, sizeof list.keys);
    if (is_map) value += sizeof list.keys;
    memcpy(&list.values, value, sizeof list.values);
    memcpy(&list.count, value + sizeof list.values, sizeof list.count);
    if (!list.keys || !list.values) list.count = 0;
    return list;
}

// The writing of one field. Each of these returns the end of what it wrote, or NULL.

TLM_INLINE char *pack_failed(tlm_packer *packer, tlm_pack_problem problem) {
    packer->problem = problem;
    return NULL;
}

/// For text that is long, or that has no room.
char *tlm_pack_long_text(tlm_packer *packer, char *out, const char *data, size_t size);

TLM_INLINE bool has_room_for_text(const tlm_packer *packer, const char *out) {
    return packer->end - out > 64 + TLM_PACK_SLACK;
}

/// Also makes sure of TLM_PACK_SLACK after the text, which covers a value of fixed size.
TLM_INLINE char *pack_text(tlm_packer *packer, char *out, const char *data, size_t size) {
    if (TLM_UNLIKELY(size > 64) || TLM_UNLIKELY(!has_room_for_text(packer, out))) {
        return tlm_pack_long_text(packer, out, data, size);
    }
    *out = (char)size;
    return tlm_put_bytes(out + 1, data, size);
}

/// Looks no further than is needed to know that the string must be cut.
TLM_INLINE size_t measure_text(const tlm_packer *packer, const char *string) {
    return strnlen(string, packer->max_string_bytes + 1);
}

/// Where a field's tag goes, which is known only with the value, and where the value goes.
typedef struct pack_slot {
    char *tag;
    char *value;
} pack_slot;

TLM_INLINE pack_slot pack_key(tlm_packer *packer, char *out, const char *key, size_t size) {
    return (pack_slot){out, pack_text(packer, out + 1, key, size)};
}

/// For an item of an array.
TLM_INLINE pack_slot pack_no_key(tlm_packer *packer, char *out) {
    if (TLM_UNLIKELY(packer->end - out <= TLM_PACK_SLACK)) {
        return (pack_slot){out, pack_failed(packer, TLM_PACK_NO_ROOM)};
    }
    out[1] = 0;
    return (pack_slot){out, out + 2};
}

TLM_INLINE pack_slot pack_terminated_key(tlm_packer *packer, char *out, const char *key) {
    if (TLM_UNLIKELY(!key)) key = "";
    size_t size = measure_text(packer, key);
    if (TLM_UNLIKELY(size < 4 || size > 16) || TLM_UNLIKELY(!has_room_for_text(packer, out)))
        return pack_key(packer, out, key, size);
    out[1] = (char)size;
    tlm_move_four(out + 2, key, size, 4);
    return (pack_slot){out, out + 2 + size};
}

TLM_INLINE char *pack_tag(pack_slot slot, tlm_tag tag) {
    *slot.tag = (char)tag;
    return slot.value;
}

TLM_INLINE char *pack_fixed(pack_slot slot, tlm_tag tag, const void *value, size_t size) {
    return (char *)memcpy(pack_tag(slot, tag), value, size) + size;
}

TLM_INLINE char *pack_bool(pack_slot slot, bool value) {
    return pack_tag(slot, value ? TLM_TAG_TRUE : TLM_TAG_FALSE);
}

TLM_INLINE char *pack_int(pack_slot slot, int64_t value) {
    bool is_small = value >= INT32_MIN && value <= INT32_MAX;
    char *end = pack_fixed(slot, is_small ? TLM_TAG_INT32 : TLM_TAG_INT64, &value, sizeof value);
    return is_small ? end - 4 : end;
}

TLM_INLINE char *pack_string(tlm_packer *packer, pack_slot slot, const char *string) {
    if (TLM_UNLIKELY(!string)) return pack_tag(slot, TLM_TAG_NULL);
    char *out = pack_tag(slot, TLM_TAG_STRING);
    size_t size = measure_text(packer, string);
    if (TLM_UNLIKELY(!tlm_is_short_string(size)) || TLM_UNLIKELY(!has_room_for_text(packer, out)))
        return pack_text(packer, out, string, size);
    *out = (char)size;
    return tlm_put_short_string(out + 1, string, size);
}

TLM_INLINE char *pack_id(pack_slot slot, const telemetry_id *id) {
    if (tlm_is_zero_16(id->bytes)) return pack_tag(slot, TLM_TAG_NULL);
    return pack_fixed(slot, TLM_TAG_ID, id, sizeof *id);
}

TLM_INLINE char *pack_end(tlm_packer *packer, char *out) {
    if (!out) return NULL;
    if (packer->end - out < 2) return pack_failed(packer, TLM_PACK_NO_ROOM);
    *out = TLM_TAG_END;
    return out + 1;
}

#endif
