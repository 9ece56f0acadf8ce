#include "journal/recording/journal_file.h"

#include "base/encode.h"
#include "platform/clock.h"
#include "platform/cpu.h"
#include "platform/process.h"
#include "platform/thread.h"
#include "subsystem/subsystem.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

enum { MAX_NAME_ATTEMPTS = 10000, PIECE_BYTES = 16384 };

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

int tlm_journal_file_open(tlm_journal_file *file, telemetry *t, const char *path,
                          const char *application, char tried[TLM_PATH_SIZE]) {
    const telemetry_config *config = telemetry_get_config(t);
    int error = choose_path(config, path, application, tried);
    if (!error) error = make_folder_of(tried);
    if (error) return error;

    file->config = config;
    tlm_queue_options options = {.path = tried,
                                 .kind = TLM_SPOOL_JOURNAL,
                                 .config = config,
                                 .hooks = tlm_hooks_for_queue(t, TLM_SPOOL_JOURNAL)};
    char numbered[TLM_PATH_SIZE];
    for (int number = 2; number <= MAX_NAME_ATTEMPTS; number++) {
        error = tlm_queue_open(&options, &file->queue);
        if (error != EEXIST) break;
        if (!number_path(tried, number, numbered)) return ENAMETOOLONG;
        options.path = numbered;
    }
    // Whoever named the file will look for it there, and would find the earlier session.
    if (!error && options.path == numbered && path && strcmp(path, tried) == 0)
        tlm_warn(&config->warning, TELEMETRY_OK, "%s is taken; the journal is %s", path, numbered);
    return error;
}

static bool count(tlm_journal_file *file, bool was_added) {
    if (was_added) tlm_fetch_add(&file->records, 1);
    return was_added;
}

static bool add_text(tlm_journal_file *file, telemetry_span text, unsigned flags, bool may_wait) {
    for (;;) {
        telemetry_status status = tlm_queue_add_text(file->queue, text, flags);
        if (status == TELEMETRY_OK) return true;
        if (status == TELEMETRY_REJECTED) {
            tlm_sleep_ms(1);
        } else if (!may_wait ||
                   tlm_queue_flush(file->queue, file->config->shutdown_ms) != TELEMETRY_OK) {
            return false;
        }
    }
}

TLM_RARE static bool add_in_pieces(tlm_journal_file *file, telemetry_span line) {
    while (!tlm_queue_begin_long_line(file->queue)) tlm_sleep_ms(1);
    size_t done = 0;
    while (done < line.size) {
        size_t size = line.size - done < PIECE_BYTES ? line.size - done : PIECE_BYTES;
        if (!add_text(file, (telemetry_span){line.data + done, size}, TLM_ADD_IN_LONG_LINE, true))
            break;
        done += size;
    }
    // A line that was given up half way must not take the next one with it.
    if (done > 0 && done < line.size) {
        add_text(file, (telemetry_span){"\n", 1}, TLM_ADD_IN_LONG_LINE | TLM_ADD_ESSENTIAL, false);
    }
    tlm_queue_end_long_line(file->queue);
    return done == line.size;
}

bool tlm_journal_file_add_line(tlm_journal_file *file, telemetry_span line, tlm_urgency urgency) {
    if (urgency == TLM_DYING) {
        return add_text(file, line, TLM_ADD_IN_LONG_LINE | TLM_ADD_ESSENTIAL, false);
    }
    if (tlm_journal_file_is_large(file, line.size)) return count(file, add_in_pieces(file, line));
    unsigned flags = urgency == TLM_ESSENTIAL ? TLM_ADD_ESSENTIAL : 0;
    return count(file, add_text(file, line, flags, urgency == TLM_PATIENT));
}

bool tlm_journal_file_add_input(tlm_journal_file *file, telemetry_span stored) {
    telemetry_status status;
    while ((status = tlm_queue_add_input(file->queue, stored)) == TELEMETRY_REJECTED)
        tlm_sleep_ms(1);
    return count(file, status == TELEMETRY_OK);
}

uint64_t tlm_journal_file_records(const tlm_journal_file *file) {
    return tlm_load_relaxed(&file->records) + tlm_load_relaxed(&file->game_thread_marks);
}

uint64_t tlm_journal_file_bytes(const tlm_journal_file *file) {
    return tlm_queue_file_bytes(file->queue) + tlm_queue_ring_bytes(file->queue);
}
