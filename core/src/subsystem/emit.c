// The path of an event: pack it, stamp it, and hand it to the sink.
#include "platform/clock.h"
#include "subsystem/object.h"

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

/// Returns false in the child of a fork that the system did not wipe.
static bool read_clocks(telemetry *t, tlm_moment *moment, uint64_t ticks) {
    if (!tlm_is_live(t)) return false;
    moment->ticks = ticks;
    moment->unix_ms = tlm_config_wall_ns(&t->config) / TLM_NS_PER_MS;
    if (atomic_load_explicit(&t->game_time_bits, memory_order_relaxed) == TLM_NO_GAME_TIME) {
        uint64_t elapsed_ms = (tlm_config_steady_ns(&t->config) - t->created_ns) / TLM_NS_PER_MS;
        moment->elapsed_s = (double)elapsed_ms / 1000;
    }
    return true;
}

/// Events come in bursts, and one reading of the clocks serves a tenth of a millisecond of them.
TLM_INLINE bool stamp_time(telemetry *t, tlm_moment *moment, telemetry_envelope *envelope) {
    uint64_t ticks = tlm_ticks();
    if (!TLM_LIKELY(ticks - moment->ticks < t->fresh_ticks) && !read_clocks(t, moment, ticks)) {
        return false;
    }
    uint64_t bits = atomic_load_explicit(&t->game_time_bits, memory_order_relaxed);
    envelope->unix_ms = moment->unix_ms;
    envelope->game_time = moment->elapsed_s;
    if (bits != TLM_NO_GAME_TIME) memcpy(&envelope->game_time, &bits, sizeof bits);
    return true;
}

static uint32_t second_of(const telemetry_envelope *envelope) {
    return (uint32_t)(envelope->unix_ms / 1000);
}

/// Drops are reported once events get through again, and at most once a second.
TLM_RARE static void report_drops_when_due(telemetry *t, uint32_t second) {
    if (atomic_load_explicit(&t->drops.reported_second, memory_order_relaxed) != second &&
        atomic_exchange(&t->drops.reported_second, second) != second) {
        tlm_report_drops(t);
    }
}

/// `problem` is why the event cannot be sent. Such an event still takes its number.
TLM_INLINE telemetry_status hand_to_sink(telemetry *t, tlm_hold hold, const request *asked,
                                         const telemetry_event *event, telemetry_status problem) {
    const tlm_snapshot *snapshot = hold.snapshot;
    telemetry_envelope envelope = snapshot->envelope;
    if (!stamp_time(t, hold.lane ? &hold.lane->moment : &(tlm_moment){0}, &envelope)) {
        return TELEMETRY_OK;
    }
    if (!event->essential && tlm_may_have_rule(&t->volume, event->name, asked->type)) {
        tlm_verdict verdict =
            tlm_judge_volume(&t->volume, event->name, asked->type, snapshot->session_draw,
                             second_of(&envelope), &envelope.sample_rate);
        if (verdict == TLM_OVER_LIMIT) tlm_count_drops(t, TELEMETRY_RATE_LIMITED, 1);
        if (verdict != TLM_KEEP) return TELEMETRY_OK;
    }
    envelope.seq = atomic_fetch_add_explicit(&t->seq, 1, memory_order_relaxed);
    if (problem == TELEMETRY_OK) problem = snapshot->vtable.emit(snapshot->sink, &envelope, event);
    if (!TLM_LIKELY(problem == TELEMETRY_OK)) {
        tlm_count_lost(t, problem, 1);
    } else if (atomic_load_explicit(&t->has_drops, memory_order_relaxed) && !event->essential) {
        report_drops_when_due(t, second_of(&envelope));
    }
    return problem;
}

TLM_INLINE telemetry_status send(telemetry *t, const request *asked, telemetry_span payload,
                                 telemetry_status problem) {
    telemetry_event event = {asked->name, payload, asked->essential};
    tlm_hold hold = tlm_hold_snapshot(&t->snapshots);
    tlm_tap tap = hold.snapshot->tap;
    if (tap.see && problem == TELEMETRY_OK && tlm_is_live(t))
        tap.see(tap.self, &event, asked->type);
    if (hold.snapshot->reaches_sink) problem = hand_to_sink(t, hold, asked, &event, problem);
    tlm_release_snapshot(&t->snapshots, hold);
    return problem;
}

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
    return send(t, &asked, (telemetry_span){packed, end ? (size_t)(end - packed) : 0}, problem);
}

TLM_INLINE telemetry_status emit(telemetry *t, request asked) {
    char packed[768];
    tlm_packer packer = tlm_event_packer(packed + sizeof packed);
    char *end = pack(&packer, packed, &asked);
    bool is_usual = end && !packer.cut_a_string && asked.name.size - 1 < TELEMETRY_MAX_STRING_BYTES;
    if (!TLM_LIKELY(is_usual)) return emit_unusual(t, asked);
    return send(t, &asked, (telemetry_span){packed, (size_t)(end - packed)}, TELEMETRY_OK);
}

TLM_INLINE telemetry_span measure_name(const char *name) {
    return (telemetry_span){name, name ? strnlen(name, TELEMETRY_MAX_STRING_BYTES + 1) : 0};
}

void telemetry_emit(telemetry *t, const char *name, const telemetry_field *fields, size_t count) {
    if (telemetry_is_on(t))
        emit(t, (request){measure_name(name), NULL, fields, count, false, NULL});
}

void telemetry_emit_typed(telemetry *t, const telemetry_event_type *type, const void *values) {
    if (!telemetry_is_on(t) || !type) return;
    emit(t, (request){{type->name, type->name_size}, type, values, 0, false, NULL});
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
