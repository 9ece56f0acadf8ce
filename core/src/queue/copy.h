/// A spool's file, read into pages of its own.
#ifndef TLM_QUEUE_COPY_H
#define TLM_QUEUE_COPY_H

#include "queue/remains.h"

typedef struct tlm_spool_copy {
    char *bytes;
    size_t size, capacity;
} tlm_spool_copy;

/// TLM_SPOOL_OK for an `error` of 0; otherwise it goes into the report.
tlm_spool_result tlm_spool_result_of(int error, tlm_spool_report *report);

/// Opens a regular file, and nothing that could block.
tlm_spool_result tlm_spool_open(tlm_file *spool, const char *path, tlm_open_mode mode,
                                tlm_spool_report *report);

/// Reads and checks the header, which a running game may be changing.
tlm_spool_result tlm_spool_read_header(tlm_file *spool, tlm_spool_header *header,
                                       tlm_spool_report *report);

/// `copy` starts as zeros, and is freed also after a failure. Returns 0 or an errno value.
int tlm_spool_copy_read(tlm_spool_copy *copy, tlm_file *spool, const tlm_spool_header *header);
void tlm_spool_copy_free(tlm_spool_copy *copy);

#endif
