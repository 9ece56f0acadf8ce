/// What a subsystem keeps for its journal, live, recording or replaying: the seed and streams, what
/// the game has registered, and the recorder or the replay that is running.
#ifndef TLM_JOURNAL_API_JOURNAL_H
#define TLM_JOURNAL_API_JOURNAL_H

#include "journal/recording/recorder.h"
#include "journal/replay/replay.h"
#include "subsystem/subsystem.h"

typedef struct tlm_journal {
    telemetry *subsystem;
    const telemetry_config *config;

    // At most one is set, and only by the game thread, whose release pairs with others' acquire.
    tlm_atomic_pointer recorder; ///< A tlm_recorder
    tlm_atomic_pointer replay;   ///< A tlm_replay
    tlm_atomic_u32 borrowers;    ///< Threads that keep the recorder from being closed
    tlm_replay *last_replay;     ///< Also once it has ended
    bool lacks_replay;           ///< The last one that was asked for could not start
    bool has_played;             ///< A frame has begun

    tlm_mutex streams_mutex;
    tlm_table streams;
    tlm_atomic_u64 seed;
    bool is_seed_fixed; ///< By a switch, which beats even a replay's

    tlm_table generators, states; ///< Of `telemetry_saver`
    tlm_table sections;
    tlm_table event_types; ///< The config's catalogue by name, from the first start on

    // From the launch.
    tlm_text arguments; ///< A JSON array
    tlm_text program;
    uint64_t max_bytes;

    tlm_text path; ///< Of the last journal
} tlm_journal;

/// NULL until something has needed it.
static inline tlm_journal *tlm_find_journal(const telemetry *t) {
    return tlm_get_part(t, TLM_PART_JOURNAL);
}

/// Makes it if need be. NULL without memory, and when `t` is not live. Any thread.
tlm_journal *tlm_get_journal(telemetry *t);

/// The game thread; others borrow. `journal` may be NULL, here and below.
static inline tlm_recorder *tlm_recorder_of(const tlm_journal *journal) {
    return journal ? tlm_load_relaxed(&journal->recorder) : NULL;
}

/// Any thread: a replay is freed only with its subsystem.
static inline tlm_replay *tlm_replay_of(const tlm_journal *journal) {
    return journal ? tlm_load_acquire(&journal->replay) : NULL;
}

/// The recorder, to be given back, or NULL. Any thread, and safe in a signal handler.
tlm_recorder *tlm_borrow_recorder(tlm_journal *journal);
void tlm_return_recorder(tlm_journal *journal);

/// The config's, with its defaults filled in.
telemetry_journal_config tlm_journal_options(tlm_journal *journal);

telemetry_status tlm_start_recording(tlm_journal *journal, const char *path,
                                     tlm_journal_start from);

/// Gives the verdict and goes live, if a replay is running.
void tlm_stop_replay(tlm_journal *journal, bool game_has_ended);

// crash.c

/// Emits `process_crashed`. From a signal handler, it reaches only a file.
void tlm_emit_crash(telemetry *t, const char *cause, const tlm_stack *stack, bool is_in_handler);

// header.c

void tlm_record_header(tlm_journal *journal, tlm_recorder *recorder);

/// Tells the replay's judge how its arguments and its build differ from the recording's.
void tlm_compare_origins(const tlm_journal *journal, tlm_replay *replay);

/// Whether a flag, variable or parameter of this name holds a credential.
bool tlm_names_a_secret(const char *start, const char *end);

/// Adds a command line as a JSON array, with `***` for each credential.
void tlm_add_redacted_arguments(tlm_text *json, int argc, char *const *argv);

// marks.c

/// Makes the subsystem's events marks.
void tlm_tap_events(tlm_journal *journal);

/// Records what the sections say now, as a `state`.
void tlm_sample_sections(tlm_journal *journal, tlm_recorder *recorder);

// entropy.c

/// Starts every stream again.
void tlm_set_seed(tlm_journal *journal, uint64_t seed);

/// The generators that were registered before recording began, while the game was setting up.
void tlm_save_early_generators(tlm_journal *journal, tlm_recorder *recorder);

/// Save and restore the clock, the streams, the generators and the state as the first frame begins.
TLM_RARE void tlm_record_start(tlm_journal *journal, tlm_recorder *recorder,
                               const telemetry_frame_clock *clock);
TLM_RARE void tlm_replay_start(tlm_journal *journal, tlm_replay *replay,
                               telemetry_frame_clock *clock);

#endif
