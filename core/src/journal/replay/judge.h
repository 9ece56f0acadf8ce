/// Answers each of a replay's marks with the recorded one, and keeps the first difference. Only
/// marks may come from other threads.
#ifndef TLM_JOURNAL_REPLAY_JUDGE_H
#define TLM_JOURNAL_REPLAY_JUDGE_H

#include "journal/format/journal_record.h"
#include "journal/replay/recording.h"
#include "platform/atomic.h"
#include "platform/thread.h"

#include <telemetry/replay.h>

#define TLM_JUDGE_PLACES 512

typedef struct tlm_judge {
    tlm_mutex mutex;
    tlm_recording *recording;
    uint64_t frame; ///< Frames finished
    bool is_in_frame;
    bool is_listening;
    bool is_closed;
    uintptr_t game_thread;

    tlm_track *marks;                ///< Its `next` is the first that has no answer
    size_t next_in_order;            ///< The same among the game thread's, or before it
    size_t places[TLM_JUDGE_PLACES]; ///< Where each thread, by its hash, last found an answer
    uint64_t matched;
    bool differs;
    bool may_be_leaving; ///< The difference came between frames, perhaps from an early shutdown
    tlm_text difference;
    uint64_t state_differs_at;  ///< A frame, or TLM_EXACT
    const char *state_name;     ///< What the hashes are of
    tlm_text misreading;        ///< The first gate that was read more or less often than recorded
    tlm_text origin;            ///< How the launch differs, which is told when the replay does
    tlm_atomic_bool has_failed; ///< The game recorded a fatal exception

    tlm_text live_text;
    tlm_json_parser live_parser, recorded_parser;
} tlm_judge;

/// `judge` is zeroed.
void tlm_judge_init(tlm_judge *judge, tlm_recording *recording);
void tlm_judge_free(tlm_judge *judge);

void tlm_judge_mark(tlm_judge *judge, const tlm_mark *mark);
void tlm_judge_hash(tlm_judge *judge, uint32_t hash);
void tlm_judge_reading(tlm_judge *judge, const char *gate, const char *how_often);
void tlm_judge_begin_frame(tlm_judge *judge);
void tlm_judge_end_frame(tlm_judge *judge);

/// Nothing is compared after the first call. Only a game that has ended has made its last mark.
void tlm_judge_close(tlm_judge *judge, bool game_has_ended);

static inline bool tlm_judge_has_reached_end(const tlm_judge *judge) {
    return judge->frame + judge->is_in_frame >= judge->recording->frames;
}

telemetry_replay_status tlm_judge_status(tlm_judge *judge);

/// Gives the verdict of a replay that is dying to the director or, if it `may_print`, to standard
/// error, since the warning hook may not be called then. Any thread, and safe in a signal handler.
void tlm_judge_tell_of_crash(tlm_judge *judge, bool may_print);

/// Whether all that has run was recorded whole, and came out the same.
bool tlm_judge_is_satisfied(tlm_judge *judge);

#endif
