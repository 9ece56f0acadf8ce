#include "journal/replay/loader.h"

#include "base/encode.h"
#include "journal/format/journal_record.h"
#include "journal/format/tape.h"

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

static void append_item(tlm_loader *loader, tlm_text *array, const void *item, size_t size) {
    array->allocator = loader->recording->allocator;
    tlm_text_add(array, item, size);
    if (array->failed) loader->is_out_of_memory = true;
}

static tlm_cue begin_cue(const tlm_loader *loader, tlm_track *track, uint64_t frame) {
    return tlm_begin_cue(track, frame, loader->recording->allocator);
}

static void finish_cue(tlm_loader *loader, tlm_track *track, tlm_cue cue) {
    if (!tlm_finish_cue(track, cue)) loader->is_out_of_memory = true;
}

static tlm_track *track_of_feed(const tlm_loader *loader, tlm_feed_kind kind) {
    return &loader->recording->feeds[kind].track;
}

static void finish_fed_cue(tlm_loader *loader, tlm_feed_kind kind, tlm_track *track, tlm_cue cue) {
    tlm_feed *feed = &loader->recording->feeds[kind];
    finish_cue(loader, track, cue);
    if (cue.frame > feed->reached) feed->reached = cue.frame;
    if (!loader->only_measures) return;
    if (feed->reached - cue.frame > feed->lag) feed->lag = feed->reached - cue.frame;
    feed->last_line = loader->line;
    tlm_track_clear(track);
}

static void add_string(tlm_loader *loader, tlm_track *track, const tlm_json *string) {
    telemetry_span text = decode(loader, string);
    tlm_text_add(&track->bytes, text.data, text.size);
}

static bool add_base64(tlm_loader *loader, tlm_track *track, const tlm_json *string) {
    telemetry_span text = decode(loader, string);
    char *room = tlm_text_room(&track->bytes, text.size);
    const char *end = text.data && room ? tlm_put_unbase64(room, text.data, text.size) : NULL;
    if (end) tlm_text_end_at(&track->bytes, end);
    return end || !room;
}

/// Moves the bytes that were just added to the archive, and leaves in the cue where they are.
static void archive_cue(tlm_loader *loader, tlm_track *track, tlm_cue cue) {
    tlm_archive *archive = &loader->recording->archive;
    size_t start = cue.offset + cue.size, offset = 0;
    telemetry_span added = {track->bytes.data + start, track->bytes.size - start}, kept = {0};
    loader->archived_bytes += TLM_ARCHIVED_SIZE(added.size);
    if (loader->only_measures || track->bytes.failed) return;
    if (cue.size > 0) memcpy(&kept, track->bytes.data + cue.offset, sizeof kept);
    bool continues = kept.data && kept.data + kept.size + 1 == archive->bytes + archive->size;
    if (tlm_archive_add(archive, added, continues, &offset)) {
        if (!continues) kept = (telemetry_span){archive->bytes + offset, 0};
        kept.size += added.size;
    } else {
        loader->is_out_of_memory = true;
    }
    track->bytes.size = cue.offset;
    tlm_text_add(&track->bytes, &kept, sizeof kept);
}

static const char *keep_bytes(tlm_loader *loader, const tlm_journal_record *record,
                              tlm_track_group group, const char *name_key) {
    const tlm_json *name = tlm_json_get(record->value, name_key);
    tlm_track *track = named(loader, &loader->recording->tracks[group], name, sizeof *track);
    if (!track) return NULL;
    tlm_cue cue = begin_cue(loader, track, record->frame);
    tlm_json_uint64(tlm_json_get(record->value, "pass"), &cue.pass);
    const tlm_json *base64 = tlm_json_get(record->value, "bytes");
    if (base64 && !add_base64(loader, track, base64)) return "\"bytes\" is not base64";
    if (!base64) add_string(loader, track, tlm_json_get(record->value, "text"));
    if (group == TLM_CHANNELS && loader->recording->is_streamed) archive_cue(loader, track, cue);
    if (group == TLM_CHANNELS || group == TLM_LOADS) {
        finish_fed_cue(loader, TLM_FEED_INPUTS, track, cue);
    } else {
        finish_cue(loader, track, cue);
    }
    track->is_unfinished = track->cues.size > 0 && !loader->is_out_of_memory &&
                           tlm_json_is_true(tlm_json_get(record->value, "more"));
    return NULL;
}

static const char *keep_input(tlm_loader *loader, const tlm_journal_record *record) {
    const tlm_json *type = tlm_json_get(record->value, "type");
    if (tlm_json_string_is(type, "data"))
        return keep_bytes(loader, record, TLM_CHANNELS, "channel");
    if (tlm_json_string_is(type, "load")) return keep_bytes(loader, record, TLM_LOADS, "name");
    if (tlm_json_is_true(tlm_json_get(record->value, "summary"))) return NULL;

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
    tlm_track *track = track_of_feed(loader, TLM_FEED_INPUTS);
    tlm_cue cue = begin_cue(loader, track, record->frame);
    tlm_json_uint64(tlm_json_get(record->value, "pass"), &cue.pass);
    tlm_text_add(&track->bytes, &input, sizeof input);
    if (is_command) add_string(loader, track, text);
    finish_fed_cue(loader, TLM_FEED_INPUTS, track, cue);
    return NULL;
}

static const char *keep_hashes(tlm_loader *loader, const tlm_journal_record *record) {
    const tlm_json *hashes = tlm_json_get(record->value, "hashes");
    uint64_t frame;
    if (!tlm_json_uint64(tlm_json_get(hashes, "frame"), &frame)) return NULL;
    tlm_track *track = track_of_feed(loader, TLM_FEED_HASHES);
    tlm_cue cue = begin_cue(loader, track, frame);
    if (!add_base64(loader, track, tlm_json_get(hashes, "values")))
        return "\"hashes\" is not base64";
    finish_fed_cue(loader, TLM_FEED_HASHES, track, cue);
    return NULL;
}

static void keep_pace(tlm_loader *loader, uint64_t frame, tlm_pace pace) {
    tlm_track *track = track_of_feed(loader, TLM_FEED_PACES);
    tlm_cue cue = begin_cue(loader, track, frame);
    tlm_text_add(&track->bytes, &pace, sizeof pace);
    finish_fed_cue(loader, TLM_FEED_PACES, track, cue);
}

/// Returns the frame after the block's last.
static uint64_t keep_paces(tlm_loader *loader, const tlm_journal_record *record) {
    uint64_t step_ns = 0, frame = record->frame;
    tlm_json_uint64(tlm_json_get(record->value, "step_ns"), &step_ns);
    tlm_frame_times times = tlm_frame_times_of(record->value);
    tlm_pace pace = {0};
    for (tlm_frame_time time; tlm_next_frame_time(&times, &time); pace.count++) {
        uint64_t ns = step_ns ? step_ns : time.duration_ns;
        if (pace.count > 0 && ns != pace.ns) {
            keep_pace(loader, frame, pace);
            frame += pace.count;
            pace.count = 0;
        }
        pace.ns = ns;
    }
    if (pace.count > 0) keep_pace(loader, frame, pace);
    return frame + pace.count;
}

static void keep_frames(tlm_loader *loader, const tlm_journal_record *record) {
    uint64_t end = keep_paces(loader, record);
    if (end == record->frame) return;
    if (record->frame > loader->paced_frames && loader->recording->from != TLM_FROM_SCRIPT)
        tlm_note_inexact(loader->recording, loader->paced_frames, "frame times are missing");
    if (end > loader->paced_frames) loader->paced_frames = end;
}

static const char *keep_gate(tlm_loader *loader, const tlm_json *record) {
    tlm_recording *recording = loader->recording;
    uint64_t number = 0;
    tlm_json_uint64(tlm_json_get(record, "number"), &number);
    if (number != TLM_COUNT(tlm_gate *, recording->numbered_gates) + 1)
        return "a gate needs the \"number\" after the last one's";
    tlm_gate *gate = named(loader, &recording->gates, tlm_json_get(record, "name"), sizeof *gate);
    if (!gate) return NULL;
    gate->is_bytes = tlm_json_string_is(tlm_json_get(record, "holds"), "bytes");
    gate->bytes.allocator = gate->codes.allocator = recording->allocator;
    append_item(loader, &recording->numbered_gates, &gate, sizeof gate);
    return NULL;
}

static const char *keep_block_of_values(tlm_loader *loader, const tlm_json *record) {
    tlm_track *track = track_of_feed(loader, TLM_FEED_VALUES);
    tlm_cue cue = begin_cue(loader, track, 0);
    if (!tlm_read_value_block(record, &track->bytes, &cue.pass, &cue.extent) &&
        !track->bytes.failed)
        return "this block of values is damaged";
    finish_fed_cue(loader, TLM_FEED_VALUES, track, cue);
    return NULL;
}

static const char *keep_values(tlm_loader *loader, const tlm_journal_record *record) {
    uint64_t number = 0, last_frame = 0;
    tlm_json_uint64(tlm_json_get(record->value, "block"), &number);
    tlm_json_uint64(tlm_json_get(record->value, "last_frame"), &last_frame);
    const char *problem = keep_block_of_values(loader, record->value);
    if (problem || number > loader->value_blocks)
        tlm_note_inexact(loader->recording, problem ? record->frame : loader->valued_frames,
                         "values are missing");
    if (problem) return problem;
    loader->value_blocks += number == loader->value_blocks;
    loader->valued_frames = last_frame;
    if (last_frame >= loader->active_frames) loader->active_frames = last_frame + 1;
    return NULL;
}

static bool is_varying(const tlm_loader *loader, const tlm_json *mark, telemetry_span name) {
    if (tlm_json_is_true(tlm_json_get(mark, "varies"))) return true;
    const telemetry_event_type *const *type = tlm_table_find(loader->recording->types, name);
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
    if (!known || is_varying(loader, record->value, tlm_table_name(known))) return NULL;
    bool is_before_start = recording->from != TLM_FROM_LAUNCH &&
                           recording->from != TLM_FROM_SCRIPT && !loader->is_past_start;
    if (is_before_start || record->frame >= recording->ceiling_frame) return NULL;

    uint64_t latest = recording->feeds[TLM_FEED_MARKS].reached;
    if (record->frame > latest) loader->latest_marks = 0;
    loader->latest_marks += record->frame >= latest;
    loader->marks++;

    telemetry_span name = tlm_table_name(known);
    telemetry_span json = fields ? tlm_json_raw(fields) : tlm_span_of("{}");
    tlm_track *track = track_of_feed(loader, TLM_FEED_MARKS);
    tlm_cue cue = begin_cue(loader, track, record->frame);
    cue.extent = (uint32_t)name.size;
    cue.from_worker = tlm_json_is_true(tlm_json_get(record->value, "worker"));
    tlm_text_add(&track->bytes, name.data, name.size);
    tlm_text_add(&track->bytes, json.data, json.size);
    finish_fed_cue(loader, TLM_FEED_MARKS, track, cue);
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
    tlm_cue cue = begin_cue(loader, &recording->reseeds, record->frame);
    tlm_text_add(&recording->reseeds.bytes, &seed, sizeof seed);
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
    recording->has_clock = loader->is_past_start = true;
    tlm_json_uint64(tlm_json_get(clock, "frame"), &recording->clock.frame);
    tlm_json_uint64(tlm_json_get(clock, "time_ns"), &recording->clock.time_ns);
    tlm_json_uint64(tlm_json_get(clock, "delta_ns"), &recording->clock.delta_ns);
}

/// The header's seed is the one that counts, so an edit of this copy alone must not pass unseen.
static void check_seed(tlm_recording *recording, const tlm_journal_record *record) {
    uint64_t seed;
    if (recording->reseeds.cues.size > 0 || !tlm_read_seed(record->value, &seed)) return;
    if (seed != recording->seed)
        tlm_note_inexact(recording, record->frame, "the entropy's seed is not the header's");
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
    append_item(loader, &recording->header_text, line->text, line->size);
    if (loader->is_out_of_memory) return NULL;
    recording->header =
        tlm_json_parse(&recording->header_parser, recording->header_text.data, line->size);
    if (!recording->header) loader->is_out_of_memory = true;

    for (tlm_journal_start from = TLM_FROM_LAUNCH; from < TLM_FROM_SCRIPT; from++)
        if (tlm_json_string_is(tlm_json_get(line, "from"), tlm_journal_start_name(from)))
            recording->from = from;
    recording->has_value_gates = recording->from != TLM_FROM_SCRIPT &&
                                 tlm_json_double_or(tlm_json_get(line, "version"), 0) >= 2;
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
        tlm_note_inexact(loader->recording, record->frame, "the journal dropped a record");
    } else if (tlm_json_string_is(tlm_json_get(record->value, "reason"), "deleted")) {
        tlm_note_inexact(loader->recording, record->frame, "the journal's start was deleted");
    } else {
        tlm_note_inexact(loader->recording, record->frame, "the journal reached its ceiling");
        loader->recording->ceiling_frame = record->frame;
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

const char *tlm_survey_record(tlm_loader *loader, const tlm_journal_record *record) {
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
    case TLM_JOURNAL_GATE: return keep_gate(loader, record->value);
    case TLM_JOURNAL_VALUES: return keep_values(loader, record);
    case TLM_JOURNAL_TRUNCATED: keep_truncated(loader, record); return NULL;
    case TLM_JOURNAL_END: keep_end(loader, record); return NULL;
    case TLM_JOURNAL_UNKNOWN:
        return tlm_json_get(record->value, "kind") ? record->problem : "a record needs \"kind\"";
    default: return NULL;
    }
}

void tlm_feed_record(tlm_loader *loader, tlm_feed_kind kind, const tlm_journal_record *record) {
    tlm_journal_kind of = record->kind;
    if (of == TLM_JOURNAL_ENTROPY && tlm_json_get(record->value, "clock"))
        loader->is_past_start = true;
    if (kind == TLM_FEED_INPUTS && of == TLM_JOURNAL_INPUT) keep_input(loader, record);
    if (kind == TLM_FEED_PACES && of == TLM_JOURNAL_FRAMES) keep_paces(loader, record);
    if (kind == TLM_FEED_HASHES && (of == TLM_JOURNAL_FRAMES || of == TLM_JOURNAL_STATE))
        keep_hashes(loader, record);
    if (kind == TLM_FEED_VALUES && of == TLM_JOURNAL_VALUES)
        keep_block_of_values(loader, record->value);
    if (kind == TLM_FEED_MARKS && of == TLM_JOURNAL_MARK) keep_mark(loader, record);
}
