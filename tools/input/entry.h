/// The unpacked bytes of one entry of an archive, held against its checksum.
#ifndef TOOLS_INPUT_ENTRY_H
#define TOOLS_INPUT_ENTRY_H

#include "input/archive.h"

/// It stays where it is until it is closed.
typedef struct input_entry_reader {
    const input_archive *archive;
    const input_entry *entry;
    uint64_t read_bytes;
    input_inflater *inflater;
    uint32_t checksum;
} input_entry_reader;

/// Why an entry will not be read, or NULL.
const char *input_entry_refusal(const input_entry *entry);

tlm_source input_entry_open(input_entry_reader *reader, const input_archive *archive,
                            const input_entry *entry);
void input_entry_close(input_entry_reader *reader);

#endif
