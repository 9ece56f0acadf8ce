#include "journal/replay/track.h"

#include "base/allocator.h"
#include "platform/file.h"
#include "platform/process.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

tlm_cue tlm_begin_cue(tlm_track *track, uint64_t frame, const telemetry_allocator *allocator) {
    static const char zeros[16];
    track->cues.allocator = track->bytes.allocator = allocator;
    tlm_cue cue = {.frame = frame};
    if (track->is_unfinished) {
        track->is_unfinished = false;
        track->cues.size -= sizeof cue;
        memcpy(&cue, track->cues.data + track->cues.size, sizeof cue);
        track->bytes.size = cue.offset + cue.size;
    } else {
        tlm_text_add(&track->bytes, zeros, (0 - track->bytes.size) % sizeof zeros);
        cue.offset = track->bytes.size;
    }
    return cue;
}

bool tlm_finish_cue(tlm_track *track, tlm_cue cue) {
    cue.size = track->bytes.size - cue.offset;
    tlm_text_add(&track->bytes, "", 1);
    if (!track->bytes.failed) tlm_text_add(&track->cues, &cue, sizeof cue);
    return !track->bytes.failed && !track->cues.failed;
}

static void drop_front(tlm_text *text, size_t size) {
    text->size -= size;
    memmove(text->data, text->data + size, text->size);
}

void tlm_track_drop_taken(tlm_track *track) {
    size_t taken = track->next - track->dropped, left = tlm_track_end(track) - track->next;
    if (taken == 0 || taken < left) return;
    drop_front(&track->cues, taken * sizeof(tlm_cue));
    track->dropped = track->next;
    tlm_cue *cues = TLM_ITEMS(tlm_cue, track->cues);
    size_t first_byte = track->bytes.size;
    for (size_t i = 0; i < left; i++)
        if (cues[i].offset < first_byte) first_byte = cues[i].offset;
    for (size_t i = 0; i < left; i++) cues[i].offset -= first_byte;
    drop_front(&track->bytes, first_byte);
}

static int cue_order(const void *left, const void *right) {
    const tlm_cue *a = left, *b = right;
    if (a->frame != b->frame) return a->frame < b->frame ? -1 : 1;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

void tlm_track_sort(tlm_track *track) {
    if (track->settled < track->next) track->settled = track->next;
    tlm_cue *first = tlm_cue_at(track, track->settled);
    size_t count = first ? tlm_track_end(track) - track->settled - track->is_unfinished : 0;
    // Only a script, or marks from several threads, can be out of order.
    size_t sorted = 1;
    while (sorted < count && first[sorted - 1].frame <= first[sorted].frame) sorted++;
    if (sorted < count) qsort(first, count, sizeof *first, cue_order);
}

void tlm_track_clear(tlm_track *track) {
    track->cues.size = track->bytes.size = 0;
    track->is_unfinished = false;
}

void tlm_track_free(tlm_track *track) {
    tlm_text_free(&track->cues);
    tlm_text_free(&track->bytes);
}

// The archive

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
