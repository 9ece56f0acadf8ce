#include "journal/replay/archive.h"

#include "base/allocator.h"
#include "platform/file.h"
#include "platform/process.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { RESIDENT_ARCHIVE_BYTES = 4 << 20 };

static void *map_archive(tlm_archive *archive) {
    char folder[TLM_PATH_SIZE], name[48], path[TLM_PATH_SIZE];
    uint64_t number;
    tlm_random_bytes(&number, sizeof number);
    snprintf(name, sizeof name, "telemetry-replay-%016" PRIx64 ".tmp", number);
    if (tlm_temporary_folder(folder) != 0 || tlm_path_join(folder, name, path) != 0 ||
        tlm_file_open(&archive->file, path, TLM_OPEN_CREATE_PRIVATE) != 0)
        return NULL;
    tlm_path_remove(path);
    void *pages = NULL;
    if (tlm_file_allocate(&archive->file, archive->capacity) != 0 ||
        tlm_map_file(&archive->file, archive->capacity, &pages) != 0)
        tlm_file_close(&archive->file);
    return pages;
}

bool tlm_archive_open(tlm_archive *archive, uint64_t capacity,
                      const telemetry_allocator *allocator) {
    if (capacity == 0 || capacity > SIZE_MAX / 2) return capacity == 0;
    archive->capacity = (size_t)capacity;
    if (capacity > RESIDENT_ARCHIVE_BYTES) archive->bytes = map_archive(archive);
    if (!archive->bytes) archive->bytes = tlm_allocate(allocator, archive->capacity);
    return archive->bytes != NULL;
}

void tlm_archive_close(tlm_archive *archive, const telemetry_allocator *allocator) {
    if (archive->file.is_open) {
        tlm_unmap_file(archive->bytes, archive->capacity);
        tlm_file_close(&archive->file);
    } else {
        tlm_release(allocator, archive->bytes);
    }
}

bool tlm_archive_add(tlm_archive *archive, telemetry_span bytes, bool continues, size_t *offset) {
    if (TLM_ARCHIVED_SIZE(bytes.size) > archive->capacity - archive->size) return false;
    if (archive->file.is_open && archive->size - archive->released > RESIDENT_ARCHIVE_BYTES) {
        tlm_release_pages(archive->bytes, archive->size);
        archive->released = archive->size;
    }
    size_t at = continues ? archive->size - 1 : (*offset = (archive->size + 15) / 16 * 16);
    memcpy(archive->bytes + at, bytes.data, bytes.size);
    archive->bytes[at + bytes.size] = '\0';
    archive->size = at + bytes.size + 1;
    return true;
}
