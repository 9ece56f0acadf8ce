/// The event types and names that a subsystem has met, with their sample rates and rate limits.
///
/// Any thread searches and adds with no lock. The table holds 64-bit hashes and copies, so it keeps
/// no pointer into a game's module. A name has an entry, which is also the type of its untyped
/// events, and each generated type has one more.
#ifndef TLM_SUBSYSTEM_TYPES_H
#define TLM_SUBSYSTEM_TYPES_H

#include "base/hash.h"
#include "event/compact.h"
#include "spool/record.h"

/// However many names a game makes up, this many more can still have a rule.
#define TLM_MAX_RULES 512

/// What the table allows for each entry, on average. A name's is never larger.
#define TLM_ENTRY_BYTES 384

typedef struct tlm_rule {
    tlm_atomic_bool applies; ///< One of these is set, or a type of this name has a rate or a limit
    tlm_atomic_bool has_sample_rate, has_limit; ///< Each replaces what the event's type says
    tlm_atomic_bool was_warned_of;
    tlm_atomic_u32 max_per_s;
    tlm_atomic_u64 sample_rate_bits;
    char gap[16];          ///< Emits write `window`, so it starts the entry's second cache line
    tlm_atomic_u64 window; ///< The second in its high half, and that second's count in the low
} tlm_rule;

/// Its record follows the part of the union that it uses.
typedef struct tlm_type {
    uint64_t key;
    tlm_rule *rule; ///< That of its name
    tlm_stored_type stored;
    union {
        tlm_rule own_rule; ///< Of a name
        tlm_plan plan;     ///< Of a generated type
    };
} tlm_type;

_Static_assert(offsetof(tlm_type, own_rule.window) == TLM_CACHE_LINE, "the gap is right");

/// All zeros is empty.
typedef struct tlm_types {
    const telemetry_catalogue *catalogue;
    tlm_atomic_u32 count, entry_bytes;
    tlm_atomic_bool has_rules;
    tlm_atomic_pointer slots[TLM_TYPE_SLOTS];
    _Alignas(TLM_CACHE_LINE) char entries[TLM_TYPE_SLOTS * TLM_ENTRY_BYTES];
} tlm_types;

/// `name` is not empty.
TLM_INLINE uint64_t tlm_name_key(telemetry_span name) {
    return tlm_hash_words(0, name.data, name.size) | UINT64_C(1) << 63;
}

/// The entry with this key if it lies where it is first looked for, as nearly all do. Or NULL.
TLM_INLINE tlm_type *tlm_find_type_quickly(tlm_types *types, uint64_t key) {
    // Pairs with the exchange that adds an entry, which is whole by then.
    tlm_type *found = tlm_load_acquire(&types->slots[key % TLM_TYPE_SLOTS]);
    return TLM_LIKELY(found) && TLM_LIKELY(found->key == key) ? found : NULL;
}

/// Finds or adds a type by its fingerprint, or with a NULL `type` a name by its key. NULL when the
/// table has no room, or the type's events cannot be compact.
tlm_type *tlm_get_type(tlm_types *types, uint64_t key, telemetry_span name,
                       const telemetry_event_type *type);

/// Whether a descriptor leaves some of its events out.
TLM_INLINE bool tlm_has_rule(const telemetry_event_type *type) {
    return type && (type->sample_rate < 1 || type->max_per_s > 0);
}

/// These return false when the table is full.
bool tlm_set_sample_rate(tlm_types *types, telemetry_span name, double rate);
bool tlm_set_rate_limit(tlm_types *types, telemetry_span name, uint32_t max_per_s);

/// The rule of an event that was not looked up with its type, or NULL. `type` may be NULL.
tlm_rule *tlm_find_rule(tlm_types *types, telemetry_span name, const telemetry_event_type *type);

TLM_INLINE bool tlm_take_from_window(tlm_rule *rule, uint32_t second, uint32_t max_per_s) {
    tlm_prefetch_for_writing((uintptr_t)&rule->window, 1); // Or it would be fetched twice.
    uint64_t window = tlm_load(&rule->window), next;
    do {
        // A thread that read the clock just before the second turned counts towards the new one.
        bool is_same = (uint32_t)(window >> 32) - second <= 1;
        if (is_same && (uint32_t)window >= max_per_s) return false;
        next = (is_same ? window : (uint64_t)second << 32) + 1;
    } while (!tlm_compare_exchange(&rule->window, &window, next));
    return true;
}

typedef enum tlm_rule_verdict { TLM_KEEP, TLM_SAMPLED_OUT, TLM_OVER_LIMIT } tlm_rule_verdict;

/// Sets `*sample_rate` to the event's rate if that is below 1. `rule` and `type` may be NULL.
TLM_INLINE tlm_rule_verdict tlm_apply_rule(tlm_rule *rule, const telemetry_event_type *type,
                                           double session_draw, int64_t unix_ms,
                                           double *sample_rate) {
    double rate = type ? type->sample_rate : 1;
    uint32_t max_per_s = type ? type->max_per_s : 0;
    if (rule && tlm_load(&rule->has_limit)) max_per_s = tlm_load(&rule->max_per_s);
    if (rule && tlm_load(&rule->has_sample_rate)) {
        uint64_t bits = tlm_load(&rule->sample_rate_bits);
        memcpy(&rate, &bits, sizeof rate);
    }
    if (session_draw >= rate) return TLM_SAMPLED_OUT;
    if (rate < 1) *sample_rate = rate;
    if (max_per_s == 0 || !rule) return TLM_KEEP;
    return tlm_take_from_window(rule, (uint32_t)(unix_ms / 1000), max_per_s) ? TLM_KEEP
                                                                             : TLM_OVER_LIMIT;
}

/// True for the first caller with this name.
bool tlm_is_first_warning(tlm_types *types, telemetry_span name);

#endif
