/// What a queue's files share: `add.c` and `lanes.c` are the adding threads' side, `writer.c` is
/// the queue's own thread, and `queue.c` opens and closes.
#ifndef TLM_QUEUE_STATE_H
#define TLM_QUEUE_STATE_H

#include "base/warning.h"
#include "platform/thread.h"
#include "queue/lanes.h"
#include "queue/queue.h"
#include "spool/ledger.h"
#include "spool/record.h"

/// Text is written once there is this much of it: little enough to stay in the cache.
#define TLM_BATCH_BYTES (256u << 10)

/// A queue's file of lines, and its spool.
typedef struct tlm_files {
    tlm_file file;
    tlm_file spool; ///< Locked for as long as the queue lives
    tlm_spool_header *header;
    size_t spool_size;
    int mapping_error;   ///< Unless 0, the spool is empty and `header` is in plain memory
    bool has_lost_spool; ///< Someone removed it, so its name may be another's
    char folder[TLM_PATH_SIZE];
    char path[TLM_PATH_SIZE];
    char spool_path[TLM_PATH_SIZE];
} tlm_files;

/// It lives in pages of its own, so that a thread left behind can free it with no hook.
struct tlm_queue { // NOLINT(clang-analyzer-optin.performance.Padding): a line for each writer
    tlm_queue_start start;

    // Read by every add, and changed only once a batch.
    tlm_ring ring;
    uint64_t ordinary_bytes; ///< What records that are not essential may fill
    tlm_atomic_u64 tail;     ///< The ring before this position is free again
    tlm_atomic_u64 wake_at;  ///< The add that reaches this position rings `work`
    tlm_atomic_bool is_folder_full;
    tlm_atomic_bool is_in_long_line; ///< Only its pieces may be added
    bool waits_when_full;

    /// The position of the next record.
    _Alignas(TLM_CACHE_LINE) tlm_atomic_u64 head;
    tlm_atomic_u64 seal;       ///< A block before this position takes no more events
    tlm_atomic_pointer lanes;  ///< NULL until the first block
    tlm_atomic_u64 lender;     ///< Their `owner`, also once they have gone back
    tlm_atomic_u32 types_used; ///< Bytes

    _Alignas(TLM_CACHE_LINE) tlm_atomic_u64 file_bytes;
    tlm_atomic_u32 failed_writes;
    tlm_atomic_u32 trouble; ///< The telemetry_status of the last write
    tlm_atomic_u32 waiters;
    tlm_atomic_bool is_closing, is_exiting;
    tlm_atomic_bool is_muted;     ///< The warning hook is not to be called again
    tlm_atomic_u32 warning_calls; ///< Under way
    tlm_bell work;                ///< Wakes the thread
    tlm_bell progress;            ///< Wakes the waiters

    /// Guards what follows, which is the thread's only way to the host.
    tlm_mutex lock;
    bool is_finished, is_abandoned;
    tlm_queue_hooks hooks;

    // The thread's own.
    tlm_thread thread;
    bool has_joined;
    telemetry_config config; ///< Only its numbers and its warning hook are still good
    unsigned generation;     ///< How many queues came before, at this path
    tlm_queue *heir;         ///< The successor, also while it is being given the last lines
    tlm_ledger ledger;
    tlm_spool_kind kind;
    tlm_files files;
    tlm_budget budget;
    tlm_walk walk;
    uint64_t sealed_in; ///< The lanes' epoch after the seal, or 0 once they have all reached it
    uint64_t prepared_from, prepared_bytes; ///< The part of the ring whose pages are ready
    uint64_t released_to;                   ///< The pages before here have left resident memory
    bool has_warned_of_writes, has_warned_of_folder, is_erased;
    char text[TLM_BATCH_BYTES + TLM_RECORD_TEXT_SIZE];
};

TLM_INLINE bool tlm_queue_is_free(tlm_queue *queue, uint64_t end, uint64_t usable) {
    // Pairs with the writer's store: it has finished reading what we are about to overwrite.
    return end <= tlm_load_acquire(&queue->tail) + usable;
}

TLM_INLINE void tlm_queue_wake_if_due(tlm_queue *queue, uint64_t position, uint64_t bytes) {
    // The writer stores wake_at and then loads head, and we do the reverse. Both are sequentially
    // consistent, so one of us sees that the head has passed it.
    if (!TLM_LIKELY(tlm_load(&queue->wake_at) - position >= bytes)) tlm_bell_ring(&queue->work);
}

/// The thread's function, whose argument is the queue.
void tlm_run_writer(void *argument);

/// Called by the thread as it ends. It frees the queue if nobody is waiting to.
void tlm_queue_finish(tlm_queue *queue);

/// Moves the seal up to the head, and returns it. The blocks before it can be read once the emits
/// that were inside them have finished.
uint64_t tlm_queue_seal(tlm_queue *queue);
bool tlm_queue_emits_finished(tlm_queue *queue);

/// The hooks, unless the queue has been abandoned. `self` is the queue.
telemetry_warning_hook tlm_queue_warning_hook(tlm_queue *queue);
void tlm_queue_count_lost(void *self, telemetry_status reason, uint64_t count);
uint64_t tlm_queue_watch(void *self);

#define TLM_QUEUE_WARN(queue, ...)                                                                 \
    tlm_warn((telemetry_warning_hook[]){tlm_queue_warning_hook(queue)}, __VA_ARGS__)

/// Opens the `heir`, at the same path, or returns an errno value.
int tlm_queue_open_heir(tlm_queue *queue);

/// Tells it what the lines that it was given have said.
void tlm_queue_pass_ledger_on(tlm_queue *queue);

/// Folds the spools of dead games into their files, calling `between` after each. It may be NULL.
void tlm_queue_recover_folder(tlm_queue *queue, bool (*between)(tlm_queue *queue));

#endif
