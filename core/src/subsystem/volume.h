/// Sampling and rate limits: which events are left out on purpose.
#ifndef TLM_SUBSYSTEM_VOLUME_H
#define TLM_SUBSYSTEM_VOLUME_H

#include "platform/cpu.h"
#include "subsystem/names.h"

#include <telemetry/typed.h>

typedef struct tlm_volume_rule {
    atomic_bool has_sample_rate, has_limit; ///< Each replaces what the event's type says
    _Atomic uint32_t max_per_s;
    _Atomic double sample_rate;
    _Atomic uint64_t window; ///< The second in its high half, and that second's count in the low
} tlm_volume_rule;

/// All zeros keeps everything.
typedef struct tlm_volume {
    _Atomic uint64_t sieve; ///< A bit for each name with a rule, so that most skip the search
    tlm_names names;
    tlm_volume_rule rules[TLM_MAX_NAMES];
} tlm_volume;

typedef enum tlm_volume_verdict { TLM_KEEP, TLM_SAMPLED_OUT, TLM_OVER_LIMIT } tlm_volume_verdict;

/// These return false when the table is full. Any thread.
bool tlm_set_sample_rate(tlm_volume *volume, telemetry_span name, double rate);
bool tlm_set_rate_limit(tlm_volume *volume, telemetry_span name, uint32_t max_per_s);

/// `name` is not empty.
TLM_INLINE uint64_t tlm_sieve_bit(telemetry_span name) {
    return UINT64_C(1) << (name.size * 5 + (uint8_t)name.data[name.size - 1]) % 64;
}

TLM_INLINE bool tlm_has_no_rules(tlm_volume *volume) {
    return atomic_load_explicit(&volume->sieve, memory_order_relaxed) == 0;
}

/// Whether the table may have a rule for this name.
TLM_INLINE bool tlm_is_in_sieve(tlm_volume *volume, telemetry_span name) {
    uint64_t sieve = atomic_load_explicit(&volume->sieve, memory_order_relaxed);
    return sieve && sieve & tlm_sieve_bit(name);
}

TLM_INLINE bool tlm_may_have_rule(tlm_volume *volume, telemetry_span name,
                                  const telemetry_event_type *type) {
    return (type && (type->sample_rate < 1 || type->max_per_s > 0)) ||
           tlm_is_in_sieve(volume, name);
}

/// Sets `*sample_rate` to the event's rate if that is below 1. `type` may be NULL.
tlm_volume_verdict tlm_judge_volume(tlm_volume *volume, telemetry_span name,
                                    const telemetry_event_type *type, double session_draw,
                                    uint32_t second, double *sample_rate);

#endif
