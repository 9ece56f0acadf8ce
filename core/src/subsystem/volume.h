/// Sampling and rate limits: which events are left out on purpose.
#ifndef TLM_SUBSYSTEM_VOLUME_H
#define TLM_SUBSYSTEM_VOLUME_H

#include "platform/cpu.h"
#include "subsystem/names.h"

#include <telemetry/spooling.h>
#include <telemetry/typed.h>

typedef struct tlm_volume_rule {
    atomic_bool has_sample_rate, has_limit; ///< Each replaces what the event's type says
    _Atomic uint32_t max_per_s;
    _Atomic double sample_rate;
    _Atomic uint64_t window; ///< The second in its high half, and that second's count in the low
} tlm_volume_rule;

/// With all zeros but for `sieve`, it keeps everything.
typedef struct tlm_volume {
    uint64_t *sieve; ///< It gets a bit for each name with a rule, so that most skip the search
    tlm_names names;
    tlm_volume_rule rules[TLM_MAX_NAMES];
} tlm_volume;

typedef enum tlm_volume_verdict { TLM_KEEP, TLM_SAMPLED_OUT, TLM_OVER_LIMIT } tlm_volume_verdict;

/// These return false when the table is full. Any thread.
bool tlm_set_sample_rate(tlm_volume *volume, telemetry_span name, double rate);
bool tlm_set_rate_limit(tlm_volume *volume, telemetry_span name, uint32_t max_per_s);

/// Sets `*sample_rate` to the event's rate if that is below 1. `type` may be NULL.
tlm_volume_verdict tlm_judge_volume(tlm_volume *volume, telemetry_span name,
                                    const telemetry_event_type *type, double session_draw,
                                    uint32_t second, double *sample_rate);

#endif
