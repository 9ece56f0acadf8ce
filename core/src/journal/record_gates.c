/// What came through the gates. An input is in the spool before the game sees it, so the one that
/// causes a crash is never missing.
#include "journal/recorder.h"

#include "format/bytes.h"
#include "format/number.h"
#include "journal/fields.h"
#include "journal/vocabulary.h"

#define HEAD_SIZE (2 * TLM_STAMP_SIZE)

static bool wants_input(const tlm_recorder *recorder) {
    // Mid-session, what comes before the first frame is part of the state that is saved there.
    if (recorder->from == TLM_FROM_PLAY && !recorder->has_begun) return false;
    return tlm_recorder_has_room(recorder);
}

static char *put_head(char *out, tlm_recorder *recorder, const tlm_passes *passes) {
    tlm_open_frame *open = &recorder->open;
    uint64_t frame = tlm_recorder_frame(recorder);
    if (open->input_stamp_size == 0) {
        const char *end = tlm_put_stamp(open->input_stamp, "input", open->start_ns, frame);
        open->input_stamp_size = (size_t)(end - open->input_stamp);
    }
    memcpy(out, open->input_stamp, sizeof open->input_stamp);
    out += open->input_stamp_size;
    uint64_t pass = tlm_passes_in(passes, frame);
    return pass ? tlm_put_uint(TLM_PUT(out, ",\"pass\":"), pass) : out;
}

static tlm_text *begin_line(tlm_recorder *recorder, const char *head, const char *end) {
    tlm_text_clear(&recorder->line);
    tlm_text_add(&recorder->line, head, (size_t)(end - head));
    return &recorder->line;
}

void tlm_record_input(tlm_recorder *recorder, const telemetry_input *input) {
    if (!wants_input(recorder)) return;
    if (!input) {
        tlm_add_pass(&recorder->input_passes, tlm_recorder_frame(recorder));
        return;
    }
    char line[HEAD_SIZE + TLM_INPUT_FIELDS_SIZE];
    char *end = tlm_put_input(put_head(line, recorder, &recorder->input_passes), input);
    if (!end) {
        tlm_record_loss(recorder);
    } else if (input->type == TELEMETRY_INPUT_COMMAND) {
        tlm_add_string_member(begin_line(recorder, line, end), "text", input->text);
        tlm_finish_record(recorder, &recorder->line, TLM_ORDINARY);
    } else {
        tlm_record_line(recorder, line, TLM_PUT(end, "}\n"), TLM_ORDINARY);
    }
}

/// Counts a pass, or else starts the record of a named gate's answer and returns it.
static tlm_text *begin_answer(tlm_recorder *recorder, tlm_table *gates, const char *name,
                              bool has_answer) {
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
    char head[HEAD_SIZE];
    return begin_line(recorder, head, put_head(head, recorder, passes));
}

void tlm_record_data(tlm_recorder *recorder, const char *channel, const telemetry_span *data) {
    if (data && wants_input(recorder)) tlm_check_ceiling(recorder, TLM_BASE64_SIZE(data->size));
    tlm_text *line = begin_answer(recorder, &recorder->channel_passes, channel, data != NULL);
    if (!line || !data) return;
    tlm_add_string_member(line, "type", "data");
    tlm_add_string_member(line, "channel", channel);
    tlm_finish_record_with_bytes(recorder, data->data ? *data : tlm_span_of(NULL));
}

void tlm_record_load(tlm_recorder *recorder, const char *name, bool has_landed) {
    tlm_text *line = begin_answer(recorder, &recorder->load_passes, name, has_landed);
    if (!line) return;
    tlm_add_string_member(line, "type", "load");
    tlm_add_string_member(line, "name", name);
    tlm_finish_record(recorder, line, TLM_ORDINARY);
}
