#include "journal/replay/recording.h"

#include "base/warning.h"
#include "journal/replay/loader.h"
#include "platform/process.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

enum { STREAMED_FROM_BYTES = 1 << 18, SORTED_TOGETHER = 256 };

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

void tlm_note_inexact(tlm_recording *recording, uint64_t frame, const char *cause) {
    if (frame >= recording->exact_until) return;
    recording->exact_until = frame;
    recording->inexact_cause = cause;
}

static void note_damage(reading *read, const tlm_line *line, const char *problem) {
    // A cut last line is how a killed game's journal ends: it is shorter, and no less exact.
    if (!line->is_cut)
        tlm_note_inexact(read->loader.recording, read->place.frame, "a line could not be used");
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
    read->loader.line = line->number;
    const char *problem = tlm_survey_record(&read->loader, &record);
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

// The feeds.

static void close_feed(tlm_feed *feed) {
    tlm_reader_destroy(feed->reader);
    feed->reader = NULL;
}

/// Reads on until the feed has reached `frame` and its track holds `end` cues.
static void read_feed(tlm_recording *recording, tlm_feed_kind kind, uint64_t frame, size_t end) {
    tlm_feed *feed = &recording->feeds[kind];
    tlm_loader loader = {recording, .is_past_start = feed->is_past_start,
                         .scratch.allocator = recording->allocator};
    while (feed->reader && (feed->reached < frame || tlm_track_end(&feed->track) < end)) {
        tlm_line line;
        tlm_read_result result = tlm_reader_next(feed->reader, &line);
        if (result == TLM_READ_DAMAGED) continue;
        if (result == TLM_READ_LINE) feed->line = line.number;
        if (result == TLM_READ_LINE && line.number <= feed->last_line) {
            tlm_journal_record record = tlm_read_journal_record(&feed->place, line.value);
            tlm_feed_record(&loader, kind, &record);
            if (!loader.is_out_of_memory) continue;
        }
        if (feed->line < feed->last_line || loader.is_out_of_memory)
            tlm_note_inexact(recording, feed->reached, "the journal could not be read on");
        close_feed(feed);
    }
    feed->is_past_start = loader.is_past_start;
    tlm_text_free(&loader.scratch);
}

static void for_input_tracks(tlm_recording *recording, void (*visit)(tlm_track *)) {
    visit(&recording->feeds[TLM_FEED_INPUTS].track);
    for (size_t group = TLM_CHANNELS; group <= TLM_LOADS; group++)
        for (void *at = tlm_table_first(&recording->tracks[group]); at; at = tlm_table_next(at))
            visit(at);
}

void tlm_recording_feed_inputs(tlm_recording *recording, uint64_t frame) {
    tlm_feed *feed = &recording->feeds[TLM_FEED_INPUTS];
    if (!feed->reader || feed->reached > frame + feed->lag) return;
    for_input_tracks(recording, tlm_track_drop_taken);
    // Twice as far as need be, so that a file that is far out of order is seldom sorted.
    read_feed(recording, TLM_FEED_INPUTS, frame + 2 * feed->lag + 1, 0);
    if (feed->lag > 0) for_input_tracks(recording, tlm_track_sort);
}

tlm_cue *tlm_recording_cue(tlm_recording *recording, tlm_feed_kind kind, size_t index) {
    tlm_feed *feed = &recording->feeds[kind];
    tlm_track *track = &feed->track;
    while (feed->reader && index >= track->settled) {
        tlm_track_drop_taken(track);
        size_t more = feed->lag > 0 ? SORTED_TOGETHER : 1;
        read_feed(recording, kind, feed->reached + feed->lag, tlm_track_end(track) + more);
        tlm_track_sort(track);
        for (const tlm_cue *cue;
             (cue = tlm_cue_at(track, track->settled)) && cue->frame + feed->lag <= feed->reached;)
            track->settled++;
    }
    return tlm_cue_at(track, index);
}

/// All at once, since the game may change its folder, or somebody may remove the file.
static int open_feeds(tlm_recording *recording, const char *path, uint64_t archived_bytes) {
    if (!tlm_archive_open(&recording->archive, archived_bytes, recording->allocator)) return ENOMEM;
    for (tlm_feed *feed = recording->feeds; feed < recording->feeds + TLM_FEEDS; feed++) {
        feed->reached = 0;
        int error =
            feed->last_line ? tlm_reader_open(&feed->reader, path, recording->allocator) : 0;
        if (error) return error;
    }
    tlm_recording_feed_inputs(recording, 0);
    return 0;
}

// The survey's end.

static void settle_ending(const tlm_loader *loader) {
    tlm_recording *recording = loader->recording;
    bool is_script = recording->from == TLM_FROM_SCRIPT;
    if (!loader->has_end || (is_script && recording->frames < loader->active_frames)) {
        bool ends_idle = loader->paced_frames >= loader->active_frames;
        recording->frames = ends_idle ? loader->paced_frames : loader->active_frames;
        recording->open_frame = recording->frames - !ends_idle;
        recording->ends_openly = true;
    }
    recording->mark_count = loader->marks;
    if (recording->ceiling_frame == TLM_EXACT) {
        if (!is_script && loader->paced_frames < recording->open_frame)
            tlm_note_inexact(recording, loader->paced_frames, "frame times are missing");
        return;
    }
    recording->frames = recording->open_frame = recording->ceiling_frame;
    recording->ends_openly = true;
    if (recording->feeds[TLM_FEED_MARKS].reached >= recording->frames)
        recording->mark_count -= loader->latest_marks;
}

static void settle_recording(const tlm_loader *loader) {
    tlm_recording *recording = loader->recording;
    for (size_t kind = 0; kind < TLM_FEEDS; kind++) tlm_track_sort(&recording->feeds[kind].track);
    for (size_t group = 0; group < TLM_TRACK_GROUPS; group++)
        for (void *at = tlm_table_first(&recording->tracks[group]); at; at = tlm_table_next(at))
            tlm_track_sort(at);
    settle_ending(loader);
}

static void prepare(tlm_recording *recording, const telemetry_allocator *allocator) {
    recording->allocator = recording->gates.allocator = allocator;
    recording->header_parser.allocator = allocator;
    recording->stream_positions.allocator = recording->known_names.allocator = allocator;
    for (size_t group = 0; group < TLM_TRACK_GROUPS; group++)
        recording->tracks[group].allocator = allocator;
    recording->from = TLM_FROM_SCRIPT;
    recording->exact_until = recording->ceiling_frame = TLM_EXACT;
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

static telemetry_status refuse_recording(const telemetry_config *config, telemetry_status status,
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

telemetry_status tlm_recording_open(tlm_recording *recording, const char *path,
                                    const telemetry_config *config, const tlm_table *types) {
    prepare(recording, &config->allocator);
    recording->types = types;
    tlm_path_info info;
    recording->is_streamed =
        tlm_path_stat(path, &info) == 0 && info.is_regular && info.size >= STREAMED_FROM_BYTES;
    tlm_reader *reader;
    int error = tlm_reader_open(&reader, path, &config->allocator);
    if (error)
        return refuse_recording(config, TELEMETRY_IO_ERROR, path, tlm_describe_error(error).text);
    reading read = {.loader = {recording, .only_measures = recording->is_streamed,
                               .scratch.allocator = &config->allocator}};
    take_lines(&read, reader);
    tlm_reader_destroy(reader);
    tlm_text_free(&read.loader.scratch);

    if (read.loader.is_out_of_memory)
        return refuse_recording(config, TELEMETRY_NO_MEMORY, path, tlm_describe_error(ENOMEM).text);
    if (*read.refusal) return refuse_recording(config, TELEMETRY_INVALID, path, read.refusal);
    if (!read.has_records)
        return refuse_recording(config, TELEMETRY_INVALID, path,
                                is_gzipped(path) ? "it is gzipped, so unpack it first"
                                                 : "it holds no session");
    settle_recording(&read.loader);
    error = recording->is_streamed ? open_feeds(recording, path, read.loader.archived_bytes) : 0;
    if (error)
        return refuse_recording(config, TELEMETRY_IO_ERROR, path, tlm_describe_error(error).text);
    warn_of_skipped(&read, path, &config->warning);
    return TELEMETRY_OK;
}

void tlm_recording_free(tlm_recording *recording) {
    for (size_t group = 0; group < TLM_TRACK_GROUPS; group++) {
        tlm_table *tracks = &recording->tracks[group];
        for (tlm_track *track = tlm_table_first(tracks); track; track = tlm_table_next(track))
            tlm_track_free(track);
        tlm_table_free(tracks);
    }
    for (tlm_feed *feed = recording->feeds; feed < recording->feeds + TLM_FEEDS; feed++) {
        close_feed(feed);
        tlm_track_free(&feed->track);
    }
    for (tlm_gate *gate = tlm_table_first(&recording->gates); gate; gate = tlm_table_next(gate)) {
        tlm_text_free(&gate->bytes);
        tlm_text_free(&gate->codes);
    }
    tlm_table_free(&recording->gates);
    tlm_text_free(&recording->numbered_gates);
    tlm_track_free(&recording->reseeds);
    tlm_archive_close(&recording->archive, recording->allocator);
    tlm_text_free(&recording->header_text);
    tlm_table_free(&recording->stream_positions);
    tlm_table_free(&recording->known_names);
    tlm_json_parser_free(&recording->header_parser);
}
