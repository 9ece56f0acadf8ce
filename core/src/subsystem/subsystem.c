// A subsystem's config and its life, also when a game ends without saying so: by an `exit` with no
// `telemetry_destroy`, or by a hang.
#include "base/allocator.h"
#include "base/sized.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "platform/stack.h"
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

// The subsystems that are watched

enum { MAX_WATCHED = 64, LATE_WAKE_MS = 50 };

typedef struct watch_slot {
    tlm_atomic_pointer subsystem;
    tlm_atomic_bool is_claimed; ///< By a thread that keeps the subsystem from being destroyed
    tlm_atomic_bool is_exiting; ///< That thread waits for the queues', which must not wait for it
} watch_slot;

// `exit` gives its handlers no argument, so these have to be globals.
static watch_slot watch_slots[MAX_WATCHED];
static tlm_atomic_bool has_exit_handler;

static watch_slot *find_watch_slot(const telemetry *t) {
    for (watch_slot *at = watch_slots; at < watch_slots + MAX_WATCHED; at++) {
        if (tlm_load(&at->subsystem) == t) return at;
    }
    return NULL;
}

/// This claims and then looks, and `stop_watching` does the reverse, so one sees the other.
static bool claim(watch_slot *at, const telemetry *t, uint64_t deadline_ns) {
    while (tlm_exchange(&at->is_claimed, true)) {
        if (tlm_load(&at->is_exiting) || tlm_steady_ns() >= deadline_ns) return false;
        tlm_sleep_ms(1);
    }
    if (tlm_load(&at->subsystem) == t && tlm_is_live(t)) return true;
    tlm_store(&at->is_claimed, false);
    return false;
}

/// Waits for a look or an exit that is under way.
static void stop_watching(telemetry *t) {
    watch_slot *at = find_watch_slot(t);
    if (!at) return;
    tlm_store(&at->subsystem, NULL);
    while (tlm_load(&at->is_claimed)) tlm_sleep_ms(1);
}

// An exit. By now the game's own sinks and allocator may be gone, so nothing here calls them.

static void flush_files(const tlm_file_sinks *files, uint64_t deadline_ns) {
    for (size_t i = 0; i < files->count; i++)
        tlm_queue_flush(tlm_first_queue_of_sink(files->all[i]), tlm_remaining_ms(deadline_ns));
}

static void finish_exiting(telemetry *t, uint32_t timeout_ms) {
    uint64_t deadline_ns = tlm_deadline_ns(timeout_ms);
    tlm_give_up_own_lane(&t->lanes); // A signal's handler may have called `exit` inside an emit.
    tlm_hold hold = tlm_hold_snapshot(&t->snapshots);
    const tlm_file_sinks *files = &hold.snapshot->files;
    if (files->count > 0) {
        // This makes room for the counts, and may add to them.
        flush_files(files, tlm_deadline_ns(timeout_ms / 2));
        if (hold.snapshot->reaches_sink) tlm_end_session_at_exit(t, files);
        tlm_store(&t->has_exited, true);
        tlm_store(&t->head.route, 0);
        flush_files(files, deadline_ns);
    }
    for (size_t i = 0; i < files->count; i++) {
        tlm_queue *queue = tlm_first_queue_of_sink(files->all[i]);
        tlm_queue_close_at_exit(queue, tlm_remaining_ms(deadline_ns));
    }
    tlm_release_snapshot(&t->snapshots, hold);
    for (tlm_part *part = t->parts; part < t->parts + TLM_PART_COUNT; part++) {
        if (part->self && part->finish) part->finish(part->self, tlm_remaining_ms(deadline_ns));
    }
}

void tlm_finish_all(bool has_threads) {
    uint64_t started_ns = tlm_steady_ns();
    for (watch_slot *at = watch_slots; at < watch_slots + MAX_WATCHED; at++) {
        telemetry *t = tlm_load(&at->subsystem);
        // In the child of a fork, a claim may be that of a thread which is not here.
        if (!t || !claim(at, t, started_ns + (uint64_t)LATE_WAKE_MS * 5 * TLM_NS_PER_MS)) continue;
        uint64_t deadline_ns = started_ns + (uint64_t)t->config.shutdown_ms * TLM_NS_PER_MS;
        tlm_store(&at->is_exiting, true);
        finish_exiting(t, has_threads ? tlm_remaining_ms(deadline_ns) : 0);
        tlm_store(&at->is_exiting, false);
        tlm_store(&at->is_claimed, false);
    }
}

/// Has the subsystem watched for hangs, and finished at an exit.
static void start_watching(telemetry *t) {
    if (!tlm_exchange(&has_exit_handler, true)) tlm_at_exit(tlm_finish_all);
    for (watch_slot *at = watch_slots; at < watch_slots + MAX_WATCHED; at++) {
        void *nobody = NULL;
        if (tlm_compare_exchange(&at->subsystem, &nobody, t)) return;
    }
}

bool tlm_note_crash(telemetry *t) {
    return !tlm_exchange(&t->has_crashed, true);
}

// A hang. The threads of the queues look for it, so it costs no thread and no wake-up of its own.

void tlm_note_progress(telemetry *t) {
    tlm_watch *watch = &t->watch;
    tlm_store_relaxed(&watch->beats, tlm_load_relaxed(&watch->beats) + 1);
    if (TLM_LIKELY(tlm_load_relaxed(&watch->thread) == tlm_thread_self())) return;
    tlm_store_relaxed(&watch->thread, tlm_thread_self());
    tlm_store_relaxed(&watch->thread_number, tlm_thread_number());
}

void telemetry_excuse_stall(telemetry *t, uint32_t extra_ms) {
    if (!t) return;
    tlm_store(&t->watch.excused_ms, extra_ms);
    tlm_store(&t->watch.excused_at, tlm_load(&t->watch.beats) + 1);
}

void telemetry_set_minimised(telemetry *t, bool is_minimised) {
    if (t) tlm_store(&t->watch.is_minimised, is_minimised);
}

/// Returns for how long the game has hung, or 0.
static uint64_t look(telemetry *t) {
    tlm_watch *watch = &t->watch;
    uint64_t now_ns = tlm_steady_ns(), step_ns = now_ns - watch->looked_ns;
    watch->looked_ns = now_ns;
    // If we are late ourselves, the whole process was stopped, and that time does not count.
    uint64_t most_ns = ((uint64_t)tlm_watch_period_ms(&t->config) + LATE_WAKE_MS) * TLM_NS_PER_MS;
    watch->stalled_ns += step_ns < most_ns ? step_ns : most_ns;

    uint64_t beats = tlm_load(&watch->beats), limit_ms = t->config.hang_ms;
    if (tlm_load(&watch->excused_at) == beats + 1) limit_ms += tlm_load(&watch->excused_ms);
    bool is_over = watch->stalled_ns / TLM_NS_PER_MS >= limit_ms;
    // One beat is no rhythm: a game may set its time once, or only during a session.
    bool is_watched = beats >= tlm_load(&watch->disarmed_at) + 2 && !tlm_load(&watch->is_minimised);
    if (beats != watch->seen_beats || !is_watched || (is_over && tlm_is_being_debugged())) {
        watch->seen_beats = beats;
        watch->stalled_ns = 0;
        watch->has_told_parts = is_over = false;
    }
    return is_over ? watch->stalled_ns / TLM_NS_PER_MS : 0;
}

/// A queue may outlive its subsystem, so this reaches that only through its slot.
static uint64_t watch_for_hang(void *subsystem) {
    telemetry *t = subsystem;
    watch_slot *at = find_watch_slot(t);
    if (!at || !claim(at, t, tlm_deadline_ns(LATE_WAKE_MS * 5))) return 0;
    uint64_t hung_ms = look(t);
    // On the second look, when the spool has it: asking for a stack may wait for the stuck thread.
    if (tlm_exchange(&t->watch.hung_ms, hung_ms) && hung_ms && !t->watch.has_told_parts) {
        t->watch.has_told_parts = true;
        for (int id = 0; id < TLM_PART_COUNT; id++) {
            void *self = tlm_get_part(t, (tlm_part_id)id);
            if (!self || !t->parts[id].note_hang) continue;
            t->parts[id].note_hang(self, tlm_load(&t->watch.thread_number), hung_ms);
        }
    }
    tlm_store(&at->is_claimed, false);
    return hung_ms;
}

static void count_lost(void *t, telemetry_status reason, uint64_t count) {
    tlm_count_lost(t, reason, count);
}

tlm_queue_hooks tlm_hooks_for_queue(telemetry *t, tlm_spool_kind kind) {
    return (tlm_queue_hooks){kind == TLM_SPOOL_EVENTS ? count_lost : NULL, watch_for_hang, t};
}

// Creating and destroying

static void publish_first_snapshot(telemetry *t) {
    uint8_t random[16];
    tlm_random_bytes(random, sizeof random);
    memcpy(&t->instance_id, random, sizeof t->instance_id);
    t->lanes.owner = t->instance_id | 1;

    tlm_snapshot *first = tlm_copy_snapshot(&t->snapshots);
    first->envelope.instance_id = t->instance_id;
    first->envelope.is_server = t->config.is_server;
    first->envelope.build = tlm_span_of(t->config.build);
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
    tlm_mutex_init(&t->session.lock);
    tlm_snapshots_init(&t->snapshots);
    publish_first_snapshot(t);
    take_volume_rules(t, config.catalogue);
    start_watching(t);
    return t;
}

void telemetry_destroy(telemetry *t) {
    if (!tlm_is_live(t)) return;
    uint64_t deadline_ns = tlm_deadline_ns(t->config.shutdown_ms);
    t->is_quitting = true;
    stop_watching(t);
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
