/// A recorder's life: its file, the way every record leaves, its ceiling and its end.
#include "journal/recording/recorder.h"

#include "base/allocator.h"
#include "base/bytes.h"
#include "base/encode.h"
#include "base/escape.h"
#include "base/number.h"
#include "platform/clock.h"
#include "platform/process.h"
#include "subsystem/subsystem.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

enum {
    MAX_NAME_ATTEMPTS = 10000,
    PIECE_BYTES = 16384,
    CHUNK_BYTES = 3 * 4096,
    MAX_REASON_BYTES = 128
};

_Static_assert(TLM_VALUES_LINE_SIZE <= TLM_FRAMES_LINE_SIZE, "one buffer serves both blocks");
_Static_assert(TLM_FRAMES_LINE_SIZE <= TLM_CRASH_BUFFER_BYTES, "a crash writes the block");

static int dated_path(const telemetry_config *config, const char *folder,
                      char path[TLM_PATH_SIZE]) {
    char stamp[TLM_FILE_STAMP_LENGTH + 1], name[64];
    *tlm_put_file_stamp(stamp, tlm_config_wall_ns(config) / TLM_NS_PER_MS) = '\0';
    snprintf(name, sizeof name, "journal_%s_%" PRIu32 ".jsonl", stamp, tlm_process_id());
    return tlm_path_join(folder, name, path);
}

int tlm_journal_folder(const char *application, char folder[TLM_PATH_SIZE]) {
    char own[TLM_PATH_SIZE];
    int error = tlm_user_data_folder(folder);
    if (!error) error = tlm_path_join(folder, application, own);
    return error ? error : tlm_path_join(own, "journals", folder);
}

static int default_path(const telemetry_config *config, const char *application,
                        char path[TLM_PATH_SIZE]) {
    char folder[TLM_PATH_SIZE];
    int error = tlm_journal_folder(application, folder);
    return error ? error : dated_path(config, folder, path);
}

static int choose_path(const telemetry_config *config, const char *asked, const char *application,
                       char path[TLM_PATH_SIZE]) {
    snprintf(path, TLM_PATH_SIZE, "%s", asked ? asked : "the application-data folder");
    if (!asked) return default_path(config, application, path);
    if (strlen(asked) >= TLM_PATH_SIZE) return ENAMETOOLONG;
    tlm_path_info info;
    bool exists = tlm_path_stat(asked, &info) == 0;
    if (!*tlm_path_name(asked) || (exists && info.is_folder))
        return dated_path(config, asked, path);
    // A device or a pipe cannot have a spool, and nobody wants a numbered file beside one.
    return exists && !info.is_regular ? ESPIPE : 0;
}

static int make_folder_of(const char *path) {
    char folder[TLM_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s", (int)(tlm_path_name(path) - path), path);
    return *folder ? tlm_folder_make(folder) : 0;
}

/// `run.jsonl` becomes `run-2.jsonl`.
static bool number_path(const char *path, int number, char numbered[TLM_PATH_SIZE]) {
    const char *extension = strrchr(tlm_path_name(path), '.');
    if (!extension) extension = path + strlen(path);
    int stem = (int)(extension - path);
    return snprintf(numbered, TLM_PATH_SIZE, "%.*s-%d%s", stem, path, number, extension) <
           TLM_PATH_SIZE;
}

/// Returns 0 or an errno value, and `tried` is then the path that failed.
static int open_journal_file(tlm_recorder *recorder, telemetry *t, const char *path,
                             const char *application, char tried[TLM_PATH_SIZE]) {
    const telemetry_config *config = telemetry_get_config(t);
    int error = choose_path(config, path, application, tried);
    if (!error) error = make_folder_of(tried);
    if (error) return error;

    tlm_queue_options options = {.path = tried,
                                 .kind = TLM_SPOOL_JOURNAL,
                                 .config = config,
                                 .hooks = tlm_hooks_for_queue(t, TLM_SPOOL_JOURNAL)};
    char numbered[TLM_PATH_SIZE];
    for (int number = 2; number <= MAX_NAME_ATTEMPTS; number++) {
        error = tlm_queue_open(&options, &recorder->queue);
        if (error != EEXIST) break;
        if (!number_path(tried, number, numbered)) return ENAMETOOLONG;
        options.path = numbered;
    }
    // Whoever named the file will look for it there, and would find the earlier session.
    if (!error && options.path == numbered && path && strcmp(path, tried) == 0)
        tlm_warn(&config->warning, TELEMETRY_OK, "%s is taken; the journal is %s", path, numbered);
    return error;
}

static telemetry_status refuse_to_open(const telemetry_config *config, const char *path,
                                       int error) {
    telemetry_status status = tlm_status_of_error(error);
    tlm_warn(&config->warning, status, "%s: %s; no journal is recorded", path,
             error == ESPIPE ? "not a file or a folder" : tlm_describe_error(error).text);
    return status;
}

telemetry_status tlm_recorder_open(telemetry *t, const telemetry_journal_config *options,
                                   const char *path, tlm_journal_start from,
                                   tlm_recorder **opened) {
    const telemetry_config *config = telemetry_get_config(t);
    const telemetry_allocator *allocator = &config->allocator;
    tlm_recorder *recorder = tlm_allocate_zeroed(allocator, sizeof *recorder);
    if (!recorder) return refuse_to_open(config, "journal", ENOMEM);
    char tried[TLM_PATH_SIZE];
    int error = open_journal_file(recorder, t, path, options->application, tried);
    if (error) {
        tlm_release(allocator, recorder);
        return refuse_to_open(config, tried, error);
    }
    recorder->config = config;
    recorder->options = *options;
    recorder->from = from;
    recorder->started_ns = tlm_config_steady_ns(config) / TLM_NS_PER_MS * TLM_NS_PER_MS;
    tlm_store_relaxed(&recorder->game_thread, tlm_thread_self());
    tlm_store_relaxed(&recorder->lost_frame, TLM_NOT_LOST);
    recorder->block = tlm_queue_scratch(recorder->queue);
    recorder->channel_passes.allocator = recorder->load_passes.allocator = allocator;
    recorder->values = (void *)((char *)recorder->block + TLM_VALUES_OFFSET);
    recorder->line.allocator = recorder->gates.allocator = allocator;
    recorder->repeats.seen.allocator = recorder->repeats.key.allocator = allocator;
    tlm_mutex_init(&recorder->repeats.mutex);
    *opened = recorder;
    return TELEMETRY_OK;
}

// The way into the ring

static bool add_text(tlm_recorder *recorder, telemetry_span text, unsigned flags, bool may_wait) {
    for (;;) {
        telemetry_status status = tlm_queue_add_text(recorder->queue, text, flags);
        if (status == TELEMETRY_OK) return true;
        if (status == TELEMETRY_REJECTED) {
            tlm_sleep_ms(1);
        } else if (!may_wait || tlm_queue_flush(recorder->queue, recorder->config->shutdown_ms) !=
                                    TELEMETRY_OK) {
            return false;
        }
    }
}

TLM_RARE static bool add_in_pieces(tlm_recorder *recorder, telemetry_span line) {
    while (!tlm_queue_begin_long_line(recorder->queue)) tlm_sleep_ms(1);
    size_t done = 0;
    while (done < line.size) {
        size_t size = line.size - done < PIECE_BYTES ? line.size - done : PIECE_BYTES;
        if (!add_text(recorder, (telemetry_span){line.data + done, size}, TLM_ADD_IN_LONG_LINE,
                      true))
            break;
        done += size;
    }
    // A line that was given up half way must not take the next one with it.
    if (done > 0 && done < line.size) {
        add_text(recorder, (telemetry_span){"\n", 1}, TLM_ADD_IN_LONG_LINE | TLM_ADD_ESSENTIAL,
                 false);
    }
    tlm_queue_end_long_line(recorder->queue);
    return done == line.size;
}

/// Whether so many bytes would crowd the ring, and must wait for it to drain.
static bool crowds_ring(const tlm_recorder *recorder, size_t size) {
    return size > recorder->config->ring_bytes / 4 && size > TLM_MAX_RECORD_BYTES;
}

/// Returns false when the record is lost. Any thread. While a large line is on its way in, marks
/// are lost and the others wait.
static bool add_line(tlm_recorder *recorder, telemetry_span line, tlm_urgency urgency) {
    if (urgency == TLM_DYING)
        return add_text(recorder, line, TLM_ADD_IN_LONG_LINE | TLM_ADD_ESSENTIAL, false);
    unsigned flags = urgency == TLM_ESSENTIAL ? TLM_ADD_ESSENTIAL : 0;
    bool was_added = crowds_ring(recorder, line.size)
                         ? add_in_pieces(recorder, line)
                         : add_text(recorder, line, flags, urgency == TLM_PATIENT);
    if (was_added) tlm_fetch_add(&recorder->records, 1);
    return was_added;
}

uint64_t tlm_recorder_records(const tlm_recorder *recorder) {
    return tlm_load_relaxed(&recorder->records) + tlm_load_relaxed(&recorder->game_thread_marks);
}

uint64_t tlm_recorder_bytes(const tlm_recorder *recorder) {
    return tlm_queue_file_bytes(recorder->queue) + tlm_queue_ring_bytes(recorder->queue);
}

// Records

uint64_t tlm_recorder_now_ns(const tlm_recorder *recorder) {
    return tlm_config_steady_ns(recorder->config) - recorder->started_ns;
}

char *tlm_put_stamp_now(char *out, const tlm_recorder *recorder, const char *kind) {
    return tlm_put_stamp(out, kind, tlm_recorder_now_ns(recorder), tlm_recorder_frame(recorder));
}

static bool write_truncated(tlm_recorder *recorder, uint64_t frame, const char *reason,
                            tlm_urgency urgency) {
    char line[2 * TLM_STAMP_SIZE];
    char *end = tlm_put_stamp(line, "truncated", tlm_recorder_now_ns(recorder), frame);
    end = tlm_put_uint(TLM_PUT(end, ",\"bytes\":"), tlm_recorder_bytes(recorder));
    end = tlm_put_json_string(TLM_PUT(end, ",\"reason\":"), reason, strlen(reason));
    end = TLM_PUT(end, "}\n");
    telemetry_span text = {line, (size_t)(end - line)};
    return add_line(recorder, text, urgency);
}

/// The note may find no room either, so every later loss and the ending try again.
static void note_lost_record(tlm_recorder *recorder, tlm_urgency urgency) {
    uint64_t frame = tlm_load(&recorder->lost_frame);
    if (frame == TLM_NOT_LOST || tlm_exchange(&recorder->has_noted_loss, true)) return;
    if (!write_truncated(recorder, frame, "dropped", urgency))
        tlm_store(&recorder->has_noted_loss, false);
}

void tlm_record_loss(tlm_recorder *recorder) {
    uint64_t none = TLM_NOT_LOST;
    bool is_first =
        tlm_compare_exchange(&recorder->lost_frame, &none, tlm_recorder_frame(recorder));
    if (!tlm_queue_is_in_long_line(recorder->queue)) note_lost_record(recorder, TLM_ESSENTIAL);
    if (!is_first) return;
    tlm_warn(
        &recorder->config->warning, TELEMETRY_RING_FULL,
        "%s: a record was too large or found no room or memory, so a replay will not be exact from "
        "here; raise ring_bytes if the disk is slow",
        tlm_queue_path(recorder->queue));
}

bool tlm_offer_line(tlm_recorder *recorder, const char *line, const char *end,
                    tlm_urgency urgency) {
    if (tlm_recorder_has_crashed(recorder) && urgency != TLM_DYING) return true;
    telemetry_span text = {line, (size_t)(end - line)};
    bool is_readable = text.size <= TLM_JSON_MAX_BYTES;
    bool was_added = is_readable && add_line(recorder, text, urgency);
    if (urgency == TLM_DYING) return true;
    // Marks that were lost behind a large line could not be noted until now.
    if (crowds_ring(recorder, text.size)) note_lost_record(recorder, TLM_ESSENTIAL);
    return was_added;
}

void tlm_record_line(tlm_recorder *recorder, const char *line, const char *end,
                     tlm_urgency urgency) {
    if (!tlm_offer_line(recorder, line, end, urgency)) tlm_record_loss(recorder);
}

tlm_text *tlm_begin_record(tlm_recorder *recorder, const char *kind) {
    tlm_text *line = &recorder->line;
    tlm_text_clear(line);
    char *room = tlm_text_room(line, TLM_STAMP_SIZE);
    if (room) tlm_text_end_at(line, tlm_put_stamp_now(room, recorder, kind));
    return line;
}

void tlm_finish_record(tlm_recorder *recorder, tlm_text *text, tlm_urgency urgency) {
    tlm_text_add(text, "}\n", 2);
    if (text->failed) {
        tlm_record_loss(recorder);
    } else {
        tlm_record_line(recorder, text->data, text->data + text->size, urgency);
    }
}

void tlm_finish_record_with_bytes(tlm_recorder *recorder, telemetry_span bytes) {
    tlm_text *line = &recorder->line;
    tlm_text_add_string(line, ",\"bytes\":\"");
    size_t head_size = line->size;
    bool is_large = crowds_ring(recorder, bytes.size);
    do {
        size_t size = bytes.size < CHUNK_BYTES ? bytes.size : CHUNK_BYTES;
        line->size = head_size;
        char *room = tlm_text_room(line, TLM_BASE64_SIZE(size));
        if (room) tlm_text_end_at(line, tlm_put_base64(room, bytes.data, size));
        bytes = (telemetry_span){bytes.data + size, bytes.size - size};
        tlm_text_add_string(line, bytes.size > 0 ? "\",\"more\":true" : "\"");
        // After a loss the disk is not keeping up, and waiting for each chunk would stop the game.
        bool may_wait = is_large && tlm_load(&recorder->lost_frame) == TLM_NOT_LOST;
        tlm_finish_record(recorder, line, may_wait ? TLM_PATIENT : TLM_ORDINARY);
    } while (bytes.size > 0);
}

void tlm_check_ceiling(tlm_recorder *recorder, uint64_t more_bytes) {
    if (!tlm_recorder_has_room(recorder)) return;
    if (tlm_recorder_bytes(recorder) + more_bytes < recorder->options.max_bytes) return;
    char buffer[TLM_FRAMES_LINE_SIZE];
    tlm_record_last_values(recorder, buffer, TLM_ESSENTIAL);
    tlm_record_last_frames(recorder, buffer, TLM_ESSENTIAL);
    tlm_record_repeats(recorder, TLM_ORDINARY);
    tlm_store(&recorder->is_at_ceiling, true);
    if (!write_truncated(recorder, tlm_recorder_frame(recorder), "ceiling", TLM_ESSENTIAL))
        tlm_record_loss(recorder);
}

// The ending

static void write_ending(tlm_recorder *recorder, const char *reason, tlm_urgency urgency) {
    tlm_record_repeats(recorder, urgency);
    tlm_record_last_values(recorder, recorder->crash_buffer, urgency);
    tlm_record_last_frames(recorder, recorder->crash_buffer, urgency);
    note_lost_record(recorder, urgency);

    size_t reason_size = tlm_span_within(tlm_span_of(reason), MAX_REASON_BYTES).size;
    char *end = tlm_put_stamp_now(recorder->crash_buffer, recorder, "end");
    end = tlm_put_uint(TLM_PUT(end, ",\"frames\":"), tlm_recorder_frame(recorder));
    end = tlm_put_json_string(TLM_PUT(end, ",\"reason\":"), reason, reason_size);
    if (tlm_load(&recorder->is_in_frame)) end = TLM_PUT(end, ",\"mid_frame\":true");
    tlm_record_line(recorder, recorder->crash_buffer, TLM_PUT(end, "}\n"), urgency);
}

void tlm_record_crash(tlm_recorder *recorder, const tlm_fault *fault, uint32_t timeout_ms) {
    // First, because the other threads run on, and their frames must not come between our records.
    if (tlm_exchange(&recorder->has_crashed, true)) return;
    tlm_record_fault(recorder, fault);
    write_ending(recorder, "exception", TLM_DYING);
    // No later launch recovers a journal's spool, so an empty one would stay for ever.
    tlm_queue *queue = recorder->queue;
    if (tlm_queue_flush(queue, timeout_ms) != TELEMETRY_OK) return;
    tlm_spool_mark_erased(tlm_queue_spool_path(queue)); // Or its thread would warn of this
    tlm_path_remove(tlm_queue_spool_path(queue));
}

void tlm_record_exit(tlm_recorder *recorder, uint32_t timeout_ms) {
    if (tlm_exchange(&recorder->has_crashed, true)) return;
    write_ending(recorder, tlm_load(&recorder->has_failed) ? "exception" : "quit", TLM_DYING);
    tlm_queue_close_at_exit(recorder->queue, timeout_ms);
}

void tlm_recorder_close(tlm_recorder *recorder, const char *reason, uint32_t timeout_ms) {
    write_ending(recorder, tlm_load(&recorder->has_failed) ? "exception" : reason, TLM_ESSENTIAL);
    tlm_queue_close(recorder->queue, timeout_ms);
    tlm_forget_repeats(&recorder->repeats);
    tlm_text_free(&recorder->repeats.key);
    tlm_mutex_destroy(&recorder->repeats.mutex);
    tlm_table_free(&recorder->channel_passes);
    tlm_table_free(&recorder->load_passes);
    tlm_forget_gates(recorder);
    tlm_text_free(&recorder->line);
    tlm_release(&recorder->config->allocator, recorder);
}
