// Folding a spool into its file. A spool's records always come to the same text, and whatever the
// file holds after the checkpoint is the start of that text, left by the game or by a recovery that
// was killed. So recovery skips what is there and appends the rest, and removes no byte.
#include "platform/mapping.h"
#include "queue/copy.h"

#include <errno.h>

#define BATCH_BYTES (64u << 10)

typedef struct recovery {
    tlm_file spool, file;
    tlm_remains remains;
    uint64_t offset; ///< Where the next record's text belongs
    uint64_t file_size;
    size_t batched; ///< Text that waits to be appended
    char text[BATCH_BYTES + TLM_RECORD_TEXT_SIZE];
    char existing[TLM_RECORD_TEXT_SIZE];
} recovery;

static int open_file(recovery *job, const char *spool_path) {
    char path[TLM_PATH_SIZE];
    const tlm_spool_header *header = &job->remains.header;
    if (!tlm_spool_file_path(spool_path, header->file_is_jsonl, path)) return EINVAL;
    int error = tlm_file_open(&job->file, path, TLM_OPEN_UPDATE);
    if (error == ENOENT) {
        bool is_private = header->kind == TLM_SPOOL_JOURNAL;
        error =
            tlm_file_open(&job->file, path, is_private ? TLM_OPEN_CREATE_PRIVATE : TLM_OPEN_CREATE);
    }
    return error ? error : tlm_file_size(&job->file, &job->file_size);
}

static int append(recovery *job, const char *text, size_t size) {
    int error = tlm_file_write_at(&job->file, job->file_size, text, size);
    job->file_size += size;
    return error;
}

static int end_last_line(recovery *job) {
    char last = '\n';
    size_t got;
    int error =
        job->file_size ? tlm_file_read_at(&job->file, job->file_size - 1, &last, 1, &got) : 0;
    return error || last == '\n' ? error : append(job, "\n", 1);
}

/// The file is not as the game left it, so the records from `bookmark` on go at its end. The spool
/// is told first, for the recovery that follows if this one is killed.
static int move_checkpoint_to_end(recovery *job, tlm_bookmark bookmark) {
    int error = end_last_line(job);
    if (error) return error;
    job->offset = job->file_size;
    tlm_spool_header *header = &job->remains.header;
    tlm_prepare_checkpoint(header, (tlm_checkpoint){bookmark, job->offset});
    error = tlm_file_write_at(&job->spool, 0, header, sizeof *header);
    if (error) return error;
    uint64_t turn = ++header->turn;
    return tlm_file_write_at(&job->spool, offsetof(tlm_spool_header, turn), &turn, sizeof turn);
}

/// Finds how much of a record's text the file has already.
static int match_existing(recovery *job, tlm_bookmark bookmark, size_t size, size_t *matched) {
    int error = tlm_file_read_at(&job->file, job->offset, job->existing, size, matched);
    if (error) return error;
    if (job->offset <= job->file_size && memcmp(job->existing, job->text, *matched) == 0) return 0;
    *matched = 0;
    return move_checkpoint_to_end(job, bookmark);
}

static int take_text(recovery *job, tlm_bookmark bookmark, size_t size) {
    size_t matched = 0;
    if (job->offset != job->file_size + job->batched) {
        int error = match_existing(job, bookmark, size, &matched);
        if (error) return error;
        memmove(job->text, job->text + matched, size - matched);
    }
    for (size_t i = 0; i < size - matched; i++) {
        job->remains.report->lines += job->text[job->batched + i] == '\n';
    }
    job->offset += size;
    job->batched += size - matched;
    return 0;
}

static int append_batch(recovery *job) {
    size_t size = job->batched;
    job->batched = 0;
    return append(job, job->text, size);
}

static int fold(recovery *job, const char *spool_path) {
    job->offset = job->remains.report->file_bytes;
    for (;;) {
        tlm_bookmark bookmark = tlm_walk_bookmark(&job->remains.walk);
        char *out = job->text + job->batched;
        char *end = tlm_put_next_remains(out, &job->remains);
        if (!end) break;
        int error = job->file.is_open || end == out ? 0 : open_file(job, spool_path);
        if (!error && end > out) error = take_text(job, bookmark, (size_t)(end - out));
        if (!error && job->batched >= BATCH_BYTES) error = append_batch(job);
        if (error) return error;
    }
    return append_batch(job);
}

static tlm_spool_result recover_open_spool(recovery *job, const char *spool_path,
                                           tlm_spool_kind kind, tlm_spool_report *report) {
    int error = tlm_file_lock(&job->spool);
    if (error) return error == EWOULDBLOCK ? TLM_SPOOL_LIVE : tlm_spool_result_of(error, report);
    if (tlm_file_is_removed(&job->spool)) return TLM_SPOOL_ABSENT;
    tlm_spool_header header;
    tlm_spool_result result = tlm_spool_read_header(&job->spool, &header, report);
    if (result != TLM_SPOOL_OK) return result;
    if (kind != TLM_SPOOL_ANY && header.ring_bytes > 0 && report->kind != kind) {
        return TLM_SPOOL_OTHER_KIND;
    }

    tlm_spool_copy copy = {0};
    error = tlm_spool_copy_read(&copy, &job->spool, &header);
    if (!error) {
        tlm_open_remains(&job->remains, &header, copy.bytes, copy.bytes, copy.size, report);
        error = fold(job, spool_path);
    }
    tlm_spool_copy_free(&copy);
    return tlm_spool_result_of(error ? error : tlm_path_remove(spool_path), report);
}

tlm_spool_result tlm_spool_recover(const char *spool_path, tlm_spool_kind kind,
                                   tlm_spool_report *report) {
    *report = (tlm_spool_report){0};
    recovery *job = tlm_map_memory(sizeof *job);
    if (!job) return tlm_spool_result_of(ENOMEM, report);
    tlm_spool_result result = tlm_spool_open(&job->spool, spool_path, TLM_OPEN_UPDATE, report);
    if (result == TLM_SPOOL_OK) result = recover_open_spool(job, spool_path, kind, report);
    tlm_file_close(&job->file);
    tlm_file_close(&job->spool);
    tlm_unmap_memory(job, sizeof *job);
    return result;
}
