// Payloads and layouts come back from spools, so nothing here trusts a size.
#include "event/unpack.h"

#include "base/number.h"
#include "event/compact.h"

typedef struct packed_token {
    tlm_tag tag;
    telemetry_span key;
    telemetry_span value;
} packed_token;

/// Takes so many bytes off the start, if there are that many.
TLM_INLINE bool take_bytes(telemetry_span *packed, size_t size, telemetry_span *taken) {
    if (size > packed->size) return false;
    *taken = (telemetry_span){packed->data, size};
    *packed = (telemetry_span){packed->data + size, packed->size - size};
    return true;
}

TLM_INLINE bool take_text(telemetry_span *packed, telemetry_span *text) {
    if (!take_bytes(packed, 1, text)) return false;
    uint32_t size = (uint8_t)text->data[0];
    if (size == TLM_LONG_TEXT) {
        if (!take_bytes(packed, sizeof size, text)) return false;
        memcpy(&size, text->data, sizeof size);
    }
    return take_bytes(packed, size, text);
}

TLM_INLINE bool take_token(telemetry_span *packed, packed_token *next) {
    static const uint8_t sizes[TLM_TAG_OBJECT + 1] = {
        [TLM_TAG_INT32] = 4, [TLM_TAG_INT64] = 8,  [TLM_TAG_UINT64] = 8,
        [TLM_TAG_FLOAT] = 4, [TLM_TAG_DOUBLE] = 8, [TLM_TAG_ID] = sizeof(telemetry_id)};
    if (!take_bytes(packed, 1, &next->key) || (uint8_t)next->key.data[0] > TLM_TAG_OBJECT)
        return false;
    next->tag = (tlm_tag)next->key.data[0];
    next->value = (telemetry_span){packed->data, 0};
    if (next->tag == TLM_TAG_END) return true;
    if (!take_text(packed, &next->key)) return false;
    if (next->tag == TLM_TAG_STRING) return take_text(packed, &next->value);
    return take_bytes(packed, sizes[next->tag], &next->value);
}

TLM_INLINE bool opens(tlm_tag tag) {
    return tag == TLM_TAG_ARRAY || tag == TLM_TAG_OBJECT;
}

TLM_INLINE telemetry_field field_of(const packed_token *next) {
    union {
        int32_t int32;
        int64_t int64;
        uint64_t uint64;
        float float32;
        double float64;
        telemetry_id id;
    } as;
    const char *data = next->value.data;
    switch (next->tag) {
    case TLM_TAG_FALSE: return telemetry_bool(NULL, false);
    case TLM_TAG_TRUE: return telemetry_bool(NULL, true);
    case TLM_TAG_INT32: return memcpy(&as, data, 4), telemetry_int(NULL, as.int32);
    case TLM_TAG_INT64: return memcpy(&as, data, 8), telemetry_int(NULL, as.int64);
    case TLM_TAG_UINT64: return memcpy(&as, data, 8), telemetry_uint(NULL, as.uint64);
    case TLM_TAG_FLOAT: return memcpy(&as, data, 4), telemetry_float(NULL, as.float32);
    case TLM_TAG_DOUBLE: return memcpy(&as, data, 8), telemetry_double(NULL, as.float64);
    case TLM_TAG_ID: return memcpy(&as, data, 16), telemetry_hashed_id(NULL, as.id);
    case TLM_TAG_STRING: return telemetry_sized_string(NULL, data, next->value.size);
    case TLM_TAG_ARRAY: return telemetry_array(NULL, NULL, 0);
    case TLM_TAG_OBJECT: return telemetry_object(NULL, NULL, 0);
    default: return telemetry_null(NULL);
    }
}

/// Takes the items of an array or object that has just opened, and its end.
static bool take_items(telemetry_span *packed, telemetry_span *items, uint32_t *count) {
    const char *first = packed->data;
    for (size_t depth = 1; depth > 0;) {
        packed_token next;
        if (!take_token(packed, &next)) return false;
        if (next.tag == TLM_TAG_END) {
            depth--;
        } else {
            *count += depth == 1;
            depth += opens(next.tag);
        }
    }
    *items = (telemetry_span){first, (size_t)(packed->data - first) - 1};
    return true;
}

bool telemetry_next_field(telemetry_span *packed, telemetry_span *key, telemetry_field *value,
                          telemetry_span *inside) {
    packed_token next;
    if (!take_token(packed, &next) || next.tag == TLM_TAG_END) return false;
    *key = next.key;
    *value = field_of(&next);
    *inside = (telemetry_span){packed->data, 0};
    return !opens(next.tag) || take_items(packed, inside, &value->count);
}

static char *put_floats(char *out, telemetry_span floats) {
    for (size_t at = 0; at < floats.size; at += sizeof(float)) {
        float number;
        memcpy(&number, floats.data + at, sizeof number);
        if (at > 0) *out++ = ',';
        out = tlm_put_float(out, number);
    }
    return out;
}

TLM_INLINE char *put_id(char *out, const char *id) {
    return TLM_PUT(tlm_put_hex(TLM_PUT(out, "\""), (const uint8_t *)id, sizeof(telemetry_id)),
                   "\"");
}

/// An enum has become its label by now.
TLM_INLINE char *put_compact_value(char *out, unsigned type, telemetry_span value) {
    telemetry_field field;
    if (!value.data) return TLM_PUT(out, "null");
    switch (type) {
    case TELEMETRY_TYPE_BOOL: return *value.data ? TLM_PUT(out, "true") : TLM_PUT(out, "false");
    case TELEMETRY_TYPE_INT:
        return memcpy(&field.as, value.data, 8), tlm_put_int(out, field.as.int64);
    case TELEMETRY_TYPE_UINT:
        return memcpy(&field.as, value.data, 8), tlm_put_uint(out, field.as.uint64);
    case TELEMETRY_TYPE_DOUBLE:
        return memcpy(&field.as, value.data, 8), tlm_put_double(out, field.as.float64);
    case TELEMETRY_TYPE_FLOAT: return put_floats(out, value);
    case TELEMETRY_TYPE_VEC2:
    case TELEMETRY_TYPE_VEC3: return TLM_PUT(put_floats(TLM_PUT(out, "["), value), "]");
    case TELEMETRY_TYPE_ID:
        if (tlm_is_zero_16((const uint8_t *)value.data)) return TLM_PUT(out, "null");
        return put_id(out, value.data);
    default: return tlm_put_short_json_string(out, value.data, value.size);
    }
}

/// Writes a value, or the bracket that opens one.
static char *put_token(char *out, const packed_token *next) {
    switch (next->tag) {
    case TLM_TAG_FALSE: return TLM_PUT(out, "false");
    case TLM_TAG_TRUE: return TLM_PUT(out, "true");
    case TLM_TAG_INT32:
    case TLM_TAG_INT64: return tlm_put_int(out, field_of(next).as.int64);
    case TLM_TAG_UINT64: return put_compact_value(out, TELEMETRY_TYPE_UINT, next->value);
    case TLM_TAG_FLOAT: return put_floats(out, next->value);
    case TLM_TAG_DOUBLE: return put_compact_value(out, TELEMETRY_TYPE_DOUBLE, next->value);
    case TLM_TAG_STRING: return tlm_put_short_json_string(out, next->value.data, next->value.size);
    case TLM_TAG_ID: return put_id(out, next->value.data);
    case TLM_TAG_ARRAY: return TLM_PUT(out, "[");
    case TLM_TAG_OBJECT: return TLM_PUT(out, "{");
    default: return TLM_PUT(out, "null");
    }
}

char *tlm_put_packed_json(char *out, telemetry_span packed) {
    char closers[TLM_MAX_PACKED_LEVELS] = {'}'};
    size_t depth = 0;
    bool is_first = true;
    *out++ = '{';
    while (packed.size > 0) {
        packed_token next;
        if (!take_token(&packed, &next)) return NULL;
        if (next.tag == TLM_TAG_END) {
            if (depth == 0) return NULL;
            *out++ = closers[depth--];
            is_first = false;
            continue;
        }
        if (!is_first) *out++ = ',';
        if (closers[depth] == '}') {
            out = TLM_PUT(tlm_put_short_json_string(out, next.key.data, next.key.size), ":");
        }
        out = put_token(out, &next);
        is_first = opens(next.tag);
        if (is_first && ++depth == sizeof closers) return NULL;
        if (is_first) closers[depth] = next.tag == TLM_TAG_ARRAY ? ']' : '}';
    }
    return depth == 0 ? TLM_PUT(out, "}") : NULL;
}

// Compact values, by their layout

/// A null string has NULL data.
TLM_INLINE bool take_value(telemetry_span *values, unsigned type, telemetry_span *value) {
    if (type != TELEMETRY_TYPE_STRING) return take_bytes(values, tlm_size_of_type(type), value);
    if (!take_bytes(values, 1, value)) return false;
    uint8_t size = (uint8_t)value->data[0];
    *value = (telemetry_span){NULL, 0};
    return size == TLM_NULL_STRING || take_bytes(values, size, value);
}

static telemetry_span find_label(telemetry_span labels, telemetry_span value) {
    uint32_t number;
    memcpy(&number, value.data, sizeof number);
    telemetry_span label = {NULL, 0};
    while (number > 0 && take_value(&labels, TELEMETRY_TYPE_STRING, &label)) number--;
    return number == 0 ? label : (telemetry_span){NULL, 0};
}

TLM_NOINLINE static char *put_list(char *out, tlm_member_layout member, telemetry_span *values) {
    unsigned type = member.type == TELEMETRY_TYPE_ENUM ? TELEMETRY_TYPE_STRING : member.type;
    bool is_map = member.shape == TELEMETRY_SHAPE_MAP;
    uint16_t count;
    telemetry_span value;
    if (!tlm_is_known_layout(member.type, member.shape, member.key_type)) return NULL;
    if (!take_bytes(values, sizeof count, &value)) return NULL;
    memcpy(&count, value.data, sizeof count);
    telemetry_span keys = *values;
    for (size_t i = 0; is_map && i < count; i++) {
        if (!take_value(values, member.key_type, &value)) return NULL;
    }
    *out++ = is_map ? '{' : '[';
    for (size_t i = 0; i < count; i++) {
        if (i > 0) *out++ = ',';
        if (is_map && take_value(&keys, member.key_type, &value)) {
            out = member.key_type == TELEMETRY_TYPE_ID
                      ? put_id(out, value.data)
                      : tlm_put_json_string(out, value.data, value.size);
            *out++ = ':';
        }
        if (!take_value(values, type, &value)) return NULL;
        out = put_compact_value(out, type, value);
    }
    *out++ = is_map ? '}' : ']';
    return out;
}

/// `from` is the windows or the other values.
TLM_INLINE char *put_single(char *out, unsigned type, telemetry_span labels, telemetry_span *from) {
    telemetry_span value;
    if (type == TELEMETRY_TYPE_STRING)
        return take_value(from, type, &value) ? put_compact_value(out, type, value) : NULL;
    if (!tlm_is_known_layout(type, TELEMETRY_SHAPE_SINGLE, 0) || !take_value(from, type, &value))
        return NULL;
    return put_compact_value(out, type,
                             type == TELEMETRY_TYPE_ENUM ? find_label(labels, value) : value);
}

char *tlm_put_compact_json(char *out, telemetry_span values, telemetry_span layout) {
    telemetry_span windows = {NULL, 0};
    for (char opener = '{'; layout.size > 0 && out; opener = ',') {
        telemetry_span head, labels, skipped;
        tlm_member_layout member;
        size_t key_size = (uint8_t)layout.data[0];
        if (TLM_UNLIKELY(!take_bytes(&layout, 1 + key_size + sizeof member, &head))) return NULL;
        memcpy(&member, head.data + 1 + key_size, sizeof member);
        if (TLM_UNLIKELY(!take_bytes(&layout, member.labels_size, &labels))) return NULL;
        size_t place = member.place & 63u, window_count = member.place >> 6u;
        if (opener == '{' && !take_bytes(&values, window_count * TLM_WINDOW_BYTES, &windows))
            return NULL;

        *out = opener;
        out = TLM_PUT(tlm_put_short_json_string(out + 1, head.data + 1, key_size), ":");
        if (member.shape != TELEMETRY_SHAPE_SINGLE) {
            telemetry_span rest = values; // So that `values` can stay in registers
            out = put_list(out, member, &rest);
            values = rest;
        } else if (place == 0) {
            out = put_single(out, member.type, labels, &values);
        } else {
            if (!take_bytes(&windows, place - 1, &skipped)) return NULL;
            out = put_single(out, member.type, labels, &windows);
        }
    }
    return out && values.size == 0 ? TLM_PUT(out, "}") : NULL;
}
