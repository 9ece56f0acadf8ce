// A subsystem's config and its life.
#include "base/allocator.h"
#include "base/sized.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "subsystem/object.h"

telemetry_config tlm_complete_config(const telemetry_config *given) {
    telemetry_config config = telemetry_config_default();
    tlm_copy_sized(&config, sizeof config, given, TLM_END_OF(telemetry_config, clock));
    config.size = sizeof config;
    config.library_version = TELEMETRY_VERSION;

    if (!config.build) config.build = "";
    if (!config.player_salt) config.player_salt = "";
    if (!config.directory || !*config.directory) config.directory = "Saved/Telemetry";
    if (!config.drain_ms) config.drain_ms = 2000;
    if (!config.shutdown_ms) config.shutdown_ms = 2000;
    if (!config.hang_ms) config.hang_ms = 8000;
    if (!config.ring_bytes) config.ring_bytes = UINT64_C(8) << 20;
    if (!config.folder_bytes) config.folder_bytes = UINT64_C(1) << 30;
    if (!config.allocator.allocate || !config.allocator.release) {
        config.allocator = (telemetry_allocator){0};
    }
    return config;
}

/// Points the config's strings at copies in one block, which it returns, or returns NULL.
static char *own_strings(telemetry_config *config) {
    size_t salt_size = strlen(config->player_salt) + 1, folder_size = strlen(config->directory) + 1;
    char *block =
        tlm_allocate(&config->allocator, salt_size + folder_size + TELEMETRY_MAX_STRING_BYTES + 1);
    if (!block) return NULL;
    config->player_salt = memcpy(block, config->player_salt, salt_size);
    config->directory = memcpy(block + salt_size, config->directory, folder_size);
    config->build = tlm_copy_cut(block + salt_size + folder_size, config->build).data;
    return block;
}

int64_t tlm_config_wall_ns(const telemetry_config *config) {
    return config->clock.wall_ns ? config->clock.wall_ns(config->clock.user) : tlm_wall_ns();
}

uint64_t tlm_config_steady_ns(const telemetry_config *config) {
    return config->clock.steady_ns ? config->clock.steady_ns(config->clock.user) : tlm_steady_ns();
}

static void publish_first_snapshot(telemetry *t) {
    uint8_t random[16];
    tlm_random_bytes(random, sizeof random);
    memcpy(&t->instance_id, random, sizeof t->instance_id);
    t->lanes.owner = t->instance_id | 1;

    tlm_snapshot *first = tlm_copy_snapshot(&t->snapshots);
    first->envelope.instance_id = t->instance_id;
    first->envelope.is_server = t->config.is_server;
    first->envelope.build = (telemetry_span){t->config.build, strlen(t->config.build)};
    first->session_draw = tlm_draw_from(random);
    first->is_allowed = true;
    tlm_apply(t, first);
}

static void take_volume_rules(telemetry *t, const telemetry_catalogue *catalogue) {
    for (size_t i = 0; catalogue && i < catalogue->event_count; i++) {
        const telemetry_event_type *type = catalogue->events[i];
        if (type->sample_rate < 1) telemetry_set_sample_rate(t, type->name, type->sample_rate);
        if (type->max_per_s > 0) telemetry_set_rate_limit(t, type->name, type->max_per_s);
    }
}

static void warn_of_releases(const telemetry_config *config, const char *part, const char *core,
                             const char *result) {
    tlm_warn(&config->warning, TELEMETRY_INVALID,
             "a part of the library is from release %s and the core from %s, so %s; ship the "
             "libraries of one release",
             part, core, result);
}

bool tlm_is_of_this_release(const telemetry_config *config, const char *result) {
    bool has_version = config->size >= TLM_END_OF(telemetry_config, library_version);
    const char *core = has_version ? config->library_version : "0.1.0";
    if (strcmp(core, TELEMETRY_VERSION) == 0) return true;
    if (result) warn_of_releases(config, TELEMETRY_VERSION, core, result);
    return false;
}

telemetry *telemetry_create(const telemetry_config *given) {
    telemetry_config config = tlm_complete_config(given);
    if (tlm_has_part_of_first_release()) {
        warn_of_releases(&config, "0.1.0", TELEMETRY_VERSION, "nothing is recorded");
        return NULL;
    }
    char *strings = own_strings(&config);
    telemetry *t = strings ? tlm_map_memory(sizeof *t) : NULL;
    if (!t) {
        tlm_release(&config.allocator, strings);
        tlm_warn(&config.warning, TELEMETRY_NO_MEMORY, "out of memory; nothing is recorded");
        return NULL;
    }
    t->head.process_id = tlm_process_id();
    t->head.is_wiped_on_fork = tlm_wipe_on_fork(t, sizeof *t);
    t->config = config;
    t->strings = strings;
    t->created_ms = tlm_config_steady_ns(&config) / TLM_NS_PER_MS;
    bool trusts_ticks =
        t->head.is_wiped_on_fork && !config.clock.wall_ns && !config.clock.steady_ns;
    t->head.ticks_within_a_ms = trusts_ticks ? tlm_ticks_within_a_ms() : 0;
    tlm_store_relaxed(&t->head.game_time_bits, TLM_NO_GAME_TIME);
    t->types.catalogue = config.catalogue;
    tlm_prefault(&t->types, offsetof(tlm_types, entries) + 8192); // For the first events of play
    tlm_mutex_init(&t->session.lock);
    tlm_snapshots_init(&t->snapshots);
    publish_first_snapshot(t);
    take_volume_rules(t, config.catalogue);
    tlm_enrol(t);
    return t;
}

void telemetry_destroy(telemetry *t) {
    if (!tlm_is_live(t)) return;
    uint64_t deadline_ns = tlm_deadline_ns(t->config.shutdown_ms);
    t->is_quitting = true;
    tlm_withdraw(t);
    // This brings every drop to light while `session_ended` can still be the last line.
    telemetry_flush(t, t->config.shutdown_ms / 2);
    telemetry_end_session(t);
    for (int id = 0; id < TLM_PART_COUNT; id++) {
        tlm_part part = t->parts[id];
        if (part.self && part.destroy) part.destroy(part.self, tlm_remaining_ms(deadline_ns));
        tlm_set_part(t, (tlm_part_id)id, (tlm_part){0});
    }
    tlm_replace_sink(t, (telemetry_sink){0}, tlm_remaining_ms(deadline_ns));

    tlm_snapshots_destroy(&t->snapshots);
    tlm_mutex_destroy(&t->session.lock);
    tlm_release(&t->config.allocator, t->strings);
    tlm_unmap_memory(t, sizeof *t);
}

void tlm_set_part(telemetry *t, tlm_part_id id, tlm_part part) {
    t->parts[id] = part;
    tlm_store_release(&t->head.parts[id], part.self); // Pairs with tlm_get_part
}

bool tlm_offer_part(telemetry *t, tlm_part_id id, tlm_part part) {
    tlm_mutex_lock(&t->session.lock);
    bool is_first = !tlm_get_part(t, id);
    if (is_first) tlm_set_part(t, id, part);
    tlm_mutex_unlock(&t->session.lock);
    return is_first;
}

bool tlm_is_quitting(const telemetry *t) {
    return t->is_quitting;
}

uint64_t tlm_instance_id(const telemetry *t) {
    return t->instance_id;
}
