// Reading a spool's file, and folding it into the file of lines that it belongs to.
#include "spool/recovery.h"

#include "base/allocator.h"
#include "base/hash.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "platform/process.h"
#include "spool/journal_lines.h"
#include "spool/remains.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

// What is left in a spool, which may be damaged or cut short.

_Static_assert(sizeof(tlm_frame_block) <= TLM_VALUES_OFFSET &&
                   TLM_VALUES_OFFSET + sizeof(tlm_value_block) <= TLM_SCRATCH_BYTES,
               "a block of frames and one of values are the scratch");
_Static_assert(TLM_FRAMES_LINE_SIZE <= TLM_RECORD_TEXT_SIZE, "and its line is like a record's");

static bool is_position(uint64_t position) {
    return position % 8 == 0 && position < INT64_MAX / 2;
}

static bool is_sound_checkpoint(tlm_checkpoint checkpoint, uint64_t ring_bytes) {
    tlm_bookmark at = checkpoint.bookmark;
    return is_position(at.tail) && is_position(at.next) && is_position(at.seal) &&
           at.next <= at.tail + ring_bytes + TLM_OVERHANG_BYTES &&
           at.seal <= at.tail + ring_bytes && checkpoint.file_bytes < INT64_MAX / 2;
}

/// Checks a header, of which `size` bytes could be read. A spool whose maker died before writing
/// one is good, and has a `ring_bytes` of 0.
static tlm_spool_result check_spool_header(tlm_spool_header *header, size_t size) {
    const size_t magic_size = sizeof header->magic;
    if (size < sizeof *header) memset((char *)header + size, 0, sizeof *header - size);
    if (memcmp(header->magic, (char[sizeof header->magic]){0}, magic_size) == 0) {
        *header = (tlm_spool_header){0};
        return TLM_SPOOL_OK;
    }
    if (memcmp(header->magic, TLM_SPOOL_MAGIC, magic_size) != 0) return TLM_SPOOL_FOREIGN;
    if (header->version > TLM_SPOOL_VERSION) return TLM_SPOOL_NEWER;

    uint64_t ring_bytes = header->ring_bytes;
    bool is_sound = size >= sizeof *header && header->version > 0 &&
                    (header->kind == TLM_SPOOL_EVENTS || header->kind == TLM_SPOOL_JOURNAL) &&
                    ring_bytes >= TLM_MIN_RING_BYTES && ring_bytes <= TLM_MAX_RING_BYTES &&
                    (ring_bytes & (ring_bytes - 1)) == 0 &&
                    is_sound_checkpoint(tlm_get_checkpoint(header), ring_bytes);
    return is_sound ? TLM_SPOOL_OK : TLM_SPOOL_FOREIGN;
}

void tlm_open_remains(tlm_remains *remains, const tlm_spool_header *header, char *spool,
                      char *earlier, size_t size, tlm_spool_report *report) {
    tlm_checkpoint checkpoint = tlm_get_checkpoint(header);
    *report = (tlm_spool_report){.kind = (tlm_spool_kind)header->kind,
                                 .file_bytes = checkpoint.file_bytes,
                                 .cut_short =
                                     header->ring_bytes > 0 &&
                                     size < tlm_spool_bytes(header->version, header->ring_bytes)};
    *remains = (tlm_remains){.header = *header, .report = report};
    size_t ring_offset = tlm_ring_offset(header->version, header->ring_bytes);
    if (header->ring_bytes == 0 || size < ring_offset) return;

    if (header->kind == TLM_SPOOL_JOURNAL) remains->scratch = spool + TLM_SCRATCH_OFFSET;
    if (remains->scratch) remains->values = remains->scratch + TLM_VALUES_OFFSET;
    remains->has_last_lines = header->kind == TLM_SPOOL_EVENTS && header->version >= 3;
    if (remains->has_last_lines)
        memcpy(&remains->ledger, spool + tlm_ledger_offset(header->turn), sizeof(tlm_ledger));
    tlm_walk *walk = &remains->walk;
    walk->ring = (tlm_ring){spool + ring_offset, header->ring_bytes, header->salt};
    walk->earlier = (tlm_ring){earlier + ring_offset, header->ring_bytes, header->salt};
    walk->types = (telemetry_span){spool + TLM_TYPES_OFFSET, ring_offset - TLM_TYPES_OFFSET};
    walk->bytes_held = size - ring_offset;
    walk->skips_holes = true;
    // The head died with the process, so any position in one lap may hold a record.
    tlm_walk_from(walk, checkpoint.bookmark, checkpoint.bookmark.tail + header->ring_bytes);
}

/// A mark's hash does not cover its kind, so damage can make any record look like text. Among
/// events, true text is a line that an earlier spool passed on.
static bool is_false_text(const tlm_remains *remains, bool follows_full_text) {
    telemetry_span body = remains->record.body;
    const size_t size = sizeof TLM_LINE_START - 1;
    if (remains->header.kind != TLM_SPOOL_EVENTS) return false;
    if (remains->record.kind == TLM_RECORD_MORE_TEXT) return !follows_full_text;
    return remains->record.kind == TLM_RECORD_TEXT &&
           (body.size < size || memcmp(body.data, TLM_LINE_START, size) != 0);
}

/// Writes the next record's text, which takes at most TLM_RECORD_TEXT_SIZE, and returns its end.
/// Returns NULL after the last.
static char *put_next_remains(char *out, tlm_remains *remains) {
    if (remains->record.kind != TLM_RECORD_NONE)
        tlm_ledger_note(&remains->ledger, remains->record, remains->loss, &remains->envelope);
    bool follows_full_text = remains->record.body.size == TLM_MAX_RECORD_BYTES;
    while ((remains->record = tlm_walk_next(&remains->walk)).kind != TLM_RECORD_NONE) {
        char *end =
            tlm_put_record_text(out, remains->record, remains->walk.types, &(tlm_last_line){0});
        if (end && !is_false_text(remains, follows_full_text)) return end;
        remains->walk.damaged++;
    }
    remains->report->damaged = remains->walk.damaged;
    if (remains->has_last_lines) {
        remains->has_last_lines = false;
        return tlm_put_last_lines(out, &remains->ledger, &remains->header.life);
    }
    if (remains->values) {
        char *end = tlm_put_values_line(out, (const void *)remains->values);
        remains->values = NULL;
        if (end > out) return end;
    }
    if (!remains->scratch) return NULL;
    char *end = tlm_put_frames_line(out, (const void *)remains->scratch, true);
    remains->scratch = NULL;
    return end;
}

// A spool's file

/// A spool's file, read into pages of its own.
typedef struct spool_copy {
    char *bytes;
    size_t size, capacity;
} spool_copy;

/// TLM_SPOOL_OK for an `error` of 0; otherwise it goes into the report.
static tlm_spool_result result_of(int error, tlm_spool_report *report) {
    report->error = error;
    return error ? TLM_SPOOL_FAILED : TLM_SPOOL_OK;
}

/// Opens a regular file, and nothing that could block.
static tlm_spool_result open_spool(tlm_file *spool, const char *path, tlm_open_mode mode,
                                   tlm_spool_report *report) {
    *report = (tlm_spool_report){0};
    tlm_path_info info;
    int error = tlm_path_stat(path, &info);
    if (!error && !info.is_regular) return TLM_SPOOL_FOREIGN;
    if (!error) error = tlm_file_open(spool, path, mode);
    return error == ENOENT ? TLM_SPOOL_ABSENT : result_of(error, report);
}

/// Reads and checks the header, which a running game may be changing.
static tlm_spool_result read_header(tlm_file *spool, tlm_spool_header *header,
                                    tlm_spool_report *report) {
    tlm_spool_header before;
    size_t size = 0;
    int error = 0;
    *header = (tlm_spool_header){.turn = 1};
    // Two reads that agree cannot have straddled a checkpoint.
    for (int attempt = 0; attempt < 100 && !error; attempt++) {
        before = *header;
        error = tlm_file_read_at(spool, 0, header, sizeof *header, &size);
        if (attempt > 0 && memcmp(&before, header, offsetof(tlm_spool_header, life)) == 0) break;
    }
    if (error) return result_of(error, report);
    tlm_spool_result result = check_spool_header(header, size);
    if (result == TLM_SPOOL_OK) report->kind = (tlm_spool_kind)header->kind;
    return result;
}

/// `copy` starts as zeros, and is freed also after a failure. Returns 0 or an errno value.
static int read_copy(spool_copy *copy, tlm_file *spool, const tlm_spool_header *header) {
    uint64_t size;
    int error = tlm_file_size(spool, &size);
    if (error || size == 0) return error;
    uint64_t full_size = tlm_spool_bytes(header->version, header->ring_bytes);
    copy->capacity = (size_t)(size < full_size ? size : full_size);
    copy->bytes = tlm_map_memory(copy->capacity);
    if (!copy->bytes) return ENOMEM;
    return tlm_file_read_at(spool, 0, copy->bytes, copy->capacity, &copy->size);
}

static void free_copy(spool_copy *copy) {
    if (copy->bytes) tlm_unmap_memory(copy->bytes, copy->capacity);
}

// Whether a spool's game is running.

/// Another machine may take this long to show what a game there has stored in its mapping.
#define REMOTE_SILENCE_MS (10 * 60 * 1000)

uint16_t tlm_machine_hash(uint64_t salt) {
    char name[256];
    tlm_machine_name(name);
    return (uint16_t)tlm_mix(tlm_hash_bytes(name, strlen(name)) + salt);
}

/// Takes the lock if it can. Where that proves nothing, the header's signs of life decide.
static bool is_held(tlm_file *spool) {
    int error = tlm_file_lock(spool);
    // Whoever else is only asking lets go at once.
    for (int attempt = 0; attempt < 2 && error == EWOULDBLOCK; attempt++) {
        tlm_sleep_ms(1);
        error = tlm_file_lock(spool);
    }
    if (error == EWOULDBLOCK) return true;
    tlm_spool_header header;
    bool is_read = read_header(spool, &header, &(tlm_spool_report){0}) == TLM_SPOOL_OK;
    if (!is_read || header.version < 3) return error != 0;
    bool is_ours = header.life.machine == tlm_machine_hash(header.salt);
    if (!error && !header.life.has_no_lock && (is_ours || !tlm_file_is_remote(spool))) return false;
    if (is_ours) return tlm_process_is_running(header.life.process_id);
    return tlm_load(&header.life.alive_ms) + REMOTE_SILENCE_MS >
           (uint64_t)(tlm_wall_ns() / TLM_NS_PER_MS);
}

bool tlm_spool_is_live(const char *spool_path) {
    tlm_file spool = {0};
    tlm_spool_report report;
    bool is_live =
        open_spool(&spool, spool_path, TLM_OPEN_READ, &report) == TLM_SPOOL_OK && is_held(&spool);
    tlm_file_close(&spool);
    return is_live;
}

void tlm_spool_mark_erased(const char *spool_path) {
    tlm_file spool = {0};
    const uint32_t yes = 1;
    if (open_spool(&spool, spool_path, TLM_OPEN_UPDATE, &(tlm_spool_report){0}) != TLM_SPOOL_OK)
        return;
    tlm_file_write_at(&spool, offsetof(tlm_spool_header, life.is_erased), &yes, sizeof yes);
    tlm_file_close(&spool);
}

// Reading a spool without changing it.

static tlm_spool_result add_recovered_lines(tlm_remains *remains, tlm_text *lines) {
    for (char *out; (out = tlm_text_room(lines, TLM_RECORD_TEXT_SIZE));) {
        char *end = put_next_remains(out, remains);
        if (!end) return TLM_SPOOL_OK;
        for (const char *at = out; (at = memchr(at, '\n', (size_t)(end - at))); at++) {
            remains->report->lines++;
        }
        tlm_text_end_at(lines, end);
    }
    return result_of(ENOMEM, remains->report);
}

tlm_spool_result tlm_spool_decode(const void *spool, size_t size, tlm_text *lines,
                                  tlm_spool_report *report) {
    *report = (tlm_spool_report){0};
    tlm_spool_header header;
    tlm_put_bytes((char *)&header, spool, size < sizeof header ? size : sizeof header);
    tlm_spool_result result = check_spool_header(&header, size);
    if (result != TLM_SPOOL_OK) return result;

    char *aligned = (uintptr_t)spool % 8 ? tlm_allocate(lines->allocator, size) : (char *)spool;
    if (!aligned && size > 0) return result_of(ENOMEM, report);
    if (aligned != spool) tlm_put_bytes(aligned, spool, size);
    tlm_remains remains;
    tlm_open_remains(&remains, &header, aligned, aligned, size, report);
    result = add_recovered_lines(&remains, lines);
    if (aligned != spool) tlm_release(lines->allocator, aligned);
    return result;
}

static tlm_spool_result read_open_spool(tlm_file *spool, spool_copy copies[2], bool is_live,
                                        tlm_text *lines, tlm_spool_report *report) {
    tlm_spool_header header, latest;
    tlm_spool_result result = read_header(spool, &header, report);
    if (result != TLM_SPOOL_OK || header.ring_bytes == 0) return result;
    // The game may be running, so read twice.
    int error = read_copy(&copies[0], spool, &header);
    if (!error) error = read_copy(&copies[1], spool, &header);
    if (error) return result_of(error, report);

    // Nothing from the latest tail on can have been overwritten while we read.
    result = read_header(spool, &latest, report);
    if (result != TLM_SPOOL_OK) return result;
    size_t size = copies[0].size < copies[1].size ? copies[0].size : copies[1].size;
    tlm_remains remains;
    tlm_open_remains(&remains, &latest, copies[1].bytes, copies[0].bytes, size, report);
    remains.has_last_lines &= !is_live;
    return add_recovered_lines(&remains, lines);
}

tlm_spool_result tlm_spool_read(const char *spool_path, tlm_text *lines, tlm_spool_report *report) {
    tlm_file spool = {0};
    spool_copy copies[2] = {{0}};
    // Asked first: a game that dies in between must not seem to have died before its last events.
    bool is_live = tlm_spool_is_live(spool_path);
    tlm_spool_result result = open_spool(&spool, spool_path, TLM_OPEN_READ, report);
    if (result == TLM_SPOOL_OK) result = read_open_spool(&spool, copies, is_live, lines, report);
    report->is_live = is_live;
    free_copy(&copies[0]);
    free_copy(&copies[1]);
    tlm_file_close(&spool);
    return result;
}

// Folding a spool into its file. A spool's records always come to the same text, and whatever the
// file holds after the checkpoint is the start of that text, left by the game or by a recovery that
// was killed. So recovery skips what is there and appends the rest, and removes no byte.

#define BATCH_BYTES (64u << 10)

typedef struct recovery {
    tlm_file spool, file;
    tlm_remains remains;
    tlm_budget *budget; ///< Or NULL
    uint64_t offset;    ///< Where the next record's text belongs
    uint64_t file_size;
    bool is_uncounted; ///< No line has reported the drops
    size_t batched;    ///< Text that waits to be appended
    char path[TLM_PATH_SIZE];
    char text[BATCH_BYTES + TLM_RECORD_TEXT_SIZE];
    char existing[TLM_RECORD_TEXT_SIZE];
} recovery;

static int open_file(recovery *job, const char *spool_path) {
    char *path = job->path;
    const tlm_spool_header *header = &job->remains.header;
    if (!tlm_spool_file_path(spool_path, header->file_is_jsonl, path)) return EINVAL;
    int error = tlm_file_open(&job->file, path, TLM_OPEN_UPDATE);
    if (error == ENOENT)
        error = tlm_file_open(&job->file, path, tlm_create_mode((tlm_spool_kind)header->kind));
    return error ? error : tlm_file_size(&job->file, &job->file_size);
}

static int append_recovered(recovery *job, const char *text, size_t size) {
    int error = tlm_file_write_at(&job->file, job->file_size, text, size);
    job->file_size += size;
    return error;
}

static int end_last_line(recovery *job) {
    char last = '\n';
    size_t got;
    int error =
        job->file_size ? tlm_file_read_at(&job->file, job->file_size - 1, &last, 1, &got) : 0;
    return error || last == '\n' ? error : append_recovered(job, "\n", 1);
}

/// The file is not as the game left it, so the records from `bookmark` on go at its end. The spool
/// is told first, for the recovery that follows if this one is killed.
static int move_checkpoint_to_end(recovery *job, tlm_bookmark bookmark) {
    int error = end_last_line(job);
    if (error) return error;
    job->offset = job->file_size;
    tlm_spool_header *header = &job->remains.header;
    tlm_prepare_checkpoint(header, (tlm_checkpoint){bookmark, job->offset});
    if (header->kind == TLM_SPOOL_EVENTS && header->version >= 3) {
        error = tlm_file_write_at(&job->spool, tlm_ledger_offset(header->turn + 1),
                                  &job->remains.ledger, sizeof(tlm_ledger));
    }
    if (!error) error = tlm_file_write_at(&job->spool, 0, header, sizeof *header);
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

/// Once one record is left out, so are all that follow, and the file stays the start of the text.
/// The last lines then count them: in the file if it has room, and otherwise with the folder's
/// owner.
static bool folder_has_room(recovery *job, size_t size) {
    tlm_remains *remains = &job->remains;
    if (!job->budget || size == 0) return true;
    bool is_last = remains->record.kind == TLM_RECORD_NONE;
    if (!is_last && remains->loss) return false;
    bool is_own = is_last || tlm_record_is_essential(remains->record);
    tlm_claim claim = tlm_claim_of(is_own, job->file_size + job->batched > 0);
    if (tlm_budget_allows(job->budget, job->batched + size, claim)) return true;
    remains->loss = TELEMETRY_FOLDER_FULL;
    job->is_uncounted = is_last;
    return false;
}

static int take_recovered_text(recovery *job, tlm_bookmark bookmark, size_t size) {
    size_t matched = 0;
    if (job->offset != job->file_size + job->batched) {
        int error = match_existing(job, bookmark, size, &matched);
        if (error) return error;
        memmove(job->text, job->text + matched, size - matched);
    }
    if (matched == 0 && !folder_has_room(job, size)) return 0;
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
    int error = append_recovered(job, job->text, size);
    if (job->budget) tlm_budget_spend(job->budget, size);
    return error;
}

static int fold(recovery *job, const char *spool_path) {
    job->offset = job->remains.report->file_bytes;
    for (;;) {
        tlm_bookmark bookmark = tlm_walk_bookmark(&job->remains.walk);
        char *out = job->text + job->batched;
        char *end = put_next_remains(out, &job->remains);
        if (!end) break;
        int error = job->file.is_open || end == out ? 0 : open_file(job, spool_path);
        if (!error && end > out) error = take_recovered_text(job, bookmark, (size_t)(end - out));
        if (!error && job->batched >= BATCH_BYTES) error = append_batch(job);
        if (error) return error;
    }
    int error = append_batch(job);
    if (error || !job->remains.loss) return error;
    const tlm_spool_header *header = &job->remains.header;
    if (job->is_uncounted || header->version < 3) {
        uint64_t count = tlm_ledger_total_owed(&job->remains.ledger, &header->life);
        job->budget->hooks.count_losses(job->budget->folder, header->salt, count);
    }
    if (job->file_size == 0) tlm_path_remove(job->path);
    return 0;
}

static tlm_spool_result recover_open_spool(recovery *job, const char *spool_path,
                                           tlm_spool_kind kind, tlm_spool_report *report) {
    if (is_held(&job->spool)) return TLM_SPOOL_LIVE;
    if (tlm_file_is_removed(&job->spool)) return TLM_SPOOL_ABSENT;
    tlm_spool_header header;
    tlm_spool_result result = read_header(&job->spool, &header, report);
    if (result != TLM_SPOOL_OK) return result;
    if (kind != TLM_SPOOL_ANY && header.ring_bytes > 0 && report->kind != kind) {
        return TLM_SPOOL_OTHER_KIND;
    }

    spool_copy copy = {0};
    int error = read_copy(&copy, &job->spool, &header);
    if (!error) {
        tlm_open_remains(&job->remains, &header, copy.bytes, copy.bytes, copy.size, report);
        error = fold(job, spool_path);
    }
    free_copy(&copy);
    return result_of(error ? error : tlm_path_remove(spool_path), report);
}

tlm_spool_result tlm_spool_recover(const char *spool_path, tlm_spool_kind kind,
                                   tlm_spool_report *report) {
    return tlm_spool_recover_within(spool_path, kind, NULL, report);
}

tlm_spool_result tlm_spool_recover_within(const char *spool_path, tlm_spool_kind kind,
                                          tlm_budget *budget, tlm_spool_report *report) {
    *report = (tlm_spool_report){0};
    recovery *job = tlm_map_memory(sizeof *job);
    if (!job) return result_of(ENOMEM, report);
    job->budget = budget;
    tlm_spool_result result = open_spool(&job->spool, spool_path, TLM_OPEN_UPDATE, report);
    if (result == TLM_SPOOL_OK) result = recover_open_spool(job, spool_path, kind, report);
    tlm_file_close(&job->file);
    tlm_file_close(&job->spool);
    tlm_unmap_memory(job, sizeof *job);
    return result;
}

#define SUFFIX_LENGTH 6

static bool has_suffix(const char *name, const char suffix[SUFFIX_LENGTH]) {
    size_t length = strlen(name);
    return length >= SUFFIX_LENGTH && strcmp(name + length - SUFFIX_LENGTH, suffix) == 0;
}

static bool replace_end(const char *from, size_t removed, const char *added,
                        char path[TLM_PATH_SIZE]) {
    size_t kept = strlen(from) - removed;
    return kept < TLM_PATH_SIZE &&
           snprintf(path, TLM_PATH_SIZE, "%.*s%s", (int)kept, from, added) < TLM_PATH_SIZE;
}

bool tlm_is_spool_name(const char *name) {
    return has_suffix(name, ".spool");
}

bool tlm_spool_path(const char *file_path, char spool_path[TLM_PATH_SIZE]) {
    size_t removed = has_suffix(file_path, ".jsonl") ? SUFFIX_LENGTH : 0;
    return replace_end(file_path, removed, ".spool", spool_path);
}

bool tlm_spool_file_path(const char *spool_path, bool is_jsonl, char file_path[TLM_PATH_SIZE]) {
    return tlm_is_spool_name(spool_path) &&
           replace_end(spool_path, SUFFIX_LENGTH, is_jsonl ? ".jsonl" : "", file_path);
}
