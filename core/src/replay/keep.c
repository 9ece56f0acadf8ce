/// What a replay keeps of each kind of record.
#include "replay/loader.h"

#include "format/base64.h"
#include "journal/vocabulary.h"

#include <telemetry/typed.h>

#include <stdio.h>

static telemetry_span decode(tlm_loader *loader, const tlm_json *string) {
    telemetry_span text = tlm_json_string(string, &loader->scratch);
    if (loader->scratch.failed) loader->is_out_of_memory = true;
    return text;
}

static void *named(tlm_loader *loader, tlm_table *table, const tlm_json *name, size_t size) {
    telemetry_span text = decode(loader, name);
    void *value = tlm_table_get(table, text.data ? text : tlm_span_of(NULL), size);
    if (!value) loader->is_out_of_memory = true;
    return value;
}

static void append(tlm_loader *loader, tlm_text *array, const void *item, size_t size) {
    array->allocator = loader->recording->allocator;
    tlm_text_add(array, item, size);
    if (array->failed) loader->is_out_of_memory = true;
}

static tlm_cue begin_cue(tlm_loader *loader, uint64_t frame) {
    static const char zeros[sizeof(max_align_t)];
    tlm_text *bytes = &loader->recording->bytes;
    tlm_text_add(bytes, zeros, (0 - bytes->size) % sizeof zeros);
    return (tlm_cue){.frame = frame, .offset = bytes->size};
}

static void finish_cue(tlm_loader *loader, tlm_track *track, tlm_cue cue) {
    tlm_text *bytes = &loader->recording->bytes;
    cue.size = bytes->size - cue.offset;
    append(loader, bytes, "", 1);
    append(loader, &track->cues, &cue, sizeof cue);
}

static void add_string(tlm_loader *loader, const tlm_json *string) {
    telemetry_span text = decode(loader, string);
    tlm_text_add(&loader->recording->bytes, text.data, text.size);
}

static bool add_base64(tlm_loader *loader, const tlm_json *string) {
    tlm_text *bytes = &loader->recording->bytes;
    telemetry_span text = decode(loader, string);
    char *room = tlm_text_room(bytes, text.size);
    const char *end = text.data && room ? tlm_put_unbase64(room, text.data, text.size) : NULL;
    if (end) tlm_text_end_at(bytes, end);
    return end || !room;
}

/// Takes back the last cue, so that more bytes can be added to it.
static bool resume_cue(tlm_loader *loader, tlm_track *track, tlm_cue *cue) {
    if (!track->is_unfinished || track->cues.size == 0) return false;
    track->cues.size -= sizeof *cue;
    memcpy(cue, track->cues.data + track->cues.size, sizeof *cue);
    tlm_text *bytes = &loader->recording->bytes;
    if (cue->offset + cue->size + 1 != bytes->size) return false;
    bytes->size--;
    return true;
}

static const char *keep_bytes(tlm_loader *loader, const tlm_journal_record *record,
                              tlm_track_group group, const char *name_key) {
    const tlm_json *name = tlm_json_get(record->value, name_key);
    tlm_track *track = named(loader, &loader->recording->tracks[group], name, sizeof *track);
    if (!track) return NULL;
    tlm_cue cue;
    if (!resume_cue(loader, track, &cue)) cue = begin_cue(loader, record->frame);
    tlm_json_uint64(tlm_json_get(record->value, "pass"), &cue.pass);
    track->is_unfinished = false;
    const tlm_json *base64 = tlm_json_get(record->value, "bytes");
    if (base64 && !add_base64(loader, base64)) return "\"bytes\" is not base64";
    if (!base64) add_string(loader, tlm_json_get(record->value, "text"));
    track->is_unfinished = tlm_json_is_true(tlm_json_get(record->value, "more"));
    finish_cue(loader, track, cue);
    return NULL;
}

static const char *keep_input(tlm_loader *loader, const tlm_journal_record *record) {
    const tlm_json *type = tlm_json_get(record->value, "type");
    if (tlm_json_string_is(type, "data"))
        return keep_bytes(loader, record, TLM_CHANNELS, "channel");
    if (tlm_json_string_is(type, "load")) return keep_bytes(loader, record, TLM_LOADS, "name");

    telemetry_input input;
    const char *key;
    tlm_input_reading reading = tlm_read_input(record->value, &input, &key);
    if (reading == TLM_INPUT_UNKNOWN) return "\"type\" is not a known type of input";
    if (reading != TLM_INPUT_READ) {
        snprintf(loader->problem, sizeof loader->problem, "this input %s \"%s\"",
                 reading == TLM_INPUT_BAD_FIELD ? "cannot have that" : "needs", key);
        return loader->problem;
    }
    const tlm_json *text = tlm_json_get(record->value, "text");
    bool is_command = input.type == TELEMETRY_INPUT_COMMAND;
    if (is_command && !tlm_json_is(text, TLM_JSON_STRING))
        return "a command needs \"text\", a string";
    tlm_cue cue = begin_cue(loader, record->frame);
    tlm_json_uint64(tlm_json_get(record->value, "pass"), &cue.pass);
    tlm_text_add(&loader->recording->bytes, &input, sizeof input);
    if (is_command) add_string(loader, text);
    finish_cue(loader, &loader->recording->inputs, cue);
    return NULL;
}

static const char *keep_hashes(tlm_loader *loader, const tlm_journal_record *record) {
    const tlm_json *hashes = tlm_json_get(record->value, "hashes");
    uint64_t frame;
    if (!tlm_json_uint64(tlm_json_get(hashes, "frame"), &frame)) return NULL;
    tlm_cue cue = begin_cue(loader, frame);
    if (!add_base64(loader, tlm_json_get(hashes, "values"))) return "\"hashes\" is not base64";
    finish_cue(loader, &loader->recording->hashes, cue);
    return NULL;
}

static void keep_frames(tlm_loader *loader, const tlm_journal_record *record) {
    tlm_recording *recording = loader->recording;
    uint64_t step_ns = 0;
    tlm_json_uint64(tlm_json_get(record->value, "step_ns"), &step_ns);
    tlm_frame_times times = tlm_frame_times_of(record->value);
    tlm_pace pace = {.frame = record->frame};
    for (tlm_frame_time time; tlm_next_frame_time(&times, &time); pace.count++) {
        uint64_t ns = step_ns ? step_ns : time.duration_ns;
        if (pace.count > 0 && ns != pace.ns) {
            append(loader, &recording->paces, &pace, sizeof pace);
            pace = (tlm_pace){.frame = pace.frame + pace.count};
        }
        pace.ns = ns;
    }
    if (pace.count == 0) return;
    append(loader, &recording->paces, &pace, sizeof pace);
    if (record->frame > loader->paced_frames && recording->from != TLM_FROM_SCRIPT)
        tlm_recording_doubt(recording, loader->paced_frames, "frame times are missing");
    uint64_t end = pace.frame + pace.count;
    if (end > loader->paced_frames) loader->paced_frames = end;
}

static bool varies(const tlm_loader *loader, const tlm_json *mark, telemetry_span name) {
    if (tlm_json_is_true(tlm_json_get(mark, "varies"))) return true;
    const telemetry_event_type *const *type = tlm_table_find(loader->types, name);
    bool is_event = loader->recording->from == TLM_FROM_SCRIPT || tlm_json_get(mark, "event");
    return is_event && type && ((*type)->flags & TELEMETRY_FLAG_VARIES);
}

static const char *keep_mark(tlm_loader *loader, const tlm_journal_record *record) {
    tlm_recording *recording = loader->recording;
    const tlm_json *name_value = tlm_json_get(record->value, "name");
    const tlm_json *fields = tlm_json_get(record->value, "fields");
    if (!tlm_json_is(name_value, TLM_JSON_STRING)) return "a mark needs \"name\", a string";
    if (fields && !tlm_json_is(fields, TLM_JSON_OBJECT)) return "\"fields\" is not an object";
    const void *known = named(loader, &recording->known_names, name_value, sizeof(tlm_known_name));
    if (!known || varies(loader, record->value, tlm_table_name(known))) return NULL;
    bool is_before_start = recording->from != TLM_FROM_LAUNCH &&
                           recording->from != TLM_FROM_SCRIPT && !recording->has_clock;
    if (is_before_start) return NULL;

    telemetry_span name = tlm_table_name(known);
    telemetry_span json = fields ? tlm_json_raw(fields) : tlm_span_of("{}");
    tlm_recorded_mark mark = {
        record->frame, recording->mark_text.size, (uint32_t)name.size, (uint32_t)json.size,
        .from_worker = tlm_json_is_true(tlm_json_get(record->value, "worker"))};
    append(loader, &recording->mark_text, name.data, name.size);
    append(loader, &recording->mark_text, json.data, json.size);
    append(loader, &recording->marks, &mark, sizeof mark);
    return NULL;
}

static const char *keep_seed(tlm_loader *loader, const tlm_json *record) {
    tlm_recording *recording = loader->recording;
    if (!tlm_json_get(record, "seed")) return NULL;
    if (!tlm_read_seed(record, &recording->seed)) return "\"seed\" is not a whole number from 0 up";
    recording->has_seed = true;
    return NULL;
}

static const char *keep_reseed(tlm_loader *loader, const tlm_journal_record *record) {
    tlm_recording *recording = loader->recording;
    // Mid-session, a replay does not pass the place where that call was made.
    if (recording->from == TLM_FROM_PLAY && !recording->has_clock)
        return keep_seed(loader, record->value);
    uint64_t seed;
    if (!tlm_read_seed(record->value, &seed)) return "\"seed\" is not a whole number from 0 up";
    tlm_cue cue = begin_cue(loader, record->frame);
    tlm_text_add(&recording->bytes, &seed, sizeof seed);
    finish_cue(loader, &recording->reseeds, cue);
    return NULL;
}

static void keep_start(tlm_loader *loader, const tlm_json *record) {
    tlm_recording *recording = loader->recording;
    const tlm_json *streams = tlm_json_get(record, "streams");
    if (tlm_json_is(streams, TLM_JSON_OBJECT)) {
        TLM_JSON_EACH(stream, streams) {
            uint64_t *position =
                named(loader, &recording->stream_positions, tlm_json_key(stream), sizeof *position);
            if (position) tlm_json_uint64(stream, position);
        }
    }
    const tlm_json *clock = tlm_json_get(record, "clock");
    if (!clock) return;
    recording->has_clock = true;
    tlm_json_uint64(tlm_json_get(clock, "frame"), &recording->clock.frame);
    tlm_json_uint64(tlm_json_get(clock, "time_ns"), &recording->clock.time_ns);
    tlm_json_uint64(tlm_json_get(clock, "delta_ns"), &recording->clock.delta_ns);
}

/// The header's seed is the one that counts, so an edit of this copy alone must not pass unseen.
static void check_seed(tlm_recording *recording, const tlm_journal_record *record) {
    uint64_t seed;
    if (recording->reseeds.cues.size > 0 || !tlm_read_seed(record->value, &seed)) return;
    if (seed != recording->seed)
        tlm_recording_doubt(recording, record->frame, "the entropy's seed is not the header's");
}

static const char *keep_entropy(tlm_loader *loader, const tlm_journal_record *record) {
    const tlm_json *saved = tlm_json_get(record->value, "saved");
    if (tlm_json_string_is(saved, "state")) return keep_bytes(loader, record, TLM_STATES, "name");
    if (tlm_json_string_is(saved, "generator"))
        return keep_bytes(loader, record, TLM_GENERATORS, "name");
    if (tlm_json_string_is(saved, "new_generator"))
        return keep_bytes(loader, record, TLM_NEW_GENERATORS, "name");
    if (tlm_json_is_true(tlm_json_get(record->value, "reseed"))) return keep_reseed(loader, record);
    keep_start(loader, record->value);
    if (!loader->recording->has_seed) return keep_seed(loader, record->value);
    check_seed(loader->recording, record);
    return NULL;
}

static const char *keep_header(tlm_loader *loader, const tlm_json *line) {
    tlm_recording *recording = loader->recording;
    append(loader, &recording->header_text, line->text, line->size);
    if (loader->is_out_of_memory) return NULL;
    recording->header =
        tlm_json_parse(&recording->header_parser, recording->header_text.data, line->size);
    if (!recording->header) loader->is_out_of_memory = true;

    for (tlm_journal_start from = TLM_FROM_LAUNCH; from < TLM_FROM_SCRIPT; from++)
        if (tlm_json_string_is(tlm_json_get(line, "from"), tlm_journal_start_name(from)))
            recording->from = from;
    const tlm_json *catalogue = tlm_json_get(recording->header, "catalogue");
    if (tlm_json_is(catalogue, TLM_JSON_OBJECT)) {
        recording->knows_its_events = true;
        TLM_JSON_EACH(fields, catalogue) {
            tlm_known_name *known =
                named(loader, &recording->known_names, tlm_json_key(fields), sizeof *known);
            if (known) known->fields = fields;
        }
    }
    return keep_seed(loader, line);
}

static void keep_truncated(tlm_loader *loader, const tlm_journal_record *record) {
    if (tlm_json_string_is(tlm_json_get(record->value, "reason"), "dropped")) {
        tlm_recording_doubt(loader->recording, record->frame, "the journal dropped a record");
    } else {
        tlm_recording_doubt(loader->recording, record->frame, "the journal reached its ceiling");
        loader->ceiling_frame = record->frame;
    }
}

static void keep_end(tlm_loader *loader, const tlm_journal_record *record) {
    tlm_recording *recording = loader->recording;
    loader->has_end = true;
    recording->open_frame = record->frame;
    tlm_json_uint64(tlm_json_get(record->value, "frames"), &recording->open_frame);
    recording->frames =
        recording->open_frame + tlm_json_is_true(tlm_json_get(record->value, "mid_frame"));
    recording->ends_openly = !tlm_json_string_is(tlm_json_get(record->value, "reason"), "quit");
}

static void keep_exception(tlm_recording *recording, const tlm_journal_record *record) {
    if (!tlm_json_is_true(tlm_json_get(record->value, "fatal"))) return;
    recording->has_crash = true;
    recording->crash_frame = record->frame;
}

const char *tlm_keep_record(tlm_loader *loader, const tlm_journal_record *record) {
    bool is_activity = record->kind == TLM_JOURNAL_INPUT || record->kind == TLM_JOURNAL_MARK ||
                       record->kind == TLM_JOURNAL_EXCEPTION;
    if (is_activity && record->frame >= loader->active_frames)
        loader->active_frames = record->frame + 1;
    switch (record->kind) {
    case TLM_JOURNAL_HEADER: return keep_header(loader, record->value);
    case TLM_JOURNAL_ENTROPY: return keep_entropy(loader, record);
    case TLM_JOURNAL_INPUT: return keep_input(loader, record);
    case TLM_JOURNAL_MARK: return keep_mark(loader, record);
    case TLM_JOURNAL_FRAMES: keep_frames(loader, record); return keep_hashes(loader, record);
    case TLM_JOURNAL_EXCEPTION: keep_exception(loader->recording, record); return NULL;
    case TLM_JOURNAL_STATE: return keep_hashes(loader, record);
    case TLM_JOURNAL_TRUNCATED: keep_truncated(loader, record); return NULL;
    case TLM_JOURNAL_END: keep_end(loader, record); return NULL;
    case TLM_JOURNAL_UNKNOWN:
        return tlm_json_get(record->value, "kind") ? record->problem : "a record needs \"kind\"";
    default: return NULL;
    }
}
