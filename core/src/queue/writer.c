// The queue's thread: it turns records into lines, and keeps the ring's pages ready.
#include "platform/clock.h"
#include "platform/file.h"
#include "platform/process.h"
#include "queue/state.h"
#include "spool/journal_lines.h"

#include <errno.h>

#define MIN_PREFAULT_BYTES (UINT64_C(2) << 20)
#define MIN_RELEASE_BYTES (UINT64_C(1) << 20)
#define MAX_GENERATIONS 16
#define HUNG_PERIOD_MS 50 ///< So that the spool soon knows when a hung game has come back
#define TYPES_PREFAULT_BYTES 4096

typedef struct batch {
    size_t text_size;
    telemetry_status loss; ///< Why its last record has no line, if that is so
    bool is_own_loss;      ///< That record is one of the library's own, which are not counted
    bool is_last;          ///< The walk has reached the seal, or a record that is still being added
    tlm_ledger ledger;
} batch;

static bool has_room(tlm_queue *queue, uint64_t size, tlm_record record, bool has_lines) {
    tlm_claim claim = tlm_claim_of(tlm_record_is_essential(record), has_lines);
    // Room is looked for once, and not again for each record that is then left out.
    if (tlm_load_relaxed(&queue->is_folder_full))
        return size <= tlm_budget_room(&queue->budget, claim);
    return tlm_budget_allows(&queue->budget, size, claim);
}

/// A record that is left out ends its batch. Recovery relies on that: what follows a checkpoint in
/// the file is always the start of what the spool's records come to.
static void format_batch(tlm_queue *queue, batch *made) {
    uint64_t room = queue->heir ? UINT64_MAX : tlm_budget_room(&queue->budget, TLM_CLAIM_ORDINARY);
    tlm_last_line last = {0};
    const char *envelope = NULL;
    *made = (batch){.ledger = queue->ledger};
    while (made->text_size < TLM_BATCH_BYTES && !made->loss) {
        tlm_record record = tlm_walk_next(&queue->walk);
        if ((made->is_last = record.kind == TLM_RECORD_NONE)) return;
        char *end =
            tlm_put_record_text(queue->text + made->text_size, record, queue->walk.types, &last);
        if (!end) {
            made->loss = TELEMETRY_INVALID;
            made->ledger.balance[made->loss]++;
            return;
        }
        size_t size = (size_t)(end - queue->text);
        if (size <= room || size == made->text_size ||
            has_room(queue, size, record,
                     made->text_size + tlm_load_relaxed(&queue->file_bytes) > 0)) {
            made->text_size = size;
        } else {
            made->loss = TELEMETRY_FOLDER_FULL;
            made->is_own_loss = tlm_record_is_essential(record);
        }
        tlm_ledger_note(&made->ledger, record, made->loss, &envelope);
    }
}

/// The next try writes the same bytes at the same place. Until then the file ends with a line.
static void cut_to_whole_lines(tlm_queue *queue, uint64_t start, size_t text_size) {
    uint64_t size = 0;
    if (tlm_file_size(&queue->files.file, &size) != 0 || size <= start) return;
    size_t kept = size - start < text_size ? (size_t)(size - start) : text_size;
    while (kept > 0 && queue->text[kept - 1] != '\n') kept--;
    tlm_file_truncate(&queue->files.file, start + kept);
}

/// A record for each line, so that the heir counts what it has no room for.
static int pass_to_heir(tlm_queue *queue, size_t size) {
    for (const char *line = queue->text, *end = line + size; line < end;) {
        const char *next = (const char *)memchr(line, '\n', (size_t)(end - line)) + 1;
        telemetry_span text = {line, (size_t)(next - line)};
        telemetry_status status = tlm_queue_add_text(queue->heir, text, 0);
        if (status == TELEMETRY_RING_FULL &&
            tlm_queue_flush(queue->heir, UINT32_MAX) == TELEMETRY_OK)
            continue;
        if (status != TELEMETRY_OK) {
            tlm_queue_note_drop(queue->heir, status, 0);
            tlm_queue_count_lost(queue, status, 1);
        }
        line = next;
    }
    return 0;
}

static bool write_text(tlm_queue *queue, uint64_t start, size_t size) {
    int error = queue->heir ? pass_to_heir(queue, size)
                            : tlm_file_write_at(&queue->files.file, start, queue->text, size);
    telemetry_status status = !error                              ? TELEMETRY_OK
                              : error == ENOSPC || error == EFBIG ? TELEMETRY_DISK_FULL
                                                                  : TELEMETRY_IO_ERROR;
    tlm_store(&queue->trouble, (uint32_t)status);
    if (!error) return true;
    cut_to_whole_lines(queue, start, size);
    if (!queue->has_warned_of_writes) {
        TLM_QUEUE_WARN(queue, status, "%s: %s; writing resumes when it can", queue->files.path,
                       tlm_describe_error(error).text);
    }
    queue->has_warned_of_writes = true;
    tlm_fetch_add(&queue->failed_writes, 1);
    return false;
}

static void note_loss(tlm_queue *queue, const batch *made) {
    if (!made->is_own_loss) tlm_queue_count_lost(queue, made->loss, 1);
    if (made->loss != TELEMETRY_FOLDER_FULL) return;
    tlm_store_relaxed(&queue->is_folder_full, true);
    if (queue->has_warned_of_folder) return;
    queue->has_warned_of_folder = true;
    TLM_QUEUE_WARN(queue, made->loss,
                   "%s has reached its cap of %u MiB; events are counted and dropped",
                   queue->files.folder, (unsigned)(queue->budget.cap_bytes >> 20));
}

static void checkpoint(tlm_queue *queue, tlm_checkpoint done) {
    tlm_spool_header *header = queue->files.header;
    uint64_t turn = header->turn + 1;
    if (queue->kind == TLM_SPOOL_EVENTS)
        memcpy((char *)header + tlm_ledger_offset(turn), &queue->ledger, sizeof queue->ledger);
    tlm_prepare_checkpoint(header, done);
    // Pairs with whoever reads the spool after a kill.
    tlm_store_release((tlm_atomic_u64 *)&header->turn, turn);
    tlm_store_relaxed(&queue->file_bytes, done.file_bytes);
}

/// Whether the file at `path` is no longer this one: it was deleted, or moved away.
static bool is_gone(tlm_file *file, const char *path) {
    tlm_path_info info;
    return tlm_file_is_removed(file) || tlm_path_stat(path, &info) == ENOENT;
}

/// Whether that was done on purpose, by an erasing.
static bool files_are_erased(tlm_files *files) {
    uint32_t is_erased = 0;
    size_t got; // From the file, since the header may be in plain memory
    tlm_file_read_at(&files->spool, offsetof(tlm_spool_header, life.is_erased), &is_erased,
                     sizeof is_erased, &got);
    return is_erased;
}

/// Makes the file again, with its folder, and gives its size: someone may have put one there.
static int remake_file(tlm_files *files, tlm_spool_kind kind, uint64_t *size) {
    tlm_file file = {0};
    int error = tlm_folder_make(files->folder);
    if (!error) error = tlm_file_open(&file, files->path, tlm_create_mode(kind));
    if (error == EEXIST) error = tlm_file_open(&file, files->path, TLM_OPEN_UPDATE);
    if (!error) error = tlm_file_size(&file, size);
    tlm_file_close(error ? &file : &files->file);
    if (!error) files->file = file;
    return error;
}

/// A journal is no use without its header, which the old file still has.
static size_t put_journal_start(tlm_queue *queue) {
    size_t size = 0;
    tlm_file_read_at(&queue->files.file, 0, queue->text, TLM_BATCH_BYTES, &size);
    char *end = memchr(queue->text, '\n', size);
    if (!end) return 0; // It is still in the ring, so nothing is lost.
    end = tlm_put_stamp(end + 1, "truncated", 0, 0);
    return (size_t)(TLM_PUT(end, ",\"bytes\":0,\"reason\":\"deleted\"}\n") - queue->text);
}

/// A tester may delete the file or the whole folder, and play on.
static void replace_what_was_deleted(tlm_queue *queue) {
    tlm_files *files = &queue->files;
    if (queue->heir || queue->is_erased) return;
    bool lacks_file = is_gone(&files->file, files->path);
    if (!lacks_file && (files->has_lost_spool || !is_gone(&files->spool, files->spool_path)))
        return;
    if ((queue->is_erased = files_are_erased(files))) return;
    files->has_lost_spool |= is_gone(&files->spool, files->spool_path);

    // A journal's unfinished frames are in its spool, so it cannot move to another.
    bool may_have_heir = lacks_file && files->has_lost_spool && queue->kind == TLM_SPOOL_EVENTS &&
                         queue->generation < MAX_GENERATIONS && !tlm_load(&queue->is_closing);
    if (lacks_file && !(may_have_heir && tlm_queue_open_heir(queue) == 0)) {
        size_t size = queue->kind == TLM_SPOOL_JOURNAL ? put_journal_start(queue) : 0;
        tlm_checkpoint done = tlm_get_checkpoint(files->header);
        if (remake_file(files, queue->kind, &done.file_bytes) != 0) return; // Next time, then
        if (size > 0 && write_text(queue, done.file_bytes, size)) done.file_bytes += size;
        checkpoint(queue, done);
        tlm_budget_measure(&queue->budget);
    }
    TLM_QUEUE_WARN(
        queue, TELEMETRY_IO_ERROR, "%s was deleted or moved; %s%s",
        lacks_file ? files->path : files->spool_path,
        lacks_file ? "what follows goes to a new file of that name" : "its file goes on",
        files->has_lost_spool && !queue->heir ? ", but a kill would lose the last seconds" : "");
}

/// The heir has had what was waiting first, so that its lines are in order.
static void hand_over_if_due(tlm_queue *queue) {
    if (!queue->heir || tlm_queue_successor(queue)) return;
    tlm_queue_pass_ledger_on(queue);

    tlm_spool_life *life = &queue->files.header->life, *heirs = &queue->heir->files.header->life;
    tlm_store(&life->is_closed, true); // It may only have been moved.
    tlm_store(&queue->start.successor, queue->heir);
    for (size_t i = 0; i < TLM_REASON_COUNT; i++) {
        tlm_fetch_add(&heirs->dropped[i], tlm_ledger_owed(&queue->ledger, life, i));
    }
}

/// Returns false when it had to stop short.
static bool write_batch(tlm_queue *queue) {
    tlm_checkpoint done = tlm_get_checkpoint(queue->files.header);
    batch made;
    format_batch(queue, &made);
    if (made.text_size > 0 && !write_text(queue, done.file_bytes, made.text_size)) {
        tlm_walk_from(&queue->walk, done.bookmark, done.bookmark.seal);
        return false;
    }
    done = (tlm_checkpoint){tlm_walk_bookmark(&queue->walk), done.file_bytes + made.text_size};
    queue->ledger = made.ledger;
    checkpoint(queue, done);
    if (queue->heir) tlm_queue_pass_ledger_on(queue);
    // Before a flush can return, so that what follows it survives a kill.
    if (done.bookmark.tail == done.bookmark.seal) hand_over_if_due(queue);
    if (made.loss) note_loss(queue, &made);
    // Only now: until the write and the checkpoint, the ring held the only copy.
    tlm_store(&queue->tail, done.bookmark.tail);
    if (tlm_load(&queue->waiters) > 0) tlm_bell_ring(&queue->progress);
    tlm_budget_spend(&queue->budget, made.text_size);
    return !made.is_last || done.bookmark.tail == done.bookmark.seal;
}

/// The seal decides the order of lines, so the spool has it before the file has any of them.
static void move_seal(tlm_queue *queue) {
    tlm_checkpoint done = tlm_get_checkpoint(queue->files.header);
    done.bookmark.seal = tlm_queue_seal(queue);
    checkpoint(queue, done);
    tlm_walk_from(&queue->walk, done.bookmark, done.bookmark.seal);
}

/// Returns false when it had to stop short: at a failed write, or at an emit still under way.
static bool drain_to_head(tlm_queue *queue) {
    uint64_t head = tlm_load(&queue->head);
    if (tlm_load(&queue->tail) == head) replace_what_was_deleted(queue);
    for (uint64_t tail; (tail = tlm_load(&queue->tail)) < head;) {
        if (tail == queue->walk.seal) {
            move_seal(queue);
            // After the seal, so that no event that follows a deletion goes to the deleted file.
            replace_what_was_deleted(queue);
        }
        if (!tlm_queue_emits_finished(queue) || !write_batch(queue)) return false;
    }
    return true;
}

static bool drain(tlm_queue *queue) {
    bool is_done = drain_to_head(queue);
    if (!queue->heir || tlm_queue_successor(queue)) return is_done;
    hand_over_if_due(queue);
    return drain_to_head(queue);
}

static void look_for_room_in_folder(tlm_queue *queue) {
    if (!tlm_load_relaxed(&queue->is_folder_full)) return;
    tlm_budget_measure(&queue->budget);
    if (tlm_budget_allows(&queue->budget, TLM_RECORD_TEXT_SIZE, TLM_CLAIM_ORDINARY)) {
        tlm_store_relaxed(&queue->is_folder_full, false);
    }
}

static void for_pages(const tlm_ring *ring, uint64_t position, uint64_t bytes,
                      void (*act)(void *start, size_t size)) {
    uint64_t offset = position & (ring->size - 1);
    if (offset + bytes <= ring->size) {
        act(ring->bytes + offset, (size_t)bytes);
    } else {
        act(ring->bytes + offset, (size_t)(ring->size - offset) + TLM_OVERHANG_BYTES);
        act(ring->bytes, (size_t)(offset + bytes - ring->size));
    }
}

/// A page faults on its first store, and again after each time that the kernel writes it back.
/// This takes those faults for as far ahead as the game is likely to get.
static void prepare_ring(tlm_queue *queue) {
    uint64_t head = tlm_load(&queue->head);
    uint64_t bytes = 4 * (head - queue->prepared_from);
    if (bytes > queue->ring.size / 4 * 3)
        bytes = queue->ring.size / 4 * 3; // Enough for a level load
    if (bytes < MIN_PREFAULT_BYTES) bytes = MIN_PREFAULT_BYTES;
    if (bytes > queue->ring.size) bytes = queue->ring.size;
    for_pages(&queue->ring, head, bytes, tlm_prefault);
    char *types = (char *)queue->files.header + TLM_TYPES_OFFSET;
    tlm_prefault(types + tlm_load(&queue->types_used), TYPES_PREFAULT_BYTES);
    tlm_prefault(queue->files.header, TLM_TYPES_OFFSET);
    queue->prepared_from = head;
    queue->prepared_bytes = bytes;
}

/// The ring is sized for a level load. In ordinary play, only the part in use need be resident.
static void release_written_pages(tlm_queue *queue) {
    uint64_t tail = tlm_load(&queue->tail), from = queue->released_to;
    uint64_t prepared_to = queue->prepared_from + queue->prepared_bytes;
    if (from + queue->ring.size < prepared_to) from = prepared_to - queue->ring.size;
    if (tail < from + MIN_RELEASE_BYTES || queue->files.mapping_error) return;
    uint64_t bytes = tail - from < queue->ring.size ? tail - from : queue->ring.size;
    for_pages(&queue->ring, from, bytes, tlm_release_pages);
    queue->released_to = tail;
}

/// Asks to be woken halfway through the prepared pages, which is at the latest when the ring is
/// half full. Returns false if the head is there already, and so no add will ring.
static bool set_alarm(tlm_queue *queue) {
    uint64_t wake_at = tlm_load(&queue->tail) + queue->prepared_bytes / 2;
    tlm_store(&queue->wake_at, wake_at);
    return tlm_load(&queue->head) <= wake_at;
}

/// Leaves a sign of life in the spool. Returns how soon the next is due.
static uint32_t note_life(tlm_queue *queue) {
    if (queue->heir) return UINT32_MAX;
    tlm_spool_life *life = &queue->files.header->life;
    uint64_t stalled_ms = tlm_queue_watch(queue);
    tlm_store(&life->stalled_ms, stalled_ms);
    // With a clock of the game's own, the machine's says nothing about its events.
    if (!queue->config.clock.wall_ns)
        tlm_store(&life->alive_ms, (uint64_t)(tlm_wall_ns() / TLM_NS_PER_MS));
    return stalled_ms ? HUNG_PERIOD_MS : tlm_watch_period_ms(&queue->config);
}

static void work_until_closed(tlm_queue *queue) {
    const uint32_t drain_ms = queue->config.drain_ms;
    uint64_t due_ns = tlm_deadline_ns(drain_ms);
    for (uint32_t retry_ms = 0; !tlm_load(&queue->is_closing);) {
        uint32_t life_ms = note_life(queue);
        uint32_t wait_ms = set_alarm(queue) || retry_ms ? tlm_remaining_ms(due_ns) : 0;
        bool has_rung = tlm_bell_wait(&queue->work, wait_ms < life_ms ? wait_ms : life_ms);
        if (tlm_load(&queue->is_closing) || (!has_rung && life_ms < wait_ms)) continue;

        due_ns = tlm_deadline_ns(drain_ms);
        look_for_room_in_folder(queue);
        if (!queue->heir) prepare_ring(queue);
        retry_ms = drain(queue) ? 0 : retry_ms * 2 + 1;
        if (retry_ms > drain_ms) retry_ms = drain_ms;
        if (retry_ms > 0) due_ns = tlm_deadline_ns(retry_ms);
        release_written_pages(queue);
    }
}

void tlm_run_writer(void *argument) {
    tlm_queue *queue = argument;
    tlm_prefault(&queue->start, sizeof queue->start);
    prepare_ring(queue);
    if (queue->kind == TLM_SPOOL_EVENTS) tlm_queue_recover_folder(queue, drain);
    work_until_closed(queue);
    drain(queue);
    tlm_queue_finish(queue);
}
