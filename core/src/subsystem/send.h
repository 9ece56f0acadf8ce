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

TLM_INLINE bool tlm_may_have_rule(telemetry *t, telemetry_span name,
                                  const telemetry_event_type *type) {
    return (type && (type->sample_rate < 1 || type->max_per_s > 0)) ||
           tlm_is_in_sieve(tlm_front_of(t), name.data, name.size);
}

void tlm_report_drops_when_due(telemetry *t, int64_t unix_ms);

/// Drops are reported once events get through again, and at most once a second.
TLM_INLINE void tlm_after_delivery(telemetry *t, int64_t unix_ms) {
    if (!TLM_LIKELY(!__atomic_load_n(&tlm_front_of(t)->has_drops, __ATOMIC_RELAXED))) {
        tlm_report_drops_when_due(t, unix_ms);
    }
}

#endif
