/// The making and the removing of a queue's file and its spool.
#ifndef TLM_QUEUE_FILES_H
#define TLM_QUEUE_FILES_H

#include "queue/spool.h"

typedef struct tlm_files {
    tlm_file file;
    tlm_file spool; ///< Locked for as long as the queue lives
    tlm_spool_header *header;
    size_t spool_size;
    int mapping_error; ///< Unless 0, the spool is empty and `header` is in plain memory
    char folder[TLM_PATH_SIZE];
    char path[TLM_PATH_SIZE];
    char spool_path[TLM_PATH_SIZE];
} tlm_files;

/// `files` starts as zeros. Returns 0 or an errno value, and leaves nothing behind on failure.
int tlm_files_create(tlm_files *files, const char *path, tlm_spool_kind kind, uint64_t ring_bytes);

void tlm_files_checkpoint(tlm_files *files, tlm_checkpoint checkpoint);

/// Removes the spool when the file has everything, and then the file if it has nothing.
void tlm_files_close(tlm_files *files, bool is_drained);

#endif
