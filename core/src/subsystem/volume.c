#include "subsystem/volume.h"

static tlm_volume_rule *make_rule(tlm_volume *volume, telemetry_span name) {
    bool is_new;
    int place = tlm_add_name(&volume->names, name, &is_new);
    if (place < 0) return NULL;
    __atomic_fetch_or(volume->sieve, tlm_sieve_bit(name.data, name.size), __ATOMIC_SEQ_CST);
    return &volume->rules[place];
}

bool tlm_set_sample_rate(tlm_volume *volume, telemetry_span name, double rate) {
    tlm_volume_rule *rule = make_rule(volume, name);
    if (!rule) return false;
    atomic_store(&rule->sample_rate, rate);
    atomic_store(&rule->has_sample_rate, true);
    return true;
}

bool tlm_set_rate_limit(tlm_volume *volume, telemetry_span name, uint32_t max_per_s) {
    tlm_volume_rule *rule = make_rule(volume, name);
    if (!rule) return false;
    atomic_store(&rule->max_per_s, max_per_s);
    atomic_store(&rule->has_limit, true);
    return true;
}

static bool take_from_window(tlm_volume_rule *rule, uint32_t second, uint32_t max_per_s) {
    uint64_t window = atomic_load(&rule->window), next;
    do {
        // A thread that read the clock just before the second turned counts towards the new one.
        bool is_same = (uint32_t)(window >> 32) - second <= 1;
        if (is_same && (uint32_t)window >= max_per_s) return false;
        next = (is_same ? window : (uint64_t)second << 32) + 1;
    } while (!atomic_compare_exchange_weak(&rule->window, &window, next));
    return true;
}

tlm_volume_verdict tlm_judge_volume(tlm_volume *volume, telemetry_span name,
                                    const telemetry_event_type *type, double session_draw,
                                    uint32_t second, double *sample_rate) {
    double rate = type ? type->sample_rate : 1;
    uint32_t max_per_s = type ? type->max_per_s : 0;
    int place = tlm_find_name(&volume->names, name);
    tlm_volume_rule *rule = place < 0 ? NULL : &volume->rules[place];
    if (rule && atomic_load(&rule->has_sample_rate)) rate = atomic_load(&rule->sample_rate);
    if (rule && atomic_load(&rule->has_limit)) max_per_s = atomic_load(&rule->max_per_s);

    if (session_draw >= rate) return TLM_SAMPLED_OUT;
    if (rate < 1) *sample_rate = rate;
    if (max_per_s == 0) return TLM_KEEP;
    if (place < 0) rule = make_rule(volume, name);
    return !rule || take_from_window(rule, second, max_per_s) ? TLM_KEEP : TLM_OVER_LIMIT;
}
