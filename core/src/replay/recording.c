#include "replay/loader.h"

#include "format/warning.h"
#include "platform/process.h"
#include "reader/reader.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/// The lines that could not be used. A file that is no journal has nothing else, so they are
/// reported only once it has proved to be one.
typedef struct damage {
    uint64_t lines;
    uint64_t first_line;
    char first_problem[160];
} damage;

typedef struct reading {
    tlm_loader loader;
    tlm_journal_place place;
    damage damage;
    bool has_records;
    char refusal[192]; ///< Why the file cannot be replayed at all
    uint64_t second_header_line;
} reading;

void tlm_recording_doubt(tlm_recording *recording, uint64_t frame, const char *cause) {
    if (frame >= recording->exact_until) return;
    recording->exact_until = frame;
    recording->inexact_cause = cause;
}

static void note_damage(reading *read, const tlm_line *line, const char *problem) {
    // A cut last line is how a killed game's journal ends: it is shorter, and no less exact.
    if (!line->is_cut)
        tlm_recording_doubt(read->loader.recording, read->place.frame, "a line could not be used");
    if (read->damage.lines++ > 0) return;
    read->damage.first_line = line->number;
    snprintf(read->damage.first_problem, sizeof read->damage.first_problem, "%s", problem);
}

/// Returns false where the session ends before the file does.
static bool take_line(reading *read, const tlm_line *line) {
    tlm_journal_record record = tlm_read_journal_record(&read->place, line->value);
    if (record.kind == TLM_JOURNAL_HEADER && read->loader.recording->header) {
        read->second_header_line = line->number;
        return false;
    }
    if (record.kind == TLM_JOURNAL_HEADER && tlm_journal_is_newer(line->value)) {
        snprintf(read->refusal, sizeof read->refusal, "a later release wrote this journal");
        return false;
    }
    read->has_records |= record.kind != TLM_JOURNAL_UNKNOWN;
    const char *problem = tlm_keep_record(&read->loader, &record);
    if (problem) note_damage(read, line, problem);
    return !read->loader.is_out_of_memory;
}

static void take_lines(reading *read, tlm_reader *reader) {
    tlm_line line;
    for (tlm_read_result result; (result = tlm_reader_next(reader, &line)) != TLM_READ_END;) {
        if (result == TLM_READ_LINE) {
            if (!take_line(read, &line)) return;
        } else if (result == TLM_READ_DAMAGED) {
            note_damage(read, &line, line.problem);
        } else {
            const char *cause = line.problem ? line.problem : "it has nothing to read yet";
            snprintf(read->refusal, sizeof read->refusal, "%s", cause);
            return;
        }
    }
}

/// Cues, paces and marks all start with their frame, and then a number that settles a tie.
typedef struct timed {
    uint64_t frame;
    size_t order;
} timed;

static int by_time(const void *left, const void *right) {
    timed a, b;
    memcpy(&a, left, sizeof a);
    memcpy(&b, right, sizeof b);
    if (a.frame != b.frame) return a.frame < b.frame ? -1 : 1;
    return (a.order > b.order) - (a.order < b.order);
}

/// Only a script, or marks from several threads, can be out of order.
static void sort_by_time(tlm_text *array, size_t item_size) {
    for (size_t at = item_size; at < array->size; at += item_size) {
        if (by_time(array->data + at - item_size, array->data + at) <= 0) continue;
        qsort(array->data, array->size / item_size, item_size, by_time);
        return;
    }
}

static void settle_track(tlm_track *track) {
    if (track->is_unfinished) track->cues.size -= sizeof(tlm_cue);
    sort_by_time(&track->cues, sizeof(tlm_cue));
}

static void settle_ending(const tlm_loader *loader) {
    tlm_recording *recording = loader->recording;
    bool is_script = recording->from == TLM_FROM_SCRIPT;
    if (!loader->has_end || (is_script && recording->frames < loader->active_frames)) {
        bool ends_idle = loader->paced_frames >= loader->active_frames;
        recording->frames = ends_idle ? loader->paced_frames : loader->active_frames;
        recording->open_frame = recording->frames - !ends_idle;
        recording->ends_openly = true;
    }
    if (loader->ceiling_frame == TLM_EXACT) {
        if (!is_script && loader->paced_frames < recording->open_frame)
            tlm_recording_doubt(recording, loader->paced_frames, "frame times are missing");
        return;
    }
    recording->frames = recording->open_frame = loader->ceiling_frame;
    recording->ends_openly = true;
    const tlm_recorded_mark *marks = TLM_ITEMS(tlm_recorded_mark, recording->marks);
    size_t count = TLM_COUNT(tlm_recorded_mark, recording->marks);
    while (count > 0 && marks[count - 1].frame >= recording->frames) count--;
    recording->marks.size = count * sizeof *marks;
}

static void settle(const tlm_loader *loader) {
    tlm_recording *recording = loader->recording;
    settle_track(&recording->inputs);
    settle_track(&recording->hashes);
    for (size_t group = 0; group < TLM_TRACK_GROUPS; group++)
        for (void *at = tlm_table_first(&recording->tracks[group]); at; at = tlm_table_next(at))
            settle_track(at);
    sort_by_time(&recording->paces, sizeof(tlm_pace));
    sort_by_time(&recording->marks, sizeof(tlm_recorded_mark));
    settle_ending(loader);
}

static void prepare(tlm_recording *recording, const telemetry_allocator *allocator) {
    recording->allocator = recording->bytes.allocator = allocator;
    recording->header_parser.allocator = allocator;
    recording->stream_positions.allocator = recording->known_names.allocator = allocator;
    for (size_t group = 0; group < TLM_TRACK_GROUPS; group++)
        recording->tracks[group].allocator = allocator;
    recording->from = TLM_FROM_SCRIPT;
    recording->exact_until = TLM_EXACT;
}

static void warn_of_skipped(const reading *read, const char *path,
                            const telemetry_warning_hook *hook) {
    const damage *found = &read->damage;
    if (found->lines == 1)
        tlm_warn(hook, TELEMETRY_INVALID, "%s:%" PRIu64 ": %s; the line is skipped", path,
                 found->first_line, found->first_problem);
    if (found->lines > 1)
        tlm_warn(hook, TELEMETRY_INVALID, "%s:%" PRIu64 ": %s; it and %" PRIu64 " more are skipped",
                 path, found->first_line, found->first_problem, found->lines - 1);
    if (read->second_header_line)
        tlm_warn(hook, TELEMETRY_INVALID,
                 "%s:%" PRIu64 ": another session starts here; only the first is replayed", path,
                 read->second_header_line);
}

static telemetry_status refuse(const telemetry_config *config, telemetry_status status,
                               const char *path, const char *cause) {
    tlm_warn(&config->warning, status, "%s: %s; nothing is replayed", path, cause);
    return status;
}

static bool is_gzipped(const char *path) {
    tlm_file file;
    char magic[2] = {0};
    size_t got;
    if (tlm_file_open(&file, path, TLM_OPEN_READ) == 0) tlm_file_read_at(&file, 0, magic, 2, &got);
    tlm_file_close(&file);
    return memcmp(magic, "\x1f\x8b", 2) == 0;
}

telemetry_status tlm_recording_load(tlm_recording *recording, const char *path,
                                    const telemetry_config *config, const tlm_table *types) {
    prepare(recording, &config->allocator);
    tlm_reader *reader;
    int error = tlm_reader_open(&reader, path, &config->allocator);
    if (error) return refuse(config, TELEMETRY_IO_ERROR, path, tlm_describe_error(error).text);
    reading read = {.loader = {recording, types, .scratch.allocator = &config->allocator,
                               .ceiling_frame = TLM_EXACT}};
    take_lines(&read, reader);
    tlm_reader_destroy(reader);
    tlm_text_free(&read.loader.scratch);

    if (read.loader.is_out_of_memory)
        return refuse(config, TELEMETRY_NO_MEMORY, path, tlm_describe_error(ENOMEM).text);
    if (*read.refusal) return refuse(config, TELEMETRY_INVALID, path, read.refusal);
    if (!read.has_records)
        return refuse(config, TELEMETRY_INVALID, path,
                      is_gzipped(path) ? "it is gzipped, so unpack it first"
                                       : "it holds no session");
    settle(&read.loader);
    warn_of_skipped(&read, path, &config->warning);
    return TELEMETRY_OK;
}

void tlm_recording_free(tlm_recording *recording) {
    for (size_t group = 0; group < TLM_TRACK_GROUPS; group++) {
        tlm_table *tracks = &recording->tracks[group];
        for (tlm_track *track = tlm_table_first(tracks); track; track = tlm_table_next(track))
            tlm_text_free(&track->cues);
        tlm_table_free(tracks);
    }
    tlm_text *texts[] = {&recording->header_text,  &recording->bytes,       &recording->inputs.cues,
                         &recording->reseeds.cues, &recording->hashes.cues, &recording->paces,
                         &recording->marks,        &recording->mark_text};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) tlm_text_free(texts[i]);
    tlm_table_free(&recording->stream_positions);
    tlm_table_free(&recording->known_names);
    tlm_json_parser_free(&recording->header_parser);
}
