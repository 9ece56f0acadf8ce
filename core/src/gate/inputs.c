/// The gates for input, outside data and background loads.
#include "gate/journal.h"

static bool poll_input(telemetry_poll_input_fn *poll, void *user, telemetry_input *input) {
    // In halves: for the whole, GCC picks `rep stos`, which takes longer than all else here.
    const size_t half = sizeof *input / 2;
    memset(input, 0, half);
    memset((char *)input + half, 0, sizeof *input - half);
    return poll && poll(user, input);
}

static bool replay_input(tlm_replay *replay, telemetry_poll_input_fn *poll, void *user,
                         telemetry_input *input) {
    while (poll_input(poll, user, input)) {
        if (input->type != TELEMETRY_INPUT_QUIT) continue;
        // What the game does about it is not the recording's doing.
        tlm_judge_close(&replay->judge, false);
        return true;
    }
    return tlm_replay_input(replay, input);
}

bool telemetry_next_input(telemetry *t, telemetry_poll_input_fn *poll, void *user,
                          telemetry_input *input) {
    if (!input) return false;
    tlm_journal *journal = tlm_find_journal(t);
    tlm_replay *replay = tlm_replay_of(journal);
    if (replay && tlm_replay_feeds(replay, &replay->recording.inputs))
        return replay_input(replay, poll, user, input);
    bool has_input = poll_input(poll, user, input);
    tlm_recorder *recorder = tlm_recorder_of(journal);
    if (recorder) tlm_record_input(recorder, has_input ? input : NULL);
    return has_input;
}

bool telemetry_next_data(telemetry *t, const char *channel, telemetry_poll_data_fn *poll,
                         void *user, telemetry_span *data) {
    if (!data) return false;
    *data = tlm_span_of(NULL);
    tlm_journal *journal = tlm_find_journal(t);
    tlm_replay *replay = tlm_replay_of(journal);
    tlm_track *track = replay ? tlm_replay_track(replay, TLM_CHANNELS, channel) : NULL;
    if (replay && tlm_replay_feeds(replay, track)) return tlm_replay_data(replay, track, data);
    bool has_data = poll && poll(user, data);
    tlm_recorder *recorder = tlm_recorder_of(journal);
    if (recorder) tlm_record_data(recorder, channel, has_data ? data : NULL);
    return has_data;
}

bool telemetry_load_landed(telemetry *t, const char *name, telemetry_is_ready_fn *is_ready,
                           void *user) {
    tlm_journal *journal = tlm_find_journal(t);
    tlm_replay *replay = tlm_replay_of(journal);
    tlm_track *track = replay ? tlm_replay_track(replay, TLM_LOADS, name) : NULL;
    if (replay && tlm_replay_feeds(replay, track))
        return tlm_replay_load(replay, track, is_ready, user,
                               tlm_journal_options(journal).load_wait_ms);
    bool has_landed = !is_ready || is_ready(user);
    tlm_recorder *recorder = tlm_recorder_of(journal);
    if (recorder) tlm_record_load(recorder, name, has_landed);
    return has_landed;
}
