#include "queue/remains.h"

#include "format/frames.h"

_Static_assert(sizeof(tlm_frame_block) <= TLM_SCRATCH_BYTES, "a block of frames is the scratch");
_Static_assert(TLM_FRAMES_LINE_SIZE <= TLM_RECORD_TEXT_SIZE, "and its line is like a record's");

tlm_spool_result tlm_check_spool_header(tlm_spool_header *header, size_t size) {
    const size_t magic_size = sizeof header->magic;
    if (size < sizeof *header) memset((char *)header + size, 0, sizeof *header - size);
    if (memcmp(header->magic, (char[sizeof header->magic]){0}, magic_size) == 0) {
        *header = (tlm_spool_header){0};
        return TLM_SPOOL_OK;
    }
    if (memcmp(header->magic, TLM_SPOOL_MAGIC, magic_size) != 0) return TLM_SPOOL_FOREIGN;
    if (header->version > TLM_SPOOL_VERSION) return TLM_SPOOL_NEWER;

    uint64_t ring_bytes = header->ring_bytes;
    tlm_checkpoint checkpoint = header->checkpoints[header->turn & 1];
    bool is_sound = size >= sizeof *header && header->version > 0 &&
                    (header->kind == TLM_SPOOL_EVENTS || header->kind == TLM_SPOOL_JOURNAL) &&
                    ring_bytes >= TLM_MIN_RING_BYTES && ring_bytes <= TLM_MAX_RING_BYTES &&
                    (ring_bytes & (ring_bytes - 1)) == 0 && checkpoint.tail % 8 == 0 &&
                    checkpoint.tail < INT64_MAX / 2 && checkpoint.file_bytes < INT64_MAX / 2;
    return is_sound ? TLM_SPOOL_OK : TLM_SPOOL_FOREIGN;
}

tlm_remains tlm_remains_of(const tlm_spool_header *header, char *spool, size_t size,
                           tlm_spool_report *report) {
    tlm_checkpoint checkpoint = header->checkpoints[header->turn & 1];
    *report = (tlm_spool_report){.kind = (tlm_spool_kind)header->kind,
                                 .file_bytes = checkpoint.file_bytes,
                                 .cut_short = header->ring_bytes > 0 &&
                                              size < TLM_SPOOL_SIZE(header->ring_bytes)};
    tlm_remains remains = {.header = *header, .report = report};
    if (header->ring_bytes == 0 || size < TLM_RING_OFFSET) return remains;

    remains.ring = (tlm_ring){spool + TLM_RING_OFFSET, header->ring_bytes, header->salt};
    remains.earlier = remains.ring;
    remains.ring_bytes_held = size - TLM_RING_OFFSET;
    if (header->kind == TLM_SPOOL_JOURNAL) remains.scratch = spool + TLM_SCRATCH_OFFSET;
    // The head died with the process, so any position in one lap may hold a record.
    remains.position = checkpoint.tail;
    remains.end = checkpoint.tail + header->ring_bytes;
    return remains;
}

/// Steps over holes, which threads leave when they die between reserving and committing.
static tlm_record next_record(tlm_remains *remains) {
    while (remains->position < remains->end) {
        uint64_t offset = remains->position & (remains->ring.size - 1);
        if (offset + sizeof(uint64_t) > remains->ring_bytes_held) {
            remains->position += remains->ring.size - offset;
            remains->is_after_hole = true;
            continue;
        }
        tlm_record record = tlm_ring_record(&remains->earlier, remains->position);
        uint64_t bytes = tlm_record_bytes(record.body.size);
        record.body.data = tlm_ring_body(&remains->ring, remains->position);
        remains->position += bytes;
        bool is_cut = offset + bytes > remains->ring_bytes_held;
        remains->report->damaged += is_cut;
        remains->is_after_hole = record.kind == TLM_RECORD_NONE || is_cut ||
                                 (record.kind == TLM_RECORD_MORE_TEXT && remains->is_after_hole);
        if (!remains->is_after_hole) return record;
    }
    return (tlm_record){TLM_RECORD_NONE, {NULL, 0}};
}

char *tlm_put_next_remains(char *out, tlm_remains *remains) {
    for (tlm_record record; (record = next_record(remains)).kind != TLM_RECORD_NONE;) {
        char *end = tlm_put_record_text(out, record, &(tlm_last_line){0});
        if (end) return end;
        remains->report->damaged++;
    }
    if (!remains->scratch) return NULL;
    char *end = tlm_put_frames_line(out, (const void *)remains->scratch, true);
    remains->scratch = NULL;
    return end;
}
