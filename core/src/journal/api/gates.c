/// The gates through which time, input, outside data and background loads reach the game.
#include "base/bytes.h"
#include "base/hash.h"
#include "base/number.h"
#include "journal/api/journal.h"
#include "platform/clock.h"
#include "platform/cpu.h"

static uint64_t now_ns(const tlm_journal *journal) {
    return journal ? tlm_config_steady_ns(journal->config) : tlm_steady_ns();
}

static void begin_replayed_frame(tlm_journal *journal, tlm_replay *replay,
                                 telemetry_frame_clock *clock) {
    if (!replay->has_begun) tlm_replay_start(journal, replay, clock);
    if (replay->frame < replay->recording.frames) {
        tlm_judge_begin_frame(&replay->judge);
    } else {
        tlm_stop_replay(journal, false);
    }
}

void telemetry_begin_frame(telemetry *t, telemetry_frame_clock *clock) {
    if (!clock) return;
    tlm_journal *journal = tlm_get_journal(t);
    if (clock->frame == 0) {
        clock->measured_ns = now_ns(journal);
        clock->delta_ns = clock->step_ns;
    }
    if (!journal) return;
    journal->has_played = true;
    tlm_note_progress(t);
    tlm_recorder *recorder = tlm_recorder_of(journal);
    if (recorder && !recorder->has_begun) tlm_record_start(journal, recorder, clock);
    if (recorder) tlm_record_frame_begin(recorder);
    tlm_replay *replay = tlm_replay_of(journal);
    if (replay) begin_replayed_frame(journal, replay, clock);
}

/// The wall time since the last frame, in the journal's units. What is left over counts towards
/// the next frame, so the clock does not drift from the wall.
static uint32_t measure(telemetry_frame_clock *clock, uint64_t end_ns) {
    if (end_ns < clock->measured_ns) return 0;
    uint64_t units = (end_ns - clock->measured_ns) / TLM_FRAME_UNIT_NS;
    clock->measured_ns += units * TLM_FRAME_UNIT_NS;
    return units < UINT32_MAX ? (uint32_t)units : UINT32_MAX;
}

void telemetry_end_frame(telemetry *t, telemetry_frame_clock *clock) {
    if (!clock) return;
    tlm_journal *journal = tlm_find_journal(t);
    uint64_t end_ns = now_ns(journal);
    uint32_t units = measure(clock, end_ns);
    clock->delta_ns = clock->step_ns ? clock->step_ns : (uint64_t)units * TLM_FRAME_UNIT_NS;
    tlm_replay *replay = tlm_replay_of(journal);
    if (replay && replay->has_begun) tlm_replay_end_frame(replay, &clock->delta_ns);
    clock->time_ns += clock->delta_ns;
    clock->frame++;

    tlm_recorder *recorder = tlm_recorder_of(journal);
    if (!recorder) return;
    tlm_record_frame_end(recorder, end_ns, units, clock->step_ns);
    if (tlm_is_state_due(recorder, clock)) tlm_sample_sections(journal, recorder);
}

void telemetry_begin_phase(telemetry *t, const char *name) {
    tlm_journal *journal = tlm_find_journal(t);
    tlm_recorder *recorder = tlm_recorder_of(journal);
    if (recorder && tlm_recorder_has_room(recorder))
        tlm_record_phase(recorder, name, now_ns(journal));
}

void telemetry_check_state(telemetry *t, uint64_t hash) {
    tlm_journal *journal = tlm_find_journal(t);
    uint32_t folded = (uint32_t)tlm_mix(hash);
    if (folded == 0) folded = 1; // 0 stands for no hash
    tlm_recorder *recorder = tlm_recorder_of(journal);
    if (recorder) recorder->open.hash = folded;
    tlm_replay *replay = tlm_replay_of(journal);
    if (replay) tlm_judge_hash(&replay->judge, folded);
}

// The gates for input, outside data and background loads.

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
    if (replay && tlm_replay_feeds(replay, &replay->recording.feeds[TLM_FEED_INPUTS].track))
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

// The gates for single values.

TLM_HOT int64_t telemetry_read_value(telemetry *t, const char *name, int64_t live) {
    if (!name) name = "";
    tlm_journal *journal = tlm_find_journal(t);
    tlm_recorder *recorder = tlm_recorder_of(journal);
    if (recorder) tlm_record_gate_value(recorder, name, live);
    tlm_replay *replay = tlm_replay_of(journal);
    return replay ? tlm_replay_value(replay, name, live) : live;
}

telemetry_span telemetry_read_bytes(telemetry *t, const char *name, telemetry_span live) {
    if (!name) name = "";
    tlm_journal *journal = tlm_find_journal(t);
    tlm_recorder *recorder = tlm_recorder_of(journal);
    if (recorder) tlm_record_gate_bytes(recorder, name, live);
    tlm_replay *replay = tlm_replay_of(journal);
    return replay ? tlm_replay_bytes(replay, name, live) : live;
}

uint64_t telemetry_read_clock(telemetry *t, uint64_t unit_ns) {
    if (unit_ns == 0) unit_ns = 1;
    uint64_t live = (t ? tlm_config_steady_ns(telemetry_get_config(t)) : tlm_steady_ns()) / unit_ns;
    if (telemetry_get_mode(t) == TELEMETRY_MODE_LIVE) return live;
    char name[48];
    *TLM_PUT(tlm_put_uint(TLM_PUT(name, "clock in "), unit_ns), " ns") = '\0';
    return (uint64_t)telemetry_read_value(t, name, (int64_t)live);
}
