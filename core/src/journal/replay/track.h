/// Recorded answers of one kind, in order. A track holds only those that are near the frame being
/// replayed: more are added at its end, and those that were taken are dropped from its start.
#ifndef TLM_JOURNAL_REPLAY_TRACK_H
#define TLM_JOURNAL_REPLAY_TRACK_H

#include "base/text.h"
#include "journal/format/journal_record.h"
#include "platform/file.h"

/// A growing array is a `tlm_text` of items.
#define TLM_ITEMS(type, array) ((type *)(void *)(array).data)
#define TLM_COUNT(type, array) ((array).size / sizeof(type))

typedef struct tlm_cue {
    uint64_t frame;
    size_t offset; ///< In the track's `bytes`; aligned for any type, and followed by a terminator
    size_t size;
    uint64_t pass;
    uint32_t extent;               ///< Of a block of values; of a mark, the size of its name
    bool from_worker, is_answered; ///< For a mark
} tlm_cue;

typedef struct tlm_track {
    tlm_text cues, bytes;
    size_t dropped; ///< An index counts these too
    size_t next;
    size_t settled; ///< No cue that is yet to be read belongs before this one
    tlm_passes passes;
    bool is_unfinished; ///< The last cue's bytes go on in another record
    bool was_given_up;  ///< A load that was awaited in vain
} tlm_track;

static inline size_t tlm_track_end(const tlm_track *track) {
    return track->dropped + TLM_COUNT(tlm_cue, track->cues);
}

/// NULL past the last that is held.
static inline tlm_cue *tlm_cue_at(const tlm_track *track, size_t index) {
    if (index + track->is_unfinished >= tlm_track_end(track)) return NULL;
    return &TLM_ITEMS(tlm_cue, track->cues)[index - track->dropped];
}

/// `track` may be NULL.
static inline const tlm_cue *tlm_next_cue(const tlm_track *track) {
    return track ? tlm_cue_at(track, track->next) : NULL;
}

static inline telemetry_span tlm_cue_bytes(const tlm_track *track, const tlm_cue *cue) {
    return (telemetry_span){track->bytes.data + cue->offset, cue->size};
}

/// Between these two, the caller adds the cue's bytes. An unfinished cue is taken up again. The
/// second returns false without memory.
tlm_cue tlm_begin_cue(tlm_track *track, uint64_t frame, const telemetry_allocator *allocator);
bool tlm_finish_cue(tlm_track *track, tlm_cue cue);

/// Frees the room of the cues before `next`, once they are half of it.
void tlm_track_drop_taken(tlm_track *track);

/// By frame, from `settled` on.
void tlm_track_sort(tlm_track *track);

void tlm_track_clear(tlm_track *track);
void tlm_track_free(tlm_track *track);

// The archive has the packets and files that a replay has given out, which must last as long as the
// subsystem. When they are many, they lie in a temporary file and leave memory until they are read
// again.

typedef struct tlm_archive {
    char *bytes;
    size_t capacity, size, released;
    tlm_file file; ///< Open when `bytes` are its pages
} tlm_archive;

/// The most room that so many more bytes take.
#define TLM_ARCHIVED_SIZE(size) ((size) + 16)

/// `archive` is zeroed. Returns false without memory.
bool tlm_archive_open(tlm_archive *archive, uint64_t capacity,
                      const telemetry_allocator *allocator);
void tlm_archive_close(tlm_archive *archive, const telemetry_allocator *allocator);

/// Adds to the item at `*offset` if it `continues`, or else starts one and sets `*offset`. Items
/// are aligned and terminated. Returns false when there is no room.
bool tlm_archive_add(tlm_archive *archive, telemetry_span bytes, bool continues, size_t *offset);

#endif
