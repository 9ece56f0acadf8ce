/// Where a journal's records go: a new private file, through a queue that survives a kill.
#ifndef TLM_JOURNAL_RECORDING_JOURNAL_FILE_H
#define TLM_JOURNAL_RECORDING_JOURNAL_FILE_H

#include "platform/atomic.h"
#include "queue/queue.h"
#include "spool/journal_lines.h"

typedef struct tlm_journal_file {
    tlm_queue *queue;
    const telemetry_config *config;
    tlm_atomic_u64 records;
    tlm_atomic_u64 game_thread_marks; ///< Not among `records`: one thread counts more cheaply
} tlm_journal_file;

/// What a record does when the ring is full.
typedef enum tlm_urgency {
    TLM_ORDINARY,  ///< It is lost
    TLM_ESSENTIAL, ///< It uses the reserve
    TLM_PATIENT,   ///< It waits: it is part of something that no ring would hold
    TLM_DYING,     ///< It uses the reserve and waits for nobody, so it is safe in a signal handler
} tlm_urgency;

/// Where journals go when no path is given. Returns 0 or an errno value.
int tlm_journal_folder(const char *application, char folder[TLM_PATH_SIZE]);

/// `path` may be NULL or a folder, for a dated name. Returns 0 or an errno value, and `tried` is
/// then the path that failed.
int tlm_journal_file_open(tlm_journal_file *file, telemetry *t, const char *path,
                          const char *application, char tried[TLM_PATH_SIZE]);

/// Whether so many bytes would crowd the ring, and must wait for it to drain.
static inline bool tlm_journal_file_is_large(const tlm_journal_file *file, size_t size) {
    return size > file->config->ring_bytes / 4 && size > TLM_MAX_RECORD_BYTES;
}

/// Each returns false when the record is lost. Any thread. While a large line is on its way in,
/// marks are lost and the others wait.
bool tlm_journal_file_add_line(tlm_journal_file *file, telemetry_span line, tlm_urgency urgency);
bool tlm_journal_file_add_input(tlm_journal_file *file, telemetry_span stored);

uint64_t tlm_journal_file_records(const tlm_journal_file *file);

/// Close to what the file will weigh once the ring has drained.
uint64_t tlm_journal_file_bytes(const tlm_journal_file *file);

#endif
