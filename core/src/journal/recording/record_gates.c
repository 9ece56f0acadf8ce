/// What came through the gates. An input is in the spool before the game sees it, so the one that
/// causes a crash is never missing.
#include "journal/recording/recorder.h"

#include "base/bytes.h"
#include "event/fields.h"
#include "platform/clock.h"
#include "spool/journal_lines.h"

#include <stdio.h>

static tlm_input_moment moment_of(const tlm_recorder *recorder, const tlm_passes *passes) {
    uint64_t frame = tlm_recorder_frame(recorder);
    return (tlm_input_moment){recorder->open.start_ns, frame, tlm_passes_in(passes, frame)};
}

static tlm_text *begin_line(tlm_recorder *recorder, const tlm_passes *passes, const char *type) {
    tlm_text *line = &recorder->line;
    tlm_text_clear(line);
    char *room = tlm_text_room(line, TLM_INPUT_HEAD_SIZE);
    if (room) tlm_text_end_at(line, tlm_put_input_head(room, moment_of(recorder, passes)));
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
    record.moment = moment_of(recorder, &recorder->input_passes);
    telemetry_span stored = {(const char *)&record, tlm_store_input(&record, input)};
    if (stored.size == 0 || !tlm_journal_file_add_input(&recorder->file, stored))
        tlm_record_loss(recorder);
}

void tlm_record_input(tlm_recorder *recorder, const telemetry_input *input) {
    if (!tlm_recorder_wants_input(recorder)) return;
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
    if (!tlm_recorder_wants_input(recorder)) return;
    if (input->type == TELEMETRY_INPUT_KEYBOARD || input->type == TELEMETRY_INPUT_KEYPRESS) {
        record_key_summary(recorder, input);
        return;
    }
    tlm_input_record record = {
        .moment = {recorder->open.start_ns, tlm_recorder_frame(recorder), 0}};
    char line[4 * TLM_INPUT_HEAD_SIZE];
    char *end = tlm_put_input_line(
        line, (telemetry_span){(const char *)&record, tlm_store_input(&record, input)});
    if (end)
        tlm_record_line(recorder, line, TLM_PUT(end - 2, ",\"summary\":true}\n"), TLM_ORDINARY);
}

/// Counts a pass, or else starts the record of a named gate's answer and returns it.
static tlm_text *begin_answer(tlm_recorder *recorder, tlm_table *gates, const char *type,
                              const char *name, bool has_answer) {
    if (!tlm_recorder_wants_input(recorder)) return NULL;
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
    if (data && tlm_recorder_wants_input(recorder))
        tlm_check_ceiling(recorder, TLM_BASE64_SIZE(data->size));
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
