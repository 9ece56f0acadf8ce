#include "input/entry.h"

#include "input/failure.h"

#include <zlib.h>

#define MAX_STEP_BYTES ((size_t)1 << 20)

const char *input_entry_refusal(const input_entry *entry) {
    if (entry->packing == INPUT_ENCRYPTED) return "it needs a password; unpack the archive first";
    if (entry->packing == INPUT_OTHER_METHOD)
        return "it is packed by another method than deflate; unpack the archive first";
    if (input_kind_of_name(entry->name) != INPUT_NAME_SPOOL &&
        input_is_bomb(entry->packed_bytes, entry->claimed_bytes))
        return "it would unpack past the limit of 200 times its size, like a zip bomb";
    return NULL;
}

static int read_packed(void *self, void *data, size_t capacity, size_t *got) {
    input_entry_reader *reader = self;
    const input_archive *archive = reader->archive;
    uint64_t left = reader->entry->packed_bytes - reader->read_bytes;
    uint64_t offset = reader->entry->offset + reader->read_bytes;
    *got = 0;
    if (left == 0) return 0;
    if (offset >= archive->size) return INPUT_CUT_SHORT;

    int error = tlm_file_read_at(archive->file, offset, data,
                                 left < capacity ? (size_t)left : capacity, got);
    if (error) return error;
    reader->read_bytes += *got;
    if (archive->is_origin) archive->budget->read_bytes += *got;
    // Charged here too, since entries that overlap can multiply bytes with no deflate at all.
    if (!input_budget_spend(archive->budget, *got)) return INPUT_BOMB;
    return *got ? 0 : INPUT_CUT_SHORT;
}

static int read_checked(void *self, void *data, size_t capacity, size_t *got) {
    input_entry_reader *reader = self;
    tlm_source source = reader->inflater ? input_inflater_source(reader->inflater)
                                         : (tlm_source){read_packed, reader};
    int error =
        source.read(source.self, data, capacity < MAX_STEP_BYTES ? capacity : MAX_STEP_BYTES, got);
    if (error || !reader->entry->has_checksum) return error;
    if (*got == 0) return reader->checksum == reader->entry->checksum ? 0 : INPUT_CORRUPT;
    reader->checksum = (uint32_t)crc32(reader->checksum, data, (uInt)*got);
    return 0;
}

tlm_source input_entry_open(input_entry_reader *reader, const input_archive *archive,
                            const input_entry *entry) {
    *reader = (input_entry_reader){.archive = archive, .entry = entry};
    if (entry->packing == INPUT_DEFLATED) {
        reader->inflater = input_inflater_create((tlm_source){read_packed, reader},
                                                 INPUT_BARE_DEFLATE, archive->budget);
    }
    return (tlm_source){read_checked, reader};
}

void input_entry_close(input_entry_reader *reader) {
    input_inflater_destroy(reader->inflater);
}
