/// A subsystem's journal: its life, and going from live play to recording or replaying and back.
#include "journal/api/journal.h"

#include "base/allocator.h"
#include "base/sized.h"
#include "platform/director.h"
#include "platform/process.h"

#define NOT_REPLAYED "the journal could not be read, so nothing was replayed"

enum { DEFAULT_MAX_MIB = 128, DEFAULT_STATE_MS = 5000, DEFAULT_LOAD_WAIT_MS = 60000 };

static void stop_recording(tlm_journal *journal, const char *reason, uint32_t timeout_ms) {
    tlm_recorder *recorder = tlm_exchange(&journal->recorder, NULL);
    if (!recorder) return;
    tlm_set_tap(journal->subsystem, (tlm_tap){0});
    while (tlm_load(&journal->borrowers) > 0) tlm_thread_yield();
    tlm_recorder_close(recorder, reason, timeout_ms);
}

static void free_journal(tlm_journal *journal) {
    tlm_replay_free(journal->last_replay);
    tlm_mutex_destroy(&journal->streams_mutex);
    tlm_table_free(&journal->streams);
    tlm_table_free(&journal->generators);
    tlm_table_free(&journal->states);
    tlm_table_free(&journal->sections);
    tlm_table_free(&journal->event_types);
    tlm_text_free(&journal->arguments);
    tlm_text_free(&journal->program);
    tlm_text_free(&journal->path);
    tlm_release(&journal->config->allocator, journal);
}

static void destroy(void *self, uint32_t timeout_ms) {
    stop_recording(self, "quit", timeout_ms);
    tlm_stop_replay(self, true);
    free_journal(self);
}

static void refuse_journal(void *self) {
    tlm_journal *journal = self;
    stop_recording(journal, "refused", journal->config->shutdown_ms);
}

static void finish_journal(void *self, uint32_t timeout_ms) {
    if (tlm_find_director()) tlm_stop_replay(self, true);
    tlm_recorder *recorder = tlm_borrow_recorder(self);
    if (!recorder) return;
    tlm_record_exit(recorder, timeout_ms);
    tlm_return_recorder(self);
}

static void note_hang(void *self, uint64_t thread_number, uint64_t stalled_ms) {
    tlm_recorder *recorder = tlm_borrow_recorder(self);
    if (!recorder) return;
    tlm_stack stack;
    tlm_stack_of_thread(&stack, thread_number);
    tlm_record_hang(recorder, &stack, stalled_ms);
    tlm_return_recorder(self);
}

static tlm_journal *create(telemetry *t) {
    const telemetry_config *config = telemetry_get_config(t);
    tlm_journal *journal = tlm_allocate_zeroed(&config->allocator, sizeof *journal);
    if (!journal) return NULL;
    journal->subsystem = t;
    journal->config = config;
    tlm_mutex_init(&journal->streams_mutex);
    uint64_t seed;
    tlm_random_bytes(&seed, sizeof seed);
    tlm_store(&journal->seed, seed);
    journal->streams = journal->generators = journal->states = journal->sections =
        journal->event_types = (tlm_table){.allocator = &config->allocator};
    journal->arguments = journal->program = journal->path =
        (tlm_text){.allocator = &config->allocator};
    return journal;
}

tlm_journal *tlm_get_journal(telemetry *t) {
    tlm_journal *journal = tlm_find_journal(t);
    if (journal || !tlm_is_live(t)) return journal;
    journal = create(t);
    // Another thread may have been quicker.
    if (journal &&
        !tlm_offer_part(t, TLM_PART_JOURNAL,
                        (tlm_part){journal, destroy, refuse_journal, finish_journal, note_hang}))
        free_journal(journal);
    return tlm_find_journal(t);
}

tlm_recorder *tlm_borrow_recorder(tlm_journal *journal) {
    if (!tlm_recorder_of(journal)) return NULL;
    // Sequentially consistent, as in `stop_recording`: either it sees us, or we see its NULL.
    tlm_fetch_add(&journal->borrowers, 1);
    tlm_recorder *recorder = tlm_load(&journal->recorder);
    if (!recorder) tlm_return_recorder(journal);
    return recorder;
}

void tlm_return_recorder(tlm_journal *journal) {
    tlm_fetch_sub(&journal->borrowers, 1);
}

telemetry_journal_config tlm_journal_options(tlm_journal *journal) {
    telemetry_journal_config options = {0};
    tlm_copy_sized(&options, sizeof options, journal->config->journal,
                   TLM_END_OF(telemetry_journal_config, load_wait_ms));
    if (!options.application)
        options.application = journal->program.size ? tlm_text_string(&journal->program) : "game";
    if (journal->max_bytes) options.max_bytes = journal->max_bytes;
    if (!options.max_bytes) options.max_bytes = (uint64_t)DEFAULT_MAX_MIB << 20;
    if (!options.stall_ms) options.stall_ms = TLM_DEFAULT_STALL_MS;
    if (!options.state_ms) options.state_ms = DEFAULT_STATE_MS;
    if (!options.load_wait_ms) options.load_wait_ms = DEFAULT_LOAD_WAIT_MS;
    return options;
}

// Modes

telemetry_mode telemetry_get_mode(const telemetry *t) {
    const tlm_journal *journal = tlm_find_journal(t);
    if (tlm_recorder_of(journal)) return TELEMETRY_MODE_RECORDING;
    return tlm_replay_of(journal) ? TELEMETRY_MODE_REPLAYING : TELEMETRY_MODE_LIVE;
}

static telemetry_status check_idle(const tlm_journal *journal, const char *outcome) {
    const char *cause = tlm_recorder_of(journal) ? "a journal is being recorded"
                        : tlm_replay_of(journal) ? "a replay is running"
                                                 : NULL;
    if (!cause) return TELEMETRY_OK;
    TLM_WARN(journal->subsystem, TELEMETRY_REJECTED, "%s; %s", cause, outcome);
    return TELEMETRY_REJECTED;
}

/// So that an untyped emit of a catalogue's event is treated as the typed one is.
static void index_event_types(tlm_journal *journal) {
    const telemetry_catalogue *catalogue = journal->config->catalogue;
    for (size_t i = 0; catalogue && i < catalogue->event_count; i++) {
        const telemetry_event_type *type = catalogue->events[i], **entry;
        entry = tlm_table_get(&journal->event_types, tlm_span_of(type->name), sizeof type);
        if (entry) *entry = type;
    }
}

telemetry_status tlm_start_recording(tlm_journal *journal, const char *path,
                                     tlm_journal_start from) {
    if (!tlm_is_recording_allowed(journal->subsystem)) {
        TLM_WARN(journal->subsystem, TELEMETRY_REJECTED,
                 "the player has refused recording; no journal is recorded");
        return TELEMETRY_REJECTED;
    }
    telemetry_status status = check_idle(journal, "no new journal is recorded");
    if (status != TELEMETRY_OK) return status;
    telemetry_journal_config options = tlm_journal_options(journal);
    tlm_recorder *recorder;
    status = tlm_recorder_open(journal->subsystem, &options, path, from, &recorder);
    if (status != TELEMETRY_OK) return status;

    journal->lacks_replay = false;
    tlm_text_clear(&journal->path);
    tlm_text_add_string(&journal->path, tlm_queue_path(recorder->queue));
    tlm_record_header(journal, recorder);
    if (from == TLM_FROM_SETUP) tlm_save_early_generators(journal, recorder);
    index_event_types(journal);
    tlm_store(&journal->recorder, recorder);
    tlm_tap_events(journal);
    return TELEMETRY_OK;
}

telemetry_status telemetry_start_journal(telemetry *t, const char *path) {
    tlm_journal *journal = tlm_get_journal(t);
    if (!journal) return tlm_is_live(t) ? TELEMETRY_NO_MEMORY : TELEMETRY_INVALID;
    return tlm_start_recording(journal, path && *path ? path : NULL,
                               journal->has_played ? TLM_FROM_PLAY : TLM_FROM_SETUP);
}

void telemetry_stop_journal(telemetry *t, const char *reason) {
    tlm_journal *journal = tlm_find_journal(t);
    if (!journal) return;
    stop_recording(journal, reason ? reason : "stopped", journal->config->shutdown_ms);
}

const char *telemetry_journal_path(const telemetry *t) {
    tlm_journal *journal = tlm_find_journal(t);
    return journal && journal->path.size ? tlm_text_string(&journal->path) : NULL;
}

telemetry_status telemetry_start_replay(telemetry *t, const char *path) {
    tlm_journal *journal = tlm_get_journal(t);
    if (!journal) return tlm_is_live(t) ? TELEMETRY_NO_MEMORY : TELEMETRY_INVALID;
    telemetry_status status = check_idle(journal, "nothing more is replayed");
    if (status != TELEMETRY_OK) return status;
    index_event_types(journal);
    tlm_replay *replay;
    status = tlm_replay_open(journal->config, path ? path : "", &journal->event_types, &replay);
    journal->lacks_replay = status != TELEMETRY_OK;
    const tlm_director *director = tlm_find_director();
    if (director && journal->lacks_replay) director->conclude(NOT_REPLAYED, false, true);
    if (journal->lacks_replay) return status;

    if (director) director->begin();
    tlm_compare_origins(journal, replay);
    replay->earlier = journal->last_replay;
    journal->last_replay = replay;
    bool takes_seed = replay->recording.has_seed && !journal->is_seed_fixed;
    tlm_set_seed(journal, takes_seed ? replay->recording.seed : tlm_load(&journal->seed));
    // It stays set past the end: that play starts from a world that has been counted once.
    tlm_set_replayed(t, true);
    tlm_store(&journal->replay, replay);
    tlm_tap_events(journal);
    return TELEMETRY_OK;
}

void tlm_stop_replay(tlm_journal *journal, bool game_has_ended) {
    tlm_replay *replay = tlm_exchange(&journal->replay, NULL);
    if (!replay) return;
    tlm_set_tap(journal->subsystem, (tlm_tap){0});
    tlm_replay_give_verdict(replay, game_has_ended);
}

bool telemetry_finish_replay(telemetry *t) {
    tlm_journal *journal = tlm_find_journal(t);
    if (journal && journal->lacks_replay) return false;
    if (!journal || !journal->last_replay) return true;
    tlm_stop_replay(journal, true);
    return tlm_judge_is_satisfied(&journal->last_replay->judge);
}

telemetry_replay_status telemetry_get_replay_status(telemetry *t) {
    tlm_journal *journal = tlm_find_journal(t);
    if (journal && journal->lacks_replay)
        return (telemetry_replay_status){.at_end = true, .differs = true, .verdict = NOT_REPLAYED};
    if (!journal || !journal->last_replay) return (telemetry_replay_status){0};
    return tlm_judge_status(&journal->last_replay->judge);
}

telemetry_field telemetry_setting(telemetry *t, telemetry_field live) {
    tlm_replay *replay = tlm_replay_of(tlm_find_journal(t));
    return replay ? tlm_replay_setting(replay, live) : live;
}
