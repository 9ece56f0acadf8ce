// Packing an event of any shape, and holding it to the limits.
#include "subsystem/send.h"

/// What a caller asked to emit: a struct that `type` describes, what `pack` can read, or else
/// `count` fields.
typedef struct request {
    telemetry_span name;
    const telemetry_event_type *type;
    const void *values;
    size_t count;
    bool essential;
    tlm_pack_fn *pack;
} request;

TLM_INLINE char *pack(tlm_packer *packer, char *out, const request *asked) {
    if (asked->pack) return asked->pack(packer, out, asked->values);
    return asked->type ? tlm_pack_struct(packer, out, asked->type, asked->values)
                       : tlm_pack_fields(packer, out, asked->values, asked->count);
}

static void warn_once(telemetry *t, telemetry_span name, telemetry_status code, const char *what) {
    bool is_new;
    tlm_add_name(&t->warned, name, &is_new);
    if (is_new) TLM_WARN(t, code, "%s: %s", name.data, what);
}

/// An event that is large, or past a limit. Apart, so that others need little of the stack.
TLM_RARE static telemetry_status emit_unusual(telemetry *t, request asked) {
    static const char *const problems[] = {
        [TLM_PACK_NO_ROOM] = "dropped, because its payload is over 16 KiB",
        [TLM_PACK_TOO_MANY_FIELDS] = "dropped, because an object in it has over 64 fields",
        [TLM_PACK_TOO_DEEP] = "dropped, because it has over 8 levels",
        [TLM_PACK_UNKNOWN_KIND] = "dropped, because a field is of no known kind",
    };
    if (!tlm_is_live(t)) return TELEMETRY_OK;
    char name[TELEMETRY_MAX_STRING_BYTES + 1], packed[TELEMETRY_MAX_EVENT_BYTES + TLM_PACK_SLACK];
    bool has_name = asked.name.size > 0, cut_name = asked.name.size > TELEMETRY_MAX_STRING_BYTES;
    asked.name = tlm_copy_cut(name, has_name ? asked.name.data : "(no name)");
    tlm_packer packer = tlm_event_packer(packed + sizeof packed);
    char *end = pack(&packer, packed, &asked);
    if (end && end - packed > TELEMETRY_MAX_EVENT_BYTES) packer.problem = TLM_PACK_NO_ROOM;

    telemetry_status problem = !has_name || packer.problem == TLM_PACK_UNKNOWN_KIND
                                   ? TELEMETRY_INVALID
                               : packer.problem ? TELEMETRY_TOO_LARGE
                                                : TELEMETRY_OK;
    if (problem != TELEMETRY_OK) {
        warn_once(t, asked.name, problem, has_name ? problems[packer.problem] : "dropped");
    } else if (packer.cut_a_string || cut_name) {
        warn_once(t, asked.name, TELEMETRY_TOO_LARGE, "a string was cut to 256 bytes");
    }
    telemetry_event event = {
        asked.name, {packed, end ? (size_t)(end - packed) : 0}, asked.essential};
    return tlm_send(t, &event, asked.type, tlm_ticks(), problem);
}

TLM_INLINE telemetry_status emit(telemetry *t, request asked) {
    char packed[768];
    tlm_packer packer = tlm_event_packer(packed + sizeof packed);
    char *end = pack(&packer, packed, &asked);
    bool is_usual = end && !packer.cut_a_string && asked.name.size - 1 < TELEMETRY_MAX_STRING_BYTES;
    if (!TLM_LIKELY(is_usual)) return emit_unusual(t, asked);
    telemetry_event event = {asked.name, {packed, (size_t)(end - packed)}, false};
    return tlm_send(t, &event, asked.type, tlm_ticks(), TELEMETRY_OK);
}

TLM_INLINE telemetry_span measure_name(const char *name) {
    return (telemetry_span){name, name ? strnlen(name, TELEMETRY_MAX_STRING_BYTES + 1) : 0};
}

void tlm_emit_any_fields(telemetry *t, const char *name, const telemetry_field *fields,
                         size_t count) {
    emit(t, (request){.name = measure_name(name), .values = fields, .count = count});
}

void tlm_emit_any_struct(telemetry *t, const telemetry_event_type *type, const void *values) {
    emit(t, (request){.name = {type->name, type->name_size}, .type = type, .values = values});
}

void tlm_emit_foreign(telemetry *t, const char *name, tlm_pack_fn *packer, const void *source) {
    if (!telemetry_is_on(t)) return;
    emit(t, (request){.name = measure_name(name), .values = source, .pack = packer});
}

telemetry_status tlm_emit_own(telemetry *t, const char *name, const telemetry_field *fields,
                              size_t count) {
    if (!telemetry_is_on(t)) return TELEMETRY_OK;
    return emit_unusual(t, (request){measure_name(name), NULL, fields, count, true, NULL});
}
