/// A recording as it plays: each gate's answer at its moment. For the game thread.
#ifndef TLM_JOURNAL_REPLAY_REPLAY_H
#define TLM_JOURNAL_REPLAY_REPLAY_H

#include "journal/format/tape.h"
#include "journal/replay/judge.h"

#include <telemetry/input.h>

typedef struct tlm_tape_reader {
    tlm_tape_model model;
    tlm_tape_place place;
    uint64_t block;    ///< The number of the one that `place` is in
    uint64_t frame;    ///< Of the next entry
    size_t passed;     ///< Codes that wait in their gates
    uint64_t overruns; ///< Reads in this frame that the recording had no answer for
} tlm_tape_reader;

typedef struct tlm_replay {
    const telemetry_config *config;
    struct tlm_replay *earlier; ///< Kept, because its bytes and strings may still be in use
    tlm_recording recording;
    tlm_judge judge;
    tlm_tape_reader tape;
    tlm_table kept;
    tlm_text command; ///< The last input's text
    uint64_t frame;   ///< Frames finished
    bool has_begun;   ///< Its first frame
    char path[];
} tlm_replay;

/// A failure is one warning. `types` is as for `tlm_recording_open`.
telemetry_status tlm_replay_open(const telemetry_config *config, const char *path,
                                 const tlm_table *types, tlm_replay **opened);

/// Frees the earlier ones too. Accepts NULL.
void tlm_replay_free(tlm_replay *replay);

/// NULL when the journal has nothing of that name.
tlm_track *tlm_replay_track(tlm_replay *replay, tlm_track_group group, const char *name);

/// Whether a gate with this track, which may be NULL, takes its answers from the recording.
bool tlm_replay_feeds(const tlm_replay *replay, const tlm_track *track);

bool tlm_replay_input(tlm_replay *replay, telemetry_input *input);
bool tlm_replay_data(tlm_replay *replay, tlm_track *channel, telemetry_span *data);
bool tlm_replay_load(tlm_replay *replay, tlm_track *load, telemetry_is_ready_fn *is_ready,
                     void *user, uint32_t wait_ms);

/// Takes the next bytes off a track whatever their frame, for what comes in order and not in time.
bool tlm_replay_take(tlm_track *track, telemetry_span *bytes);

/// Ends a frame, and replaces `*delta_ns` if the recording knows how the clock moved over it.
void tlm_replay_end_frame(tlm_replay *replay, uint64_t *delta_ns);

/// Closes the judge and tells the host.
void tlm_replay_give_verdict(tlm_replay *replay, bool game_has_ended);

/// A copy that is aligned and terminated, and lasts as long as the replay. NULL without memory.
const void *tlm_replay_keep(tlm_replay *replay, telemetry_span bytes);

telemetry_field tlm_replay_setting(tlm_replay *replay, telemetry_field live);

/// A value gate, or NULL when the recording never read it.
tlm_gate *tlm_replay_gate(const tlm_replay *replay, const char *name);

int64_t tlm_replay_value(tlm_replay *replay, const char *name, int64_t live);
telemetry_span tlm_replay_bytes(tlm_replay *replay, const char *name, telemetry_span live);

#endif
