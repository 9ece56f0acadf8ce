// A queue's life: making and removing its files, opening, closing, and the handover when its thread
// outlasts the deadline.
#include "platform/clock.h"
#include "platform/file.h"
#include "platform/process.h"
#include "queue/state.h"

#include <errno.h>

/// Fills in the paths of `files`, which starts as zeros. Returns 0 or an errno value.
static int name_files(tlm_files *files, const char *path) {
    int error = tlm_path_absolute(path, files->path);
    if (error) return error;
    memcpy(files->folder, files->path, (size_t)(tlm_path_name(files->path) - files->path));
    return tlm_spool_path(files->path, files->spool_path) ? 0 : ENAMETOOLONG;
}

/// Until the lock is ours, another process may take the new spool for a dead one and remove it.
static int claim_spool(tlm_files *files, tlm_open_mode mode) {
    for (int attempt = 0; attempt < 100; attempt++) {
        int error =
            files->spool.is_open ? 0 : tlm_file_open(&files->spool, files->spool_path, mode);
        if (error) return error;
        // On a file system without locks, the header says who holds it.
        if (tlm_file_lock(&files->spool) == EWOULDBLOCK) {
            tlm_sleep_ms(1);
        } else if (tlm_file_is_removed(&files->spool)) {
            tlm_file_close(&files->spool);
        } else {
            return 0;
        }
    }
    tlm_file_close(&files->spool);
    return EEXIST;
}

static int map_spool(tlm_files *files) {
    void *pages = NULL;
    int error = tlm_file_allocate(&files->spool, files->spool_size);
    if (!error) error = tlm_map_file(&files->spool, files->spool_size, &pages);
    if (error) {
        tlm_file_truncate(&files->spool, 0);
        pages = tlm_map_memory(files->spool_size);
    }
    files->mapping_error = error;
    files->header = pages;
    return pages ? 0 : ENOMEM;
}

static void unmap_spool(tlm_files *files) {
    if (files->header && files->mapping_error) tlm_unmap_memory(files->header, files->spool_size);
    if (files->header && !files->mapping_error) tlm_unmap_file(files->header, files->spool_size);
    files->header = NULL;
}

static void write_header(tlm_files *files, tlm_spool_kind kind, uint64_t ring_bytes) {
    tlm_spool_header *header = files->header;
    header->version = TLM_SPOOL_VERSION;
    header->kind = (uint16_t)kind;
    header->file_is_jsonl = strlen(files->spool_path) == strlen(files->path);
    header->ring_bytes = ring_bytes;
    tlm_random_bytes(&header->salt, sizeof header->salt);
    header->life.process_id = tlm_process_id();
    header->life.machine = tlm_machine_hash(header->salt);
    header->life.has_no_lock = !files->spool.is_locked;
    // Last, so that a kill leaves a whole header or what reads as none.
    uint64_t magic;
    memcpy(&magic, TLM_SPOOL_MAGIC, sizeof magic);
    tlm_store_release((tlm_atomic_u64 *)(void *)header->magic, magic);
}

/// Removes the spool when the file has everything, and then the file if it has nothing.
static void close_files(tlm_files *files, bool is_drained) {
    uint64_t size;
    bool is_empty = files->file.is_open && tlm_file_size(&files->file, &size) == 0 && size == 0;
    // The name of a file that was erased may be a newer queue's by now.
    bool removes_file = is_drained && is_empty && !tlm_file_is_removed(&files->file);
    bool removes_spool = (is_drained || files->mapping_error) && !files->has_lost_spool &&
                         !tlm_file_is_removed(&files->spool);
    tlm_file_close(&files->file);
    if (removes_file) tlm_path_remove(files->path);
    if (removes_spool) tlm_path_remove(files->spool_path);
    tlm_file_close(&files->spool);
}

/// Leaves nothing behind on failure.
static int create_files(tlm_files *files, tlm_spool_kind kind, uint64_t ring_bytes) {
    tlm_open_mode mode = tlm_create_mode(kind);
    files->spool_size = (size_t)tlm_spool_bytes(TLM_SPOOL_VERSION, ring_bytes);
    // The spool comes first, because a file without one is taken to be finished.
    int error = claim_spool(files, mode);
    if (error) return error;
    error = tlm_file_open(&files->file, files->path, mode);
    if (!error) error = map_spool(files);
    if (error) {
        close_files(files, true);
        return error;
    }
    write_header(files, kind, ring_bytes);
    return 0;
}

// Opening

/// What a warning hook that is running gets beyond the deadline, before it is left behind.
#define HOOK_GRACE_MS 20

/// The spool counts towards the folder's cap, so it is kept to a quarter of that.
static uint64_t choose_ring_bytes(uint64_t wanted_bytes, uint64_t cap_bytes) {
    if (cap_bytes > 0 && wanted_bytes > cap_bytes / 4) wanted_bytes = cap_bytes / 4;
    uint64_t bytes = TLM_MIN_RING_BYTES;
    while (bytes < TLM_MAX_RING_BYTES && bytes * 2 <= wanted_bytes) bytes *= 2;
    return bytes;
}

static void take_options(tlm_queue *queue, const tlm_queue_options *options) {
    const telemetry_config *config = options->config;
    queue->kind = options->kind;
    queue->waits_when_full = config->wait_when_full;
    queue->config = *config;
    queue->hooks = options->hooks;
    if (options->kind == TLM_SPOOL_EVENTS) {
        queue->budget.cap_bytes = config->folder_bytes > TLM_MIN_FOLDER_BYTES
                                      ? config->folder_bytes
                                      : TLM_MIN_FOLDER_BYTES;
    }
    queue->ring.size = choose_ring_bytes(config->ring_bytes, queue->budget.cap_bytes);
    queue->budget.spool_bytes = tlm_spool_bytes(TLM_SPOOL_VERSION, queue->ring.size);
    queue->budget.folder = queue->files.folder;
    queue->budget.hooks = options->folder;
    queue->ordinary_bytes = queue->ring.size - queue->ring.size / 16;
}

static int start_thread(tlm_queue *queue) {
    queue->walk.types = (telemetry_span){(char *)queue->files.header + TLM_TYPES_OFFSET,
                                         tlm_types_bytes(TLM_SPOOL_VERSION, queue->ring.size)};
    tlm_store_relaxed(&queue->types_used, 8); // Place 0 stands for none.
    queue->ring.bytes = (char *)queue->files.header + TLM_TYPES_OFFSET + queue->walk.types.size;
    queue->ring.salt = queue->files.header->salt;
    queue->walk.ring = queue->walk.earlier = queue->ring;
    queue->walk.bytes_held = UINT64_MAX;
    tlm_store_relaxed(&queue->wake_at, UINT64_MAX);
    int error = tlm_bell_open(&queue->work);
    if (error) return error;
    error = tlm_bell_open(&queue->progress);
    if (!error) {
        error = tlm_thread_start(&queue->thread, "telemetry", tlm_run_writer, queue);
        if (error) tlm_bell_close(&queue->progress);
    }
    if (error) tlm_bell_close(&queue->work);
    return error;
}

static void free_memory(tlm_queue *queue) {
    unmap_spool(&queue->files);
    tlm_mutex_destroy(&queue->lock);
    tlm_unmap_memory(queue, sizeof *queue);
}

typedef struct folder_recovery {
    tlm_queue *queue;
    bool (*between)(tlm_queue *queue);
} folder_recovery;

static bool recover_neighbour(void *user, const char *name) {
    const folder_recovery *job = user;
    tlm_queue *queue = job->queue;
    char path[TLM_PATH_SIZE];
    if (!tlm_is_spool_name(name) || strcmp(name, tlm_path_name(queue->files.spool_path)) == 0 ||
        tlm_path_join(queue->files.folder, name, path) != 0) {
        return true;
    }
    tlm_spool_report report;
    if (tlm_spool_recover_within(path, TLM_SPOOL_EVENTS, &queue->budget, &report) ==
        TLM_SPOOL_FAILED) {
        TLM_QUEUE_WARN(queue, TELEMETRY_IO_ERROR, "%s: %s; it is kept for a later recovery", path,
                       tlm_describe_error(report.error).text);
    }
    if (job->between) job->between(queue);
    return true;
}

void tlm_queue_recover_folder(tlm_queue *queue, bool (*between)(tlm_queue *queue)) {
    queue->budget.is_recovering = true;
    tlm_budget_measure(&queue->budget);
    tlm_folder_list(queue->files.folder, recover_neighbour, &(folder_recovery){queue, between});
    queue->budget.is_recovering = false;
    tlm_budget_measure(&queue->budget);
}

static bool look_for_spool(void *is_found, const char *name) {
    return !(*(bool *)is_found = tlm_is_spool_name(name));
}

/// A dead game's spool is recovered on the queue's thread, which a new spool comes before. So near
/// the cap, where there may be no room for both, the launch itself recovers it.
static void make_room_for_spool(tlm_queue *queue) {
    bool is_found = false;
    if (queue->kind == TLM_SPOOL_EVENTS)
        tlm_folder_list(queue->files.folder, look_for_spool, &is_found);
    if (!is_found) return;
    tlm_budget_measure(&queue->budget);
    if (tlm_budget_room(&queue->budget, TLM_CLAIM_ORDINARY) < 2 * queue->budget.spool_bytes)
        tlm_queue_recover_folder(queue, NULL);
}

static int open_queue(const tlm_queue_options *options, unsigned generation, tlm_queue **opened) {
    tlm_queue *queue = tlm_map_memory(sizeof *queue);
    if (!queue) return ENOMEM;
    tlm_mutex_init(&queue->lock);
    tlm_store_relaxed(&queue->start.itself, queue);
    take_options(queue, options);
    queue->generation = generation;
    int error = name_files(&queue->files, options->path);
    if (!error) make_room_for_spool(queue);
    if (!error) error = create_files(&queue->files, queue->kind, queue->ring.size);
    if (!error) {
        error = start_thread(queue);
        if (error) close_files(&queue->files, true);
    }
    if (error) {
        free_memory(queue);
        return error;
    }
    if (queue->files.mapping_error) {
        const char *copying = "this file system copies on write, so it cannot reserve room";
        tlm_warn(&options->config->warning, TELEMETRY_IO_ERROR,
                 "%s: %s; the queue is in memory instead, and a kill would lose what is in it",
                 queue->files.spool_path,
                 queue->files.mapping_error == ENOTSUP
                     ? copying
                     : tlm_describe_error(queue->files.mapping_error).text);
    }
    *opened = queue;
    return 0;
}

int tlm_queue_open(const tlm_queue_options *options, tlm_queue **opened) {
    return open_queue(options, 0, opened);
}

// A spool that someone removed can no longer save anything from a kill, and emits are still writing
// to its pages. So a new queue takes over, and the old one passes it whatever else arrives.

/// An heir reaches the host through the queue before it, so that abandoning that cuts both off.
int tlm_queue_open_heir(tlm_queue *queue) {
    telemetry_config config = queue->config;
    config.warning = tlm_queue_warning_hook(queue);
    tlm_queue_options options = {queue->files.path,
                                 queue->kind,
                                 &config,
                                 queue->budget.hooks,
                                 {tlm_queue_count_lost, tlm_queue_watch, queue}};
    int error = tlm_folder_make(queue->files.folder);
    return error ? error : open_queue(&options, queue->generation + 1, &queue->heir);
}

// Closing

static void free_queue(tlm_queue *queue) {
    tlm_bell_close(&queue->work);
    tlm_bell_close(&queue->progress);
    free_memory(queue);
}

void tlm_queue_finish(tlm_queue *queue) {
    bool is_drained = tlm_load(&queue->tail) == tlm_load(&queue->head);
    bool is_exiting = tlm_load(&queue->is_exiting);
    const tlm_spool_header *header = queue->files.header;
    if (queue->heir) {
        (is_exiting ? tlm_queue_close_at_exit : tlm_queue_close)(queue->heir, UINT32_MAX);
    } else if (is_drained && queue->has_warned_of_folder && !queue->is_erased) {
        uint64_t count = tlm_ledger_total_owed(&queue->ledger, &header->life);
        queue->budget.hooks.count_losses(queue->files.folder, header->salt, count);
    }
    if (!is_exiting) unmap_spool(&queue->files);
    close_files(&queue->files, is_drained && !queue->heir);
    tlm_mutex_lock(&queue->lock);
    queue->is_finished = true;
    bool is_abandoned = queue->is_abandoned;
    tlm_mutex_unlock(&queue->lock);
    if (is_abandoned) {
        free_queue(queue);
    } else {
        tlm_bell_ring(&queue->progress);
    }
}

/// Returns false if the thread has not finished by the deadline.
static bool stop_thread(tlm_queue *queue, uint32_t timeout_ms) {
    if (queue->has_joined) return true;
    uint64_t deadline_ns = tlm_deadline_ns(timeout_ms);
    if (!tlm_load(&queue->is_closing)) {
        tlm_store(&tlm_queue_of_sink(queue)->files.header->life.is_closed, true);
        tlm_store(&queue->is_closing, true);
    }
    tlm_bell_ring(&queue->work);
    for (bool is_finished = false; !is_finished;) {
        bool is_late = !tlm_bell_wait(&queue->progress, tlm_remaining_ms(deadline_ns)) &&
                       tlm_remaining_ms(deadline_ns) == 0;
        tlm_mutex_lock(&queue->lock);
        is_finished = queue->is_finished;
        tlm_mutex_unlock(&queue->lock);
        if (is_late && !is_finished) return false;
    }
    tlm_thread_join(&queue->thread);
    return queue->has_joined = true;
}

void tlm_queue_close_at_exit(tlm_queue *queue, uint32_t timeout_ms) {
    tlm_store(&queue->is_exiting, true);
    stop_thread(queue, timeout_ms);
}

void tlm_queue_close(tlm_queue *queue, uint32_t timeout_ms) {
    // A successor is closed by this queue's thread, perhaps when the lanes are gone.
    tlm_queue *successor = tlm_queue_successor(queue);
    if (successor) tlm_take_lanes_back(NULL, successor);
    if (!stop_thread(queue, timeout_ms)) {
        tlm_store(&queue->is_muted, true);
        for (int ms = 0; ms < HOOK_GRACE_MS && tlm_load(&queue->warning_calls); ms++)
            tlm_sleep_ms(1);
        tlm_mutex_lock(&queue->lock);
        bool abandons = queue->is_abandoned = !queue->is_finished;
        if (abandons) tlm_thread_detach(&queue->thread);
        tlm_mutex_unlock(&queue->lock);
        if (abandons) return;
        tlm_thread_join(&queue->thread);
    }
    free_queue(queue);
}

// The way to the host

/// The hook may block, so it is called with no lock. This counts itself and then reads the flag,
/// and closing does the reverse, so one of the two sees the other.
static void pass_warning_on(void *user, telemetry_status code, const char *message) {
    tlm_queue *queue = user;
    tlm_fetch_add(&queue->warning_calls, 1);
    if (!tlm_load(&queue->is_muted)) tlm_warn(&queue->config.warning, code, "%s", message);
    tlm_fetch_sub(&queue->warning_calls, 1);
}

telemetry_warning_hook tlm_queue_warning_hook(tlm_queue *queue) {
    return (telemetry_warning_hook){pass_warning_on, queue};
}

void tlm_queue_count_lost(void *self, telemetry_status reason, uint64_t count) {
    tlm_queue *queue = self;
    tlm_mutex_lock(&queue->lock);
    if (!queue->is_abandoned && queue->hooks.count_lost)
        queue->hooks.count_lost(queue->hooks.user, reason, count);
    tlm_mutex_unlock(&queue->lock);
}

uint64_t tlm_queue_watch(void *self) {
    tlm_queue *queue = self;
    tlm_mutex_lock(&queue->lock);
    bool asks = !queue->is_abandoned && queue->hooks.watch;
    uint64_t stalled_ms = asks ? queue->hooks.watch(queue->hooks.user) : 0;
    tlm_mutex_unlock(&queue->lock);
    return stalled_ms;
}

void *tlm_queue_scratch(tlm_queue *queue) {
    return (char *)queue->files.header + TLM_SCRATCH_OFFSET;
}

const char *tlm_queue_path(const tlm_queue *queue) {
    return queue->files.path;
}

const char *tlm_queue_spool_path(const tlm_queue *queue) {
    return queue->files.spool_path;
}

uint64_t tlm_queue_file_bytes(const tlm_queue *queue) {
    return tlm_load_relaxed(&queue->file_bytes);
}

uint64_t tlm_queue_ring_bytes(const tlm_queue *queue) {
    uint64_t tail = tlm_load(&queue->tail);
    return tlm_load(&queue->head) - tail;
}
