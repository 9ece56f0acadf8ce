/// A stream of bytes, whatever holds them: a file, a pipe, memory, an archive.
#ifndef TLM_READER_SOURCE_H
#define TLM_READER_SOURCE_H

#include "platform/file.h"

#include <telemetry/base.h>

/// `read` returns 0 or an errno value, and sets `*got` to 0 only at the end.
/// EAGAIN says that there is nothing yet.
typedef struct tlm_source {
    int (*read)(void *self, void *data, size_t capacity, size_t *got);
    void *self;
} tlm_source;

/// Both borrow their argument. Reading takes bytes off the front of `bytes`.
tlm_source tlm_file_source(tlm_file *file);
tlm_source tlm_memory_source(telemetry_span *bytes);

#endif
