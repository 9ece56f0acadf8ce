/// A generated struct as its values alone, and the layout that gives them their keys again. A spool
/// stores the layout once for each type.
///
/// The values begin with up to three windows: 16 bytes of the struct each, in which padding and
/// pointers are zeroed. They hold most types' numbers, ids and vectors, and are copied with no
/// branch. The other members follow in order.
///
/// A value is its own bytes, and a string is a byte of size and its text. An array is a 16-bit
/// count and its items, and a map is such a count, its keys and then its values. An enum is its
/// number, but in an array or a map it is its label, so that no line is much longer than its
/// record.
///
/// For each member, a layout has the key as a string, a tlm_member_layout, and the labels.
#ifndef TLM_EVENT_COMPACT_H
#define TLM_EVENT_COMPACT_H

#include "event/pack.h"

#define TLM_NULL_STRING 255 ///< In place of the size, which is always less
#define TLM_WINDOW_BYTES 16
#define TLM_WINDOW_COUNT 3

/// A buffer needs this much beyond its `limit`.
#define TLM_COMPACT_SLACK (TLM_NULL_STRING + 1)

typedef struct tlm_member_layout {
    uint8_t type, shape, key_type;
    /// The two high bits count the type's windows. If the member lies in one, the others are 1 more
    /// than the bytes to skip before it. Spool version 3 has no windows.
    uint8_t place;
    uint16_t labels_size; ///< In bytes
} tlm_member_layout;

static inline bool tlm_is_known_layout(unsigned type, unsigned shape, unsigned key_type) {
    bool has_keys = key_type == TELEMETRY_TYPE_STRING || key_type == TELEMETRY_TYPE_ID;
    return type >= TELEMETRY_TYPE_BOOL && type <= TELEMETRY_TYPE_VEC3 &&
           (shape < TELEMETRY_SHAPE_MAP || (shape == TELEMETRY_SHAPE_MAP && has_keys));
}

typedef enum tlm_step_kind {
    TLM_STEP_END,
    TLM_STEP_STRING,
    TLM_STEP_PLAIN_LIST, ///< Its keys and items are their own bytes
    TLM_STEP_OTHER,
} tlm_step_kind;

/// How to copy a member that lies in no window.
typedef struct tlm_step {
    uint8_t kind, member;
    uint8_t key_bytes, item_bytes; ///< An array has no key bytes
    uint16_t offset;
} tlm_step;

/// How to copy one type's structs. It is worked out once, so that an emit decides little.
typedef struct tlm_plan {
    _Alignas(16) uint64_t masks[TLM_WINDOW_COUNT][2];
    uint16_t offsets[TLM_WINDOW_COUNT];
    uint8_t windows_bytes;
    uint8_t struct_bytes; ///< But no more than a window's
    tlm_step steps[TELEMETRY_MAX_FIELDS + 1];
} tlm_plan;

/// The size of the type's layout, or SIZE_MAX if its events cannot be compact.
size_t tlm_layout_size(const telemetry_event_type *type);

/// How much of a tlm_plan the type needs.
static inline size_t tlm_plan_size(const telemetry_event_type *type) {
    return offsetof(tlm_plan, steps) + (type->member_count + 1) * sizeof(tlm_step);
}

/// For a type that has a layout. `plan` starts as zeros, and `layout` has 8 bytes to spare.
void tlm_plan_type(const telemetry_event_type *type, tlm_plan *plan, char *layout);

// Each of these returns the end, or NULL for an event that is large or may be past a limit. That
// is then a matter for event/pack.h.

char *tlm_put_compact_member(char *out, const char *limit, const telemetry_member *member,
                             const char *value);

TLM_INLINE char *tlm_put_compact_string(char *out, const char *string) {
    size_t size = string ? strnlen(string, TLM_NULL_STRING) : TLM_NULL_STRING;
    *out = (char)size;
    if (TLM_LIKELY(tlm_is_short_string(size))) return tlm_put_short_string(out + 1, string, size);
    if (TLM_UNLIKELY(size == TLM_NULL_STRING)) return string ? NULL : out + 1;
    return tlm_put_many_bytes(out + 1, string, size);
}

TLM_INLINE char *tlm_put_plain_list(char *out, const char *limit, const tlm_step *step,
                                    const char *value) {
    tlm_list list = tlm_read_list(step->key_bytes > 0, value);
    if (TLM_UNLIKELY(list.count > (step->key_bytes ? TELEMETRY_MAX_FIELDS : UINT16_MAX)))
        return NULL;
    size_t keys_size = list.count * step->key_bytes, size = list.count * step->item_bytes;
    if (TLM_UNLIKELY((ptrdiff_t)(keys_size + size) > limit - out)) return NULL;
    uint16_t count = (uint16_t)list.count;
    out = (char *)memcpy(out, &count, sizeof count) + sizeof count;
    if (keys_size > 0) out = tlm_put_bytes(out, list.keys, keys_size);
    return tlm_put_bytes(out, list.values, size);
}

/// Writes all of the windows, of which those that the type does not need are zeros.
TLM_INLINE char *tlm_put_windows(char *out, const tlm_plan *plan, const char *values) {
    if (TLM_UNLIKELY(plan->struct_bytes < TLM_WINDOW_BYTES)) {
        tlm_put_bytes(out, values, plan->struct_bytes);
        values = out; // So the first window comes last.
    }
    tlm_copy_masked_16(out + 32, values + plan->offsets[2], plan->masks[2]);
    tlm_copy_masked_16(out + 16, values + plan->offsets[1], plan->masks[1]);
    tlm_copy_masked_16(out, values + plan->offsets[0], plan->masks[0]);
    return out + plan->windows_bytes;
}

TLM_INLINE char *tlm_put_compact(char *out, const char *limit, const tlm_plan *plan,
                                 const telemetry_event_type *type, const char *values) {
    out = tlm_put_windows(out, plan, values);
    for (const tlm_step *step = plan->steps; step->kind != TLM_STEP_END; step++) {
        const char *value = values + step->offset;
        if (TLM_LIKELY(step->kind == TLM_STEP_STRING)) {
            out = tlm_put_compact_string(out, *(const char *const *)(const void *)value);
        } else if (TLM_LIKELY(step->kind == TLM_STEP_PLAIN_LIST)) {
            out = tlm_put_plain_list(out, limit, step, value);
        } else {
            out = tlm_put_compact_member(out, limit, &type->members[step->member], value);
        }
        if (TLM_UNLIKELY(!out) || TLM_UNLIKELY(out > limit)) return NULL;
    }
    return out;
}

#endif
