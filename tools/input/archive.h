/// The files in a zip or a tar archive. Nothing is ever unpacked under an entry's name.
#ifndef TOOLS_INPUT_ARCHIVE_H
#define TOOLS_INPUT_ARCHIVE_H

#include "input/names.h"
#include "input/stream.h"

typedef enum input_packing {
    INPUT_STORED,
    INPUT_DEFLATED,
    INPUT_ENCRYPTED,
    INPUT_OTHER_METHOD,
} input_packing;

typedef struct input_entry {
    char *name;      ///< With forward slashes
    uint64_t offset; ///< Of its bytes
    uint64_t packed_bytes;
    uint64_t claimed_bytes; ///< What the archive says that it unpacks to, or 0
    uint32_t checksum;
    bool has_checksum;
    input_packing packing;
} input_entry;

typedef struct input_archive {
    tlm_file *file;
    uint64_t size;
    input_budget *budget;
    bool is_origin; ///< What is read from it earns budget

    input_entry *entries; ///< By name; only those whose names are worth a look
    size_t count;
    size_t capacity;
    bool is_incomplete; ///< Cut short or damaged, so that entries may be missing
} input_archive;

/// Fills in the entries of an archive whose first four fields are set.
void input_archive_list(input_archive *archive, input_format format);
void input_archive_free(input_archive *archive);

const input_entry *input_archive_find(const input_archive *archive, const char *name);
input_shelf input_archive_shelf(const input_archive *archive);

// For the two formats' listers.

/// Whether all `size` bytes could be read.
bool input_archive_read(const input_archive *archive, uint64_t offset, void *data, size_t size);
void input_archive_add(input_archive *archive, telemetry_span name, input_entry entry);
void input_list_zip(input_archive *archive);
void input_list_tar(input_archive *archive);

#endif
