#include "subsystem/types.h"

/// How full the table may be for each kind of key to be added. Names that a game makes up as it
/// runs must leave room for its catalogue, and that for rules.
enum {
    NEVER = 0,
    FOR_NAMES = 1024,
    FOR_TYPES = 3072,
    FOR_RULES = FOR_TYPES + TLM_MAX_RULES,
};

static bool varies_in_catalogue(const telemetry_catalogue *catalogue, telemetry_span name) {
    for (size_t i = 0; catalogue && i < catalogue->event_count; i++) {
        const telemetry_event_type *type = catalogue->events[i];
        if (type->name_size == name.size && memcmp(type->name, name.data, name.size) == 0)
            return type->flags & TELEMETRY_FLAG_VARIES;
    }
    return false;
}

/// An entry that no slot has yet, or NULL. `rule` is NULL for a name.
static tlm_type *make_entry(tlm_types *types, telemetry_span name, const telemetry_event_type *type,
                            tlm_rule *rule, uint32_t add_below) {
    size_t layout_size = type ? tlm_layout_size(type) : 0;
    if (name.size > TELEMETRY_MAX_STRING_BYTES || layout_size == SIZE_MAX) return NULL;
    tlm_type_record head = {(uint16_t)name.size, (uint16_t)layout_size};
    size_t record_at = offsetof(tlm_type, plan) + (type ? tlm_plan_size(type) : sizeof(tlm_rule));
    size_t record_size = sizeof head + name.size + layout_size;
    uint32_t lines = (uint32_t)(record_at + record_size + 8) / TLM_CACHE_LINE + 1;
    // Types differ in size, and large ones must leave room for names, as names must for rules.
    uint32_t share = type ? FOR_TYPES : add_below < FOR_RULES ? FOR_RULES : TLM_TYPE_SLOTS;
    uint32_t used = tlm_load(&types->entry_bytes), size = lines * TLM_CACHE_LINE;
    do {
        if (used + size > share * TLM_ENTRY_BYTES) return NULL;
    } while (!tlm_compare_exchange(&types->entry_bytes, &used, used + size));

    tlm_type *entry = (void *)(types->entries + used);
    char *record = memcpy(types->entries + used + record_at, &head, sizeof head);
    char *layout = tlm_put_bytes(record + sizeof head, name.data, name.size);
    if (type) tlm_plan_type(type, &entry->plan, layout);
    entry->rule = rule ? rule : &entry->own_rule;
    entry->stored = (tlm_stored_type){.record = record, .size = (uint16_t)record_size};
    entry->stored.varies =
        type ? type->flags & TELEMETRY_FLAG_VARIES : varies_in_catalogue(types->catalogue, name);
    return entry;
}

/// Threads that meet a key at once each make an entry, and all take the one that gets the slot.
static tlm_type *find_or_add(tlm_types *types, uint64_t key, telemetry_span name,
                             const telemetry_event_type *type, tlm_rule *rule, uint32_t add_below) {
    tlm_type *made = NULL;
    for (uint32_t step = 0; step < TLM_TYPE_SLOTS; step++) {
        uint16_t slot = (uint16_t)((key + step) % TLM_TYPE_SLOTS);
        void *found = tlm_load(&types->slots[slot]);
        if (!found) {
            if (tlm_load(&types->count) >= add_below) break;
            if (!made && !(made = make_entry(types, name, type, rule, add_below))) break;
            made->key = key;
            made->stored.slot = slot;
            if (tlm_compare_exchange(&types->slots[slot], &found, (void *)made)) {
                tlm_fetch_add(&types->count, 1);
                return made;
            }
        }
        if (((tlm_type *)found)->key == key) return found;
    }
    return NULL;
}

static tlm_rule *rule_of_name(tlm_types *types, telemetry_span name, uint32_t add_below) {
    uint64_t key = tlm_name_key(name);
    if (name.size > TELEMETRY_MAX_STRING_BYTES) name.size = 0; // No event has it.
    tlm_type *entry = find_or_add(types, key, name, NULL, NULL, add_below);
    return entry ? entry->rule : NULL;
}

tlm_type *tlm_get_type(tlm_types *types, uint64_t key, telemetry_span name,
                       const telemetry_event_type *type) {
    if (key == 0 || name.size == 0) return NULL;
    tlm_type *found = find_or_add(types, key, name, NULL, NULL, type ? NEVER : FOR_NAMES);
    if (found || !type) return found;
    tlm_rule *rule = rule_of_name(types, name, FOR_TYPES);
    if (rule && tlm_has_rule(type)) tlm_store(&rule->applies, true);
    return rule ? find_or_add(types, key, name, type, rule, FOR_TYPES) : NULL;
}

static bool announce(tlm_types *types, tlm_rule *rule, tlm_atomic_bool *has_part) {
    tlm_store(has_part, true);
    tlm_store(&rule->applies, true);
    tlm_store(&types->has_rules, true);
    return true;
}

bool tlm_set_sample_rate(tlm_types *types, telemetry_span name, double rate) {
    tlm_rule *rule = rule_of_name(types, name, FOR_RULES);
    if (!rule) return false;
    uint64_t bits;
    memcpy(&bits, &rate, sizeof bits);
    tlm_store(&rule->sample_rate_bits, bits);
    return announce(types, rule, &rule->has_sample_rate);
}

bool tlm_set_rate_limit(tlm_types *types, telemetry_span name, uint32_t max_per_s) {
    tlm_rule *rule = rule_of_name(types, name, FOR_RULES);
    if (!rule) return false;
    tlm_store(&rule->max_per_s, max_per_s);
    return announce(types, rule, &rule->has_limit);
}

tlm_rule *tlm_find_rule(tlm_types *types, telemetry_span name, const telemetry_event_type *type) {
    bool needs_window = type && type->max_per_s > 0;
    if (!needs_window && !tlm_load_relaxed(&types->has_rules)) return NULL;
    return rule_of_name(types, name, needs_window ? FOR_RULES : NEVER);
}

bool tlm_is_first_warning(tlm_types *types, telemetry_span name) {
    tlm_rule *rule = rule_of_name(types, name, FOR_NAMES + TLM_MAX_RULES);
    return rule && !tlm_exchange(&rule->was_warned_of, true);
}
