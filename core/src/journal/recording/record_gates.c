/// What passes through the gates on the game's thread: frames, input and values.
#include "event/fields.h"
#include "journal/recording/recorder.h"
#include "platform/clock.h"

#include <stdio.h>

// Frame times gather in a block in the spool, where a kill cannot lose them, and leave as one
// line. A kill may fall between any two stores here, so a count always changes last.

static void empty_block(tlm_frame_block *block) {
    block->count = 0;
    tlm_signal_fence();
    block->stalls = 0;
    for (size_t i = 0; i < TLM_MAX_PHASES; i++) block->phases[i].ns = 0;
}

static void write_block(tlm_recorder *recorder, char *buffer, bool with_hashes,
                        tlm_urgency urgency) {
    tlm_frame_block *block = recorder->block;
    const char *end = tlm_put_frames_line(buffer, block, with_hashes);
    if (end > buffer) tlm_record_line(recorder, buffer, end, urgency);
    if (with_hashes) block->hashes.count = 0;
    empty_block(block);
}

void tlm_record_last_frames(tlm_recorder *recorder, char *buffer, tlm_urgency urgency) {
    write_block(recorder, buffer, true, urgency);
}

TLM_RARE static void write_full_block(tlm_recorder *recorder, bool with_hashes) {
    char buffer[TLM_FRAMES_LINE_SIZE];
    write_block(recorder, buffer, with_hashes, TLM_ORDINARY);
}

static void open_frame(tlm_recorder *recorder, uint64_t start_ns) {
    tlm_open_frame *open = &recorder->open;
    open->start_ns = start_ns;
    open->draw_ns = 0;
    open->hash = 0;
}

void tlm_record_frame_begin(tlm_recorder *recorder) {
    tlm_store_relaxed(&recorder->is_in_frame, true);
    tlm_store_relaxed(&recorder->game_thread, tlm_thread_self());
    if (!recorder->has_begun) open_frame(recorder, tlm_recorder_now_ns(recorder));
    recorder->has_begun = true;
}

/// NULL when every place has another name.
static tlm_phase_total *find_phase(tlm_frame_block *block, const char *name) {
    size_t size = tlm_span_within(tlm_span_of(name), TLM_PHASE_NAME_SIZE - 1).size;
    for (tlm_phase_total *phase = block->phases; phase < block->phases + TLM_MAX_PHASES; phase++) {
        if (!phase->name[0]) memcpy(phase->name, name, size);
        if (!phase->name[size] && memcmp(phase->name, name, size) == 0) return phase;
    }
    return NULL;
}

void tlm_record_phase(tlm_recorder *recorder, const char *name, uint64_t now_ns) {
    tlm_open_frame *open = &recorder->open;
    if (open->phase) {
        uint64_t spent_ns = now_ns - open->phase_start_ns;
        open->phase->ns += spent_ns;
        if (strcmp(open->phase->name, TELEMETRY_PHASE_DRAW) == 0) open->draw_ns += spent_ns;
    }
    bool is_wanted = name && *name && recorder->has_begun;
    open->phase = is_wanted ? find_phase(recorder->block, name) : NULL;
    open->phase_start_ns = now_ns;
}

static void add_hash(tlm_recorder *recorder, uint64_t frame) {
    tlm_frame_hashes *hashes = &recorder->block->hashes;
    if (hashes->count == 0 && recorder->open.hash == 0) return;
    if (hashes->count == 0) hashes->first_frame = frame;
    hashes->values[hashes->count] = recorder->open.hash;
    tlm_signal_fence();
    hashes->count++;
}

static void add_frame(tlm_recorder *recorder, uint64_t frame, uint32_t duration_units,
                      uint64_t step_ns) {
    tlm_frame_block *block = recorder->block;
    if (block->count > 0 && block->step_ns != step_ns) write_full_block(recorder, false);
    if (block->count == 0) {
        block->first_frame = frame;
        block->start_ns = recorder->open.start_ns;
        block->step_ns = step_ns;
    }
    uint64_t draw_units = (recorder->open.draw_ns + TLM_DRAW_UNIT_NS / 2) / TLM_DRAW_UNIT_NS;
    block->durations[block->count] = duration_units;
    block->draws[block->count] = (uint32_t)draw_units;
    tlm_signal_fence();
    block->count++;
    uint64_t stall_ns = (uint64_t)recorder->options.stall_ms * TLM_NS_PER_MS;
    block->stalls += (uint64_t)duration_units * TLM_FRAME_UNIT_NS >= stall_ns;

    add_hash(recorder, frame);
    bool hashes_are_full = block->hashes.count == TLM_BLOCK_FRAMES;
    if (hashes_are_full || block->count == TLM_BLOCK_FRAMES)
        write_full_block(recorder, hashes_are_full);
}

void tlm_record_frame_end(tlm_recorder *recorder, uint64_t now_ns, uint32_t duration_units,
                          uint64_t step_ns) {
    // A journal that began in this frame starts with the next.
    if (!recorder->has_begun || tlm_recorder_has_crashed(recorder)) return;
    tlm_record_phase(recorder, NULL, now_ns);
    uint64_t frame = tlm_recorder_frame(recorder);
    if (tlm_recorder_has_room(recorder)) add_frame(recorder, frame, duration_units, step_ns);
    tlm_store_relaxed(&recorder->frame, frame + 1);
    tlm_store_relaxed(&recorder->is_in_frame, false);
    open_frame(recorder, now_ns - recorder->started_ns);
    tlm_check_ceiling(recorder, 0);
}

bool tlm_is_state_due(tlm_recorder *recorder, const telemetry_frame_clock *clock) {
    if (!recorder->has_begun || clock->time_ns < recorder->next_state_ns) return false;
    recorder->next_state_ns = clock->time_ns + (uint64_t)recorder->options.state_ms * TLM_NS_PER_MS;
    return true;
}

void tlm_record_state(tlm_recorder *recorder, telemetry_span sections) {
    tlm_record_repeats(recorder, TLM_ORDINARY);
    if (!tlm_recorder_has_room(recorder)) return;
    tlm_text *line = tlm_begin_record(recorder, "state");
    tlm_add_key(line, tlm_span_of("sections"));
    tlm_text_add(line, sections.data, sections.size);
    char *room = tlm_text_room(line, TLM_HASHES_SIZE);
    if (room) tlm_text_end_at(line, tlm_put_hashes(room, &recorder->block->hashes));
    tlm_finish_record(recorder, line, TLM_ORDINARY);
    recorder->block->hashes.count = 0;
}

// Input, outside data and loads. An input is in the spool before the game sees it, so the one that
// causes a crash is never missing.

static bool wants_input(const tlm_recorder *recorder) {
    // Mid-session, what comes before the first frame is part of the state that is saved there.
    if (recorder->from == TLM_FROM_PLAY && !recorder->has_begun) return false;
    return tlm_recorder_has_room(recorder) && !tlm_recorder_has_crashed(recorder);
}

static tlm_input_time input_time_of(const tlm_recorder *recorder, const tlm_passes *passes) {
    uint64_t frame = tlm_recorder_frame(recorder);
    return (tlm_input_time){recorder->open.start_ns, frame, tlm_passes_in(passes, frame)};
}

static tlm_text *begin_line(tlm_recorder *recorder, const tlm_passes *passes, const char *type) {
    tlm_text *line = &recorder->line;
    tlm_text_clear(line);
    char *room = tlm_text_room(line, TLM_INPUT_HEAD_SIZE);
    if (room) tlm_text_end_at(line, tlm_put_input_head(room, input_time_of(recorder, passes)));
    tlm_add_string_member(line, "type", type);
    return line;
}

static void record_command(tlm_recorder *recorder, const char *text) {
    tlm_text *line = begin_line(recorder, &recorder->input_passes, "command");
    tlm_add_string_member(line, "text", text);
    tlm_finish_record(recorder, line, TLM_ORDINARY);
}

static void record_stored(tlm_recorder *recorder, const telemetry_input *input) {
    tlm_input_record record;
    record.when = input_time_of(recorder, &recorder->input_passes);
    telemetry_span stored = {(const char *)&record, tlm_store_input(&record, input)};
    telemetry_status status = TELEMETRY_INVALID;
    // It is refused while a large line is on its way in.
    while (stored.size > 0 &&
           (status = tlm_queue_add_input(recorder->queue, stored)) == TELEMETRY_REJECTED)
        tlm_sleep_ms(1);
    if (status == TELEMETRY_OK) {
        tlm_fetch_add(&recorder->records, 1);
    } else {
        tlm_record_loss(recorder);
    }
}

void tlm_record_input(tlm_recorder *recorder, const telemetry_input *input) {
    if (!wants_input(recorder)) return;
    if (!input) {
        tlm_add_pass(&recorder->input_passes, tlm_recorder_frame(recorder));
    } else if (input->type == TELEMETRY_INPUT_COMMAND) {
        record_command(recorder, input->text);
    } else {
        record_stored(recorder, input);
    }
}

/// As lines, keys would be most of a journal.
static void record_key_summary(tlm_recorder *recorder, const telemetry_input *input) {
    char name[2 * TELEMETRY_KEY_SIZE];
    snprintf(name, sizeof name, TLM_KEY_GATE "%s %.*s", tlm_input_types[input->type].name,
             TELEMETRY_KEY_SIZE - 1, input->key);
    uint64_t ms = recorder->open.start_ns / TLM_NS_PER_MS;
    tlm_record_gate_value(recorder, name,
                          (int64_t)(ms << 5 | (input->modifiers & 15) << 1 | input->down));
}

void tlm_record_summary(tlm_recorder *recorder, const telemetry_input *input) {
    if (!wants_input(recorder)) return;
    if (input->type == TELEMETRY_INPUT_KEYBOARD || input->type == TELEMETRY_INPUT_KEYPRESS) {
        record_key_summary(recorder, input);
        return;
    }
    tlm_input_record record = {.when = {recorder->open.start_ns, tlm_recorder_frame(recorder), 0}};
    char line[4 * TLM_INPUT_HEAD_SIZE];
    char *end = tlm_put_input_line(
        line, (telemetry_span){(const char *)&record, tlm_store_input(&record, input)});
    if (end)
        tlm_record_line(recorder, line, TLM_PUT(end - 2, ",\"summary\":true}\n"), TLM_ORDINARY);
}

/// Counts a pass, or else starts the record of a named gate's answer and returns it.
static tlm_text *begin_answer(tlm_recorder *recorder, tlm_table *gates, const char *type,
                              const char *name, bool has_answer) {
    if (!wants_input(recorder)) return NULL;
    tlm_passes *passes = tlm_table_get(gates, tlm_span_of(name), sizeof *passes);
    if (!passes) {
        tlm_record_loss(recorder);
        return NULL;
    }
    if (!has_answer) {
        tlm_add_pass(passes, tlm_recorder_frame(recorder));
        return NULL;
    }
    return begin_line(recorder, passes, type);
}

void tlm_record_data(tlm_recorder *recorder, const char *channel, const telemetry_span *data) {
    if (data && wants_input(recorder)) tlm_check_ceiling(recorder, TLM_BASE64_SIZE(data->size));
    tlm_text *line =
        begin_answer(recorder, &recorder->channel_passes, "data", channel, data != NULL);
    if (!line || !data) return;
    tlm_add_string_member(line, "channel", channel);
    tlm_finish_record_with_bytes(recorder, data->data ? *data : tlm_span_of(NULL));
}

void tlm_record_load(tlm_recorder *recorder, const char *name, bool has_landed) {
    tlm_text *line = begin_answer(recorder, &recorder->load_passes, "load", name, has_landed);
    if (!line) return;
    tlm_add_string_member(line, "name", name);
    tlm_finish_record(recorder, line, TLM_ORDINARY);
}

// The value gates' answers, each as its difference from the gate's last, on the tape in the spool.

typedef struct recorded_gate {
    uint32_t number; ///< 0 until its record is written
    bool is_bytes;
    const char *name;
    uint64_t value;
    tlm_text bytes; ///< Zeros fill its last word
    size_t size;
} recorded_gate;

void tlm_record_last_values(tlm_recorder *recorder, char *buffer, tlm_urgency urgency) {
    tlm_value_block *block = recorder->values;
    const char *end = tlm_put_values_line(buffer, block);
    if (end == buffer) return;
    tlm_record_line(recorder, buffer, end, urgency);
    block->extent = 0;
    tlm_signal_fence();
    block->number++;
}

TLM_RARE static void write_full_tape(tlm_recorder *recorder) {
    char buffer[TLM_VALUES_LINE_SIZE];
    tlm_record_last_values(recorder, buffer, TLM_ORDINARY);
}

TLM_HOT static void add_to_tape(tlm_recorder *recorder, uint32_t gate, uint64_t code) {
    tlm_value_block *block = recorder->values;
    if (tlm_tape_is_full(block)) write_full_tape(recorder);
    if (block->extent == 0) {
        block->first_frame = tlm_recorder_frame(recorder);
        block->start_ns = recorder->open.start_ns;
    }
    tlm_tape_write(&recorder->model, block, (tlm_tape_entry){code, gate});
}

TLM_RARE static void introduce_gate(tlm_recorder *recorder, recorded_gate *gate, bool is_bytes) {
    *gate = (recorded_gate){.number = (uint32_t)recorder->gates.count,
                            .is_bytes = is_bytes,
                            .name = tlm_table_name(gate).data,
                            .bytes.allocator = recorder->gates.allocator};
    tlm_text *line = tlm_begin_record(recorder, "gate");
    tlm_add_uint_member(line, "number", gate->number);
    tlm_add_string_member(line, "name", gate->name);
    tlm_add_string_member(line, "holds", is_bytes ? "bytes" : "value");
    tlm_finish_record(recorder, line, TLM_ESSENTIAL);
}

/// Brings the tape to this frame. NULL when the answer is not to be recorded.
TLM_HOT static recorded_gate *begin_reading(tlm_recorder *recorder, const char *name,
                                            bool is_bytes) {
    // A game may read for ever and end no frame.
    if (recorder->values->number != recorder->checked_block) tlm_check_ceiling(recorder, 0);
    recorder->checked_block = recorder->values->number;
    if (!wants_input(recorder)) return NULL;
    recorded_gate *gate = recorder->last_gate;
    if (!gate || strcmp(gate->name, name) != 0)
        gate = recorder->last_gate =
            tlm_table_get(&recorder->gates, tlm_span_of(name), sizeof *gate);
    if (gate && !gate->number) introduce_gate(recorder, gate, is_bytes);
    if (!gate || gate->is_bytes != is_bytes) {
        tlm_record_loss(recorder);
        return NULL;
    }
    uint64_t frame = tlm_recorder_frame(recorder), last = recorder->values->last_frame;
    if (frame > last) add_to_tape(recorder, TLM_FRAME_GATE, frame - last);
    recorder->values->last_frame = frame;
    return gate;
}

TLM_HOT void tlm_record_gate_value(tlm_recorder *recorder, const char *name, int64_t value) {
    recorded_gate *gate = begin_reading(recorder, name, false);
    if (!gate) return;
    add_to_tape(recorder, gate->number, tlm_fold_sign((uint64_t)value - gate->value));
    gate->value = (uint64_t)value;
}

static void add_changed_words(tlm_recorder *recorder, recorded_gate *gate, telemetry_span live) {
    for (size_t at = 0, last_end = 0; at < live.size; at += 4) {
        uint32_t word = 0, old;
        memcpy(&word, live.data + at, live.size - at < 4 ? live.size - at : 4);
        memcpy(&old, gate->bytes.data + at, 4);
        if (word == old) continue;
        add_to_tape(recorder, gate->number, (at - last_end) / 4 + 1);
        add_to_tape(recorder, gate->number, tlm_fold_sign((uint64_t)word - old));
        memcpy(gate->bytes.data + at, &word, 4);
        last_end = at + 4;
    }
}

void tlm_record_gate_bytes(tlm_recorder *recorder, const char *name, telemetry_span live) {
    recorded_gate *gate = begin_reading(recorder, name, true);
    if (!gate) return;
    if (live.size != gate->size ||
        (live.size && memcmp(live.data, gate->bytes.data, live.size) != 0)) {
        if (!tlm_resize_gate_bytes(&gate->bytes, live.size)) {
            tlm_record_loss(recorder);
            return;
        }
        gate->size = live.size;
        add_to_tape(recorder, gate->number, live.size + 1);
        add_changed_words(recorder, gate, live);
    }
    add_to_tape(recorder, gate->number, 0);
}

void tlm_forget_gates(tlm_recorder *recorder) {
    for (recorded_gate *gate = tlm_table_first(&recorder->gates); gate; gate = tlm_table_next(gate))
        tlm_text_free(&gate->bytes);
    tlm_table_free(&recorder->gates);
}
