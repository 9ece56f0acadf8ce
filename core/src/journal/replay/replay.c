#include "journal/replay/replay.h"

#include "base/allocator.h"
#include "base/warning.h"
#include "platform/clock.h"
#include "platform/director.h"
#include "platform/file.h"

#include <inttypes.h>
#include <stdio.h>

telemetry_status tlm_replay_open(const telemetry_config *config, const char *path,
                                 const tlm_table *types, tlm_replay **opened) {
    size_t path_size = strlen(path) + 1;
    tlm_replay *replay = tlm_allocate_zeroed(&config->allocator, sizeof *replay + path_size);
    if (!replay) {
        tlm_warn(&config->warning, TELEMETRY_NO_MEMORY, "%s: no memory; nothing is replayed", path);
        return TELEMETRY_NO_MEMORY;
    }
    replay->config = config;
    replay->kept.allocator = replay->command.allocator = &config->allocator;
    memcpy(replay->path, path, path_size);
    telemetry_status status = tlm_recording_open(&replay->recording, path, config, types);
    tlm_judge_init(&replay->judge, &replay->recording);
    if (status == TELEMETRY_OK) {
        *opened = replay;
    } else {
        tlm_replay_free(replay);
    }
    return status;
}

void tlm_replay_free(tlm_replay *replay) {
    for (tlm_replay *earlier; replay; replay = earlier) {
        earlier = replay->earlier;
        tlm_judge_free(&replay->judge);
        tlm_recording_free(&replay->recording);
        tlm_table_free(&replay->kept);
        tlm_text_free(&replay->command);
        tlm_release(&replay->config->allocator, replay);
    }
}

tlm_track *tlm_replay_track(tlm_replay *replay, tlm_track_group group, const char *name) {
    return tlm_table_find(&replay->recording.tracks[group], tlm_span_of(name));
}

bool tlm_replay_feeds(const tlm_replay *replay, const tlm_track *track) {
    tlm_journal_start from = replay->recording.from;
    if (from == TLM_FROM_SCRIPT) return track != NULL;
    if (from == TLM_FROM_LAUNCH || replay->has_begun) return true;
    // The journal missed some or all of the game's setting up, which must then be done live.
    bool has_cues = track && track->cues.size > 0;
    return from == TLM_FROM_SETUP && has_cues && TLM_ITEMS(tlm_cue, track->cues)->frame == 0;
}

/// The cue whose moment has come, or NULL, which counts as a pass.
static const tlm_cue *due_cue(const tlm_replay *replay, tlm_track *track) {
    const tlm_cue *cue = tlm_next_cue(track);
    if (!cue || cue->frame > replay->frame) return NULL;
    if (cue->frame < replay->frame || cue->pass <= tlm_passes_in(&track->passes, replay->frame))
        return cue;
    tlm_add_pass(&track->passes, replay->frame);
    return NULL;
}

bool tlm_replay_take(tlm_track *track, telemetry_span *bytes) {
    const tlm_cue *cue = tlm_next_cue(track);
    if (!cue) return false;
    *bytes = tlm_cue_bytes(track, cue);
    track->next++;
    return true;
}

bool tlm_replay_data(tlm_replay *replay, tlm_track *channel, telemetry_span *data) {
    if (!due_cue(replay, channel) || !tlm_replay_take(channel, data)) return false;
    if (replay->recording.is_streamed) memcpy(data, data->data, sizeof *data);
    return true;
}

bool tlm_replay_input(tlm_replay *replay, telemetry_input *input) {
    tlm_track *inputs = &replay->recording.feeds[TLM_FEED_INPUTS].track;
    telemetry_span bytes;
    if (!due_cue(replay, inputs) || !tlm_replay_take(inputs, &bytes)) return false;
    memcpy(input, bytes.data, sizeof *input);
    if (input->type != TELEMETRY_INPUT_COMMAND) return true;
    tlm_text_clear(&replay->command);
    tlm_text_add(&replay->command, bytes.data + sizeof *input, bytes.size - sizeof *input);
    input->text = tlm_text_string(&replay->command);
    if (replay->command.failed)
        tlm_note_inexact(&replay->recording, replay->frame, "memory ran out");
    return true;
}

bool tlm_replay_load(tlm_replay *replay, tlm_track *load, telemetry_is_ready_fn *is_ready,
                     void *user, uint32_t wait_ms) {
    if (!due_cue(replay, load)) return false;
    uint64_t deadline_ns = tlm_deadline_ns(wait_ms);
    while (is_ready && !is_ready(user)) {
        if (load->was_given_up) return false;
        load->was_given_up = tlm_remaining_ms(deadline_ns) == 0;
        if (load->was_given_up)
            tlm_note_inexact(&replay->recording, replay->frame, "a load did not finish in time");
        tlm_sleep_ms(1);
    }
    load->was_given_up = false;
    load->next++;
    return true;
}

// The value gates' answers, off the tape. Each gate's come in their own order within a frame, so a
// read that was added to the game or taken from it disturbs no other gate and no later frame.

enum { AT_ANSWER, AT_GAP, AT_WORD };
enum { MAX_PASSED_CODES = 1 << 20 };

static bool read_tape_entry(tlm_replay *replay, tlm_tape_entry *entry) {
    tlm_tape_reader *tape = &replay->tape;
    tlm_track *blocks = &replay->recording.feeds[TLM_FEED_VALUES].track;
    // A kill can leave a block twice. After a missing one, nothing can be decoded.
    for (const tlm_cue *block;
         (block = tlm_recording_cue(&replay->recording, TLM_FEED_VALUES, blocks->next));
         blocks->next++) {
        if (block->pass != tape->block) continue;
        const uint8_t *bits = (const uint8_t *)tlm_cue_bytes(blocks, block).data;
        if (tlm_tape_read(&tape->model, &tape->place, bits, block->extent, entry)) return true;
        tape->place = (tlm_tape_place){0};
        tape->block++;
    }
    return false;
}

/// The gate of this frame's next entry, or NULL when the frame has no more.
static tlm_gate *next_gate_in_frame(tlm_replay *replay, uint64_t *code) {
    const tlm_text *gates = &replay->recording.numbered_gates;
    tlm_tape_entry entry;
    while (replay->tape.frame <= replay->frame && read_tape_entry(replay, &entry)) {
        *code = entry.code;
        if (entry.gate == TLM_FRAME_GATE) {
            replay->tape.frame += entry.code;
        } else if (entry.gate <= TLM_COUNT(tlm_gate *, *gates)) {
            return TLM_ITEMS(tlm_gate *, *gates)[entry.gate - 1];
        }
    }
    return NULL;
}

static bool take_passed_code(tlm_replay *replay, tlm_gate *gate, uint64_t *code) {
    if (gate->codes.size == 0) return false;
    *code = TLM_ITEMS(uint64_t, gate->codes)[gate->next_code++];
    if (gate->next_code == TLM_COUNT(uint64_t, gate->codes)) gate->codes.size = gate->next_code = 0;
    replay->tape.passed--;
    return true;
}

static bool take_gate_code(tlm_replay *replay, tlm_gate *gate, uint64_t *code) {
    if (take_passed_code(replay, gate, code)) return true;
    tlm_gate *found;
    while (replay->tape.passed < MAX_PASSED_CODES && (found = next_gate_in_frame(replay, code))) {
        if (found == gate) return true;
        tlm_text_add(&found->codes, code, sizeof *code);
        replay->tape.passed += !found->codes.failed;
        if (found->codes.failed)
            tlm_note_inexact(&replay->recording, replay->frame, "memory ran out");
    }
    return false;
}

static void change_gate_word(tlm_gate *gate, uint64_t code) {
    if (gate->word == 0 || gate->word > gate->bytes.size / 4) return;
    uint32_t word;
    char *at = gate->bytes.data + 4 * (gate->word - 1);
    memcpy(&word, at, 4);
    word += (uint32_t)tlm_unfold_sign(code);
    memcpy(at, &word, 4);
}

/// Returns true when the code completes an answer.
static bool apply_gate_code(tlm_replay *replay, tlm_gate *gate, uint64_t code) {
    if (!gate->is_bytes) {
        gate->value += tlm_unfold_sign(code);
    } else if (gate->stage == AT_WORD) {
        change_gate_word(gate, code);
        gate->stage = AT_GAP;
    } else if (code == 0) {
        gate->stage = AT_ANSWER;
    } else if (gate->stage == AT_GAP) {
        gate->word += (size_t)code;
        gate->stage = AT_WORD;
    } else {
        bool has_room = tlm_resize_gate_bytes(&gate->bytes, code - 1);
        if (!has_room) tlm_note_inexact(&replay->recording, replay->frame, "memory ran out");
        gate->size = has_room ? (size_t)(code - 1) : 0;
        gate->word = 0;
        gate->stage = AT_GAP;
    }
    return gate->stage == AT_ANSWER;
}

static void note_wrong_count(tlm_replay *replay, const char *name, const char *how) {
    const tlm_recording *recording = &replay->recording;
    uint64_t whole_frames = recording->ends_openly ? recording->open_frame : recording->frames;
    if (name[0] != '~' && replay->frame < whole_frames)
        tlm_judge_reading(&replay->judge, name, how);
}

/// The gate with its next answer, or NULL.
static tlm_gate *answered_gate(tlm_replay *replay, const char *name, bool is_bytes) {
    const tlm_recording *recording = &replay->recording;
    tlm_gate *gate = tlm_replay_gate(replay, name);
    if (recording->from == TLM_FROM_PLAY && !replay->has_begun) return NULL;
    for (uint64_t code; gate && gate->is_bytes == is_bytes && take_gate_code(replay, gate, &code);)
        if (apply_gate_code(replay, gate, code)) return gate;

    if (recording->has_value_gates && (recording->from == TLM_FROM_LAUNCH || replay->has_begun))
        note_wrong_count(replay, name, "more often");
    replay->tape.overruns++;
    return NULL;
}

tlm_gate *tlm_replay_gate(const tlm_replay *replay, const char *name) {
    return tlm_table_find(&replay->recording.gates, tlm_span_of(name));
}

int64_t tlm_replay_value(tlm_replay *replay, const char *name, int64_t live) {
    tlm_gate *gate = answered_gate(replay, name, false);
    if (gate) {
        gate->has_live = true;
        gate->live = (uint64_t)live;
        return (int64_t)gate->value;
    }
    // It moves on as the live value does, so that a game that waits for a clock does not hang.
    gate = tlm_replay_gate(replay, name);
    return gate && gate->has_live ? (int64_t)(gate->value + (uint64_t)live - gate->live) : live;
}

telemetry_span tlm_replay_bytes(tlm_replay *replay, const char *name, telemetry_span live) {
    const tlm_gate *gate = answered_gate(replay, name, true);
    return gate ? (telemetry_span){gate->size ? gate->bytes.data : "", gate->size} : live;
}

static void skip_gate_code(tlm_replay *replay, tlm_gate *gate, uint64_t code) {
    apply_gate_code(replay, gate, code);
    note_wrong_count(replay, tlm_table_name(gate).data, "less often");
}

/// Passes over the answers that this frame has not asked for.
static void skip_values(tlm_replay *replay) {
    uint64_t code;
    for (tlm_gate *gate = tlm_table_first(&replay->recording.gates);
         replay->tape.passed > 0 && gate; gate = tlm_table_next(gate))
        while (take_passed_code(replay, gate, &code)) skip_gate_code(replay, gate, code);
    for (tlm_gate *gate; (gate = next_gate_in_frame(replay, &code));)
        skip_gate_code(replay, gate, code);
    replay->tape.overruns = 0;
}

// The end of a frame, and of the replay

static void take_pace(tlm_replay *replay, uint64_t *delta_ns) {
    tlm_track *paces = &replay->recording.feeds[TLM_FEED_PACES].track;
    for (const tlm_cue *cue;
         (cue = tlm_recording_cue(&replay->recording, TLM_FEED_PACES, paces->next)) &&
         cue->frame <= replay->frame;
         paces->next++) {
        tlm_pace pace;
        memcpy(&pace, tlm_cue_bytes(paces, cue).data, sizeof pace);
        if (replay->frame - cue->frame >= pace.count) continue;
        *delta_ns = pace.ns;
        return;
    }
}

void tlm_replay_end_frame(tlm_replay *replay, uint64_t *delta_ns) {
    take_pace(replay, delta_ns);
    skip_values(replay);
    replay->frame++;
    tlm_judge_end_frame(&replay->judge);
    tlm_recording_feed_inputs(&replay->recording, replay->frame);
    const tlm_director *director = tlm_find_director();
    if (director) director->end_frame(replay->frame);
}

static void tell_director(tlm_replay *replay, const tlm_director *director, bool game_has_ended) {
    tlm_judge *judge = &replay->judge;
    bool lacks_crash = replay->recording.has_crash && !tlm_load(&judge->has_failed);
    bool is_whole = tlm_judge_has_reached_end(judge);
    char verdict[2 * TELEMETRY_VERDICT_SIZE];
    snprintf(verdict, sizeof verdict, "%s%s", tlm_judge_status(judge).verdict,
             is_whole && lacks_crash ? "; the recording crashed, and the replay did not" : "");
    director->conclude(verdict, tlm_judge_is_satisfied(judge) && is_whole && !lacks_crash,
                       !game_has_ended);
}

void tlm_replay_give_verdict(tlm_replay *replay, bool game_has_ended) {
    tlm_judge_close(&replay->judge, game_has_ended);
    const tlm_director *director = tlm_find_director();
    if (director) {
        tell_director(replay, director, game_has_ended);
        return;
    }
    char sequel[96] = "";
    if (!game_has_ended)
        snprintf(sequel, sizeof sequel,
                 "; the recording ends at frame %" PRIu64 " and play goes on live", replay->frame);
    tlm_warn(&replay->config->warning, TELEMETRY_OK, "replay of %s: %s%s",
             tlm_path_name(replay->path), tlm_judge_status(&replay->judge).verdict, sequel);
}

const void *tlm_replay_keep(tlm_replay *replay, telemetry_span bytes) {
    char *copy = tlm_table_get(&replay->kept, bytes, bytes.size + 1);
    if (!copy) tlm_note_inexact(&replay->recording, replay->frame, "memory ran out");
    return copy ? memcpy(copy, bytes.data, bytes.size) : NULL;
}

// The settings in a journal's header, as the game's own kinds.

static const tlm_json *find_setting(const tlm_json *header, const char *key) {
    const tlm_json *value = tlm_json_get(tlm_json_get(header, "settings"), key);
    if (value || strncmp(key, "window_", strlen("window_")) != 0) return value;
    return tlm_json_get(tlm_json_get(header, "window"), key + strlen("window_"));
}

/// Terminated, and kept as long as the replay. `live` without memory.
static const char *keep_string(tlm_replay *replay, const tlm_json *string, const char *live) {
    tlm_text scratch = {.allocator = &replay->config->allocator};
    telemetry_span text = tlm_json_string(string, &scratch);
    if (scratch.failed) tlm_note_inexact(&replay->recording, replay->frame, "memory ran out");
    const char *kept = scratch.failed ? NULL : tlm_replay_keep(replay, text);
    tlm_text_free(&scratch);
    return kept ? kept : live;
}

telemetry_field tlm_replay_setting(tlm_replay *replay, telemetry_field live) {
    const tlm_json *value = live.key ? find_setting(replay->recording.header, live.key) : NULL;
    switch (live.kind) {
    case TELEMETRY_KIND_BOOL:
        if (tlm_json_is(value, TLM_JSON_BOOL)) live.as.boolean = tlm_json_is_true(value);
        break;
    case TELEMETRY_KIND_INT: tlm_json_int64(value, &live.as.int64); break;
    case TELEMETRY_KIND_UINT: tlm_json_uint64(value, &live.as.uint64); break;
    case TELEMETRY_KIND_FLOAT:
        live.as.float32 = (float)tlm_json_double_or(value, live.as.float32);
        break;
    case TELEMETRY_KIND_DOUBLE: live.as.float64 = tlm_json_double_or(value, live.as.float64); break;
    case TELEMETRY_KIND_STRING:
        if (tlm_json_is(value, TLM_JSON_NULL)) live.as.string = NULL;
        if (tlm_json_is(value, TLM_JSON_STRING))
            live.as.string = keep_string(replay, value, live.as.string);
        break;
    default: break;
    }
    return live;
}
