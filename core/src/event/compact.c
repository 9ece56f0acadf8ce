#include "event/compact.h"

/// The labels that a layout has.
static size_t count_labels(const telemetry_member *member) {
    bool is_number = member->type == TELEMETRY_TYPE_ENUM && member->shape == TELEMETRY_SHAPE_SINGLE;
    return is_number ? member->label_count : 0;
}

size_t tlm_layout_size(const telemetry_event_type *type) {
    if (type->member_count > TELEMETRY_MAX_FIELDS) return SIZE_MAX;
    size_t size = 0;
    for (size_t i = 0; i < type->member_count; i++) {
        const telemetry_member *member = &type->members[i];
        if (!tlm_is_known_layout(member->type, member->shape, member->key_type)) return SIZE_MAX;
        if (member->key_size == TLM_NULL_STRING) return SIZE_MAX;
        size += 1u + member->key_size + sizeof(tlm_member_layout);
        for (size_t k = 0; k < count_labels(member); k++) {
            size_t label_size = member->labels[k] ? strlen(member->labels[k]) : 0;
            if (label_size >= TLM_NULL_STRING) return SIZE_MAX;
            size += 1 + label_size;
        }
    }
    return size <= TELEMETRY_MAX_EVENT_BYTES ? size : SIZE_MAX;
}

static bool is_plain_type(unsigned type) {
    return type != TELEMETRY_TYPE_STRING && type != TELEMETRY_TYPE_ENUM;
}

/// Where the last member ends. The struct may have no more than that.
static size_t measure_struct(const telemetry_event_type *type) {
    size_t size = 0;
    for (size_t i = 0; i < type->member_count; i++) {
        const telemetry_member *m = &type->members[i];
        size_t end = m->offset + (m->shape == TELEMETRY_SHAPE_SINGLE
                                      ? tlm_size_of_type(m->type)
                                      : (m->shape == TELEMETRY_SHAPE_MAP ? 3 : 2) * sizeof(char *));
        if (end > size) size = end;
    }
    return size;
}

/// Finds room after the `*used` bytes of the windows, and returns the low bits of a `place`.
static uint8_t put_in_window(tlm_plan *plan, size_t *used, size_t struct_bytes, size_t offset,
                             size_t size) {
    size_t count = plan->windows_bytes / TLM_WINDOW_BYTES;
    size_t start = count ? plan->offsets[count - 1] : SIZE_MAX;
    if (offset < start || offset + size > start + TLM_WINDOW_BYTES ||
        (count - 1) * TLM_WINDOW_BYTES + offset - start < *used) {
        if (count == TLM_WINDOW_COUNT) return 0;
        size_t latest = struct_bytes > TLM_WINDOW_BYTES ? struct_bytes - TLM_WINDOW_BYTES : 0;
        start = offset < latest ? offset : latest;
        plan->offsets[count++] = (uint16_t)start;
        plan->windows_bytes += TLM_WINDOW_BYTES;
    }
    size_t at = (count - 1) * TLM_WINDOW_BYTES + offset - start, skipped = at - *used;
    memset((char *)plan->masks + at, 0xff, size);
    *used = at + size;
    return (uint8_t)(skipped + 1);
}

static tlm_step plan_step(const telemetry_member *member, size_t index) {
    bool is_single = member->shape == TELEMETRY_SHAPE_SINGLE;
    bool is_map = member->shape == TELEMETRY_SHAPE_MAP;
    tlm_step step = {TLM_STEP_OTHER, (uint8_t)index, is_map ? sizeof(telemetry_id) : 0,
                     (uint8_t)tlm_size_of_type(member->type), member->offset};
    if (is_single && member->type == TELEMETRY_TYPE_STRING) step.kind = TLM_STEP_STRING;
    if (!is_single && is_plain_type(member->type) && (!is_map || is_plain_type(member->key_type)))
        step.kind = TLM_STEP_PLAIN_LIST;
    return step;
}

void tlm_plan_type(const telemetry_event_type *type, tlm_plan *plan, char *layout) {
    size_t struct_bytes = measure_struct(type), used = 0, step_count = 0;
    plan->struct_bytes = struct_bytes < TLM_WINDOW_BYTES ? (uint8_t)struct_bytes : TLM_WINDOW_BYTES;
    uint8_t places[TELEMETRY_MAX_FIELDS] = {0};
    for (size_t i = 0; i < type->member_count; i++) {
        const telemetry_member *member = &type->members[i];
        tlm_step step = plan_step(member, i);
        if (member->shape == TELEMETRY_SHAPE_SINGLE && step.kind != TLM_STEP_STRING)
            places[i] = put_in_window(plan, &used, struct_bytes, step.offset, step.item_bytes);
        if (places[i] == 0) plan->steps[step_count++] = step;
    }
    for (size_t i = 0; i < type->member_count; i++) {
        const telemetry_member *member = &type->members[i];
        *layout = (char)member->key_size;
        char *head = tlm_put_bytes(layout + 1, member->key, member->key_size);
        char *labels = layout = head + sizeof(tlm_member_layout);
        for (size_t k = 0; k < count_labels(member); k++)
            layout = tlm_put_compact_string(layout, member->labels[k]);
        uint8_t place = (uint8_t)(plan->windows_bytes / TLM_WINDOW_BYTES << 6 | places[i]);
        tlm_member_layout stored = {member->type, member->shape, member->key_type, place,
                                    (uint16_t)(layout - labels)};
        memcpy(head, &stored, sizeof stored);
    }
}

TLM_INLINE char *put_items(char *out, const char *limit, const telemetry_member *member,
                           unsigned type, const char *items, size_t count) {
    size_t size = tlm_size_of_type(type);
    if (is_plain_type(type)) {
        bool fits = limit - out >= (ptrdiff_t)(count * size);
        return fits ? tlm_put_bytes(out, items, count * size) : NULL;
    }
    for (; count > 0 && out; count--, items += size) {
        const char *string = type == TELEMETRY_TYPE_ENUM
                                 ? tlm_label_of(member, items)
                                 : *(const char *const *)(const void *)items;
        out = out <= limit ? tlm_put_compact_string(out, string) : NULL;
    }
    return out;
}

char *tlm_put_compact_member(char *out, const char *limit, const telemetry_member *member,
                             const char *value) {
    if (member->shape == TELEMETRY_SHAPE_SINGLE)
        return tlm_put_bytes(out, value, tlm_size_of_type(member->type));
    bool is_map = member->shape == TELEMETRY_SHAPE_MAP;
    tlm_list list = tlm_read_list(is_map, value);
    if (list.count > (is_map ? TELEMETRY_MAX_FIELDS : UINT16_MAX)) return NULL;
    uint16_t count = (uint16_t)list.count;
    out = (char *)memcpy(out, &count, sizeof count) + sizeof count;
    if (is_map) out = put_items(out, limit, member, member->key_type, list.keys, count);
    return out ? put_items(out, limit, member, member->type, list.values, count) : NULL;
}
