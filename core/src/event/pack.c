#include "event/pack.h"

#include <telemetry/packing.h>

char *tlm_pack_long_text(tlm_packer *packer, char *out, const char *data, size_t size) {
    if (size > packer->max_string_bytes) {
        size = tlm_utf8_cut(data, packer->max_string_bytes);
        packer->cut_a_string = true;
    }
    if (size + TLM_PACK_SLACK > (size_t)(packer->end - out))
        return pack_failed(packer, TLM_PACK_NO_ROOM);
    uint32_t long_size = (uint32_t)size;
    *out++ = (char)(size < TLM_LONG_TEXT ? size : TLM_LONG_TEXT);
    if (size >= TLM_LONG_TEXT) out = (char *)memcpy(out, &long_size, 4) + 4;
    return tlm_put_bytes(out, data, size);
}

// Untyped fields

static char *pack_items(tlm_packer *packer, pack_slot slot, const telemetry_field *field,
                        unsigned level);

/// Most arrays are positions. This takes one of up to four floats, and gives NULL for any other.
TLM_INLINE char *pack_position(const tlm_packer *packer, pack_slot slot,
                               const telemetry_field *field, unsigned level) {
    _Static_assert(4 * 6 + 1 < TLM_PACK_SLACK - 5, "they fit in what a key leaves");
    const telemetry_field *item = field->as.items;
    if (!item || field->count > 4 || level > packer->max_levels) return NULL;
    char *out = pack_tag(slot, TLM_TAG_ARRAY);
    for (const telemetry_field *end = item + field->count; item < end; item++) {
        if (item->kind != TELEMETRY_KIND_FLOAT) return NULL;
        out[1] = 0;
        out = pack_fixed((pack_slot){out, out + 2}, TLM_TAG_FLOAT, &item->as, sizeof(float));
    }
    *out = TLM_TAG_END;
    return out + 1;
}

TLM_INLINE char *pack_value(tlm_packer *packer, pack_slot slot, const telemetry_field *field,
                            unsigned level) {
    if (TLM_UNLIKELY(!slot.value)) return NULL;
    // The usual kinds are tested one by one, which is predicted better than a jump through a table.
    if (field->kind == TELEMETRY_KIND_STRING) return pack_string(packer, slot, field->as.string);
    if (field->kind == TELEMETRY_KIND_FLOAT) return pack_fixed(slot, TLM_TAG_FLOAT, &field->as, 4);
    if (TLM_LIKELY(field->kind == TELEMETRY_KIND_ARRAY)) {
        char *end = pack_position(packer, slot, field, level + 1);
        return end ? end : pack_items(packer, slot, field, level + 1);
    }
    if (TLM_LIKELY(field->kind == TELEMETRY_KIND_INT)) return pack_int(slot, field->as.int64);
    if (TLM_LIKELY(field->kind == TELEMETRY_KIND_ID)) return pack_id(slot, &field->as.id);
    if (TLM_LIKELY(field->kind == TELEMETRY_KIND_DOUBLE))
        return pack_fixed(slot, TLM_TAG_DOUBLE, &field->as, 8);
    if (TLM_LIKELY(field->kind == TELEMETRY_KIND_UINT))
        return pack_fixed(slot, TLM_TAG_UINT64, &field->as, 8);
    switch (field->kind) {
    case TELEMETRY_KIND_NULL: return pack_tag(slot, TLM_TAG_NULL);
    case TELEMETRY_KIND_BOOL: return pack_bool(slot, field->as.boolean);
    case TELEMETRY_KIND_SIZED_STRING:
        if (!field->as.string) return pack_tag(slot, TLM_TAG_NULL);
        return pack_text(packer, pack_tag(slot, TLM_TAG_STRING), field->as.string, field->count);
    case TELEMETRY_KIND_OBJECT: return pack_items(packer, slot, field, level + 1);
    default: return pack_failed(packer, TLM_PACK_UNKNOWN_KIND);
    }
}

TLM_INLINE char *pack_object(tlm_packer *packer, char *out, const telemetry_field *fields,
                             size_t count, unsigned level) {
    if (count > packer->max_fields) return pack_failed(packer, TLM_PACK_TOO_MANY_FIELDS);
    for (size_t i = 0; i < count && out; i++) {
        out =
            pack_value(packer, pack_terminated_key(packer, out, fields[i].key), &fields[i], level);
    }
    return out;
}

static char *pack_items(tlm_packer *packer, pack_slot slot, const telemetry_field *field,
                        unsigned level) {
    if (level > packer->max_levels) return pack_failed(packer, TLM_PACK_TOO_DEEP);
    const telemetry_field *items = field->as.items;
    size_t count = items ? field->count : 0;
    if (field->kind == TELEMETRY_KIND_OBJECT) {
        char *out = pack_tag(slot, TLM_TAG_OBJECT);
        return pack_end(packer, pack_object(packer, out, items, count, level));
    }
    char *out = pack_tag(slot, TLM_TAG_ARRAY);
    for (size_t i = 0; i < count && out; i++) {
        out = pack_value(packer, pack_no_key(packer, out), &items[i], level);
    }
    return pack_end(packer, out);
}

char *tlm_pack_fields(tlm_packer *packer, char *out, const telemetry_field *fields, size_t count) {
    return pack_object(packer, out, fields, fields ? count : 0, 1);
}

// A generated struct, by the tables of its type

static char *pack_vector(tlm_packer *packer, pack_slot slot, const char *floats, size_t size) {
    char *out = pack_tag(slot, TLM_TAG_ARRAY);
    for (size_t at = 0; at < size && out; at += sizeof(float)) {
        pack_slot item = pack_no_key(packer, out);
        out = item.value ? pack_fixed(item, TLM_TAG_FLOAT, floats + at, sizeof(float)) : NULL;
    }
    return pack_end(packer, out);
}

static char *pack_single(tlm_packer *packer, pack_slot slot, const telemetry_member *member,
                         const void *value) {
    if (!slot.value) return NULL;
    switch (member->type) {
    case TELEMETRY_TYPE_BOOL: return pack_bool(slot, *(const bool *)value);
    case TELEMETRY_TYPE_INT: return pack_int(slot, *(const int64_t *)value);
    case TELEMETRY_TYPE_UINT: return pack_fixed(slot, TLM_TAG_UINT64, value, 8);
    case TELEMETRY_TYPE_FLOAT: return pack_fixed(slot, TLM_TAG_FLOAT, value, 4);
    case TELEMETRY_TYPE_DOUBLE: return pack_fixed(slot, TLM_TAG_DOUBLE, value, 8);
    case TELEMETRY_TYPE_STRING: return pack_string(packer, slot, *(const char *const *)value);
    case TELEMETRY_TYPE_ENUM: return pack_string(packer, slot, tlm_label_of(member, value));
    case TELEMETRY_TYPE_ID: return pack_id(slot, value);
    case TELEMETRY_TYPE_VEC2: return pack_vector(packer, slot, value, sizeof(telemetry_vec2));
    case TELEMETRY_TYPE_VEC3: return pack_vector(packer, slot, value, sizeof(telemetry_vec3));
    default: return pack_failed(packer, TLM_PACK_UNKNOWN_KIND);
    }
}

static pack_slot pack_map_key(tlm_packer *packer, char *out, telemetry_type type, const void *key) {
    if (type != TELEMETRY_TYPE_ID) {
        return pack_terminated_key(packer, out, *(const char *const *)key);
    }
    char digits[TELEMETRY_MAX_STRING_BYTES + 1];
    char *end = tlm_put_hex(digits, key, sizeof(telemetry_id));
    return pack_key(packer, out, digits, (size_t)(end - digits));
}

static char *pack_list(tlm_packer *packer, pack_slot slot, const telemetry_member *member,
                       const char *value) {
    bool is_map = member->shape != TELEMETRY_SHAPE_ARRAY;
    tlm_list list = tlm_read_list(is_map, value);
    if (is_map && list.count > packer->max_fields)
        return pack_failed(packer, TLM_PACK_TOO_MANY_FIELDS);
    char *out = pack_tag(slot, is_map ? TLM_TAG_OBJECT : TLM_TAG_ARRAY);
    for (size_t i = 0; i < list.count && out; i++) {
        pack_slot item = is_map ? pack_map_key(packer, out, member->key_type,
                                               list.keys + i * tlm_size_of_type(member->key_type))
                                : pack_no_key(packer, out);
        out = pack_single(packer, item, member, list.values + i * tlm_size_of_type(member->type));
    }
    return pack_end(packer, out);
}

char *tlm_pack_struct(tlm_packer *packer, char *out, const telemetry_event_type *type,
                      const void *values) {
    size_t count = values ? type->member_count : 0;
    if (count > packer->max_fields) return pack_failed(packer, TLM_PACK_TOO_MANY_FIELDS);
    for (const telemetry_member *member = type->members; count > 0 && out; member++, count--) {
        const char *value = (const char *)values + member->offset;
        pack_slot slot = pack_key(packer, out, member->key, member->key_size);
        out = member->shape == TELEMETRY_SHAPE_SINGLE || !slot.value
                  ? pack_single(packer, slot, member, value)
                  : pack_list(packer, slot, member, value);
    }
    return out;
}

size_t telemetry_copy_short_string(char *out, const char *string) {
    size_t size = string ? strnlen(string, 64) : SIZE_MAX;
    if (size < 64) memcpy(out, string, size);
    return size;
}
