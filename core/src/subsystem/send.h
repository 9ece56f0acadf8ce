/// Stamping a packed event and handing it to the sink.
#ifndef TLM_SUBSYSTEM_SEND_H
#define TLM_SUBSYSTEM_SEND_H

#include "subsystem/object.h"

/// `type` is NULL for an untyped event, and `ticks` is when it was emitted.
/// With a `problem`, the event is only counted.
telemetry_status tlm_send(telemetry *t, const telemetry_event *event,
                          const telemetry_event_type *type, uint64_t ticks,
                          telemetry_status problem);

/// The emits, for a payload of any shape and size.
void tlm_emit_any_fields(telemetry *t, const char *name, const telemetry_field *fields,
                         size_t count);
void tlm_emit_any_struct(telemetry *t, const telemetry_event_type *type, const void *values);

/// Returns false in the child of a fork that the system did not wipe.
bool tlm_read_clocks(telemetry *t, tlm_moment *moment, uint64_t ticks);

/// Events come in bursts, and one reading of the clocks serves while they are sure to show the same
/// millisecond.
TLM_INLINE bool tlm_is_fresh(const telemetry *t, const tlm_moment *moment, uint64_t ticks) {
    return moment->until - ticks < t->ticks_within_a_ms;
}

TLM_INLINE double tlm_game_time(telemetry *t, const tlm_moment *moment) {
    uint64_t bits = atomic_load_explicit(&t->game_time_bits, memory_order_relaxed);
    if (!TLM_LIKELY(bits != TLM_NO_GAME_TIME)) return moment->elapsed_s;
    double seconds;
    memcpy(&seconds, &bits, sizeof bits);
    return seconds;
}

TLM_INLINE uint64_t tlm_take_seq(telemetry *t) {
    return atomic_fetch_add_explicit(&t->seq, 1, memory_order_relaxed);
}

void tlm_report_drops_when_due(telemetry *t, int64_t unix_ms);

/// Drops are reported once events get through again, and at most once a second.
TLM_INLINE void tlm_after_delivery(telemetry *t, int64_t unix_ms) {
    if (!TLM_LIKELY(!atomic_load_explicit(&t->has_drops, memory_order_relaxed))) {
        tlm_report_drops_when_due(t, unix_ms);
    }
}

#endif
