/// The adding threads' side of a queue: one compare-and-swap, a copy and a store. It is in a header
/// so that an emit can inline it.
#ifndef TLM_QUEUE_ADD_H
#define TLM_QUEUE_ADD_H

#include "queue/state.h"

/// How far ahead of the head the ring's cache lines are fetched.
#define TLM_PREFETCH_BYTES 512

/// Says why there is no room for a record that ends at `end`, or waits until there is.
TLM_RARE telemetry_status tlm_queue_handle_full(tlm_queue *queue, uint64_t end, uint64_t usable);

/// The ring must be able to hold `bytes`, as it can any one record.
TLM_INLINE telemetry_status tlm_queue_reserve(tlm_queue *queue, uint64_t bytes, bool essential,
                                              uint64_t *position) {
    uint64_t usable = essential ? queue->ring.size : queue->ordinary_bytes;
    uint64_t head = atomic_load_explicit(&queue->head, memory_order_relaxed);
    for (;;) {
        // Pairs with the writer's store: it has finished reading what we are about to overwrite.
        uint64_t tail = atomic_load_explicit(&queue->tail, memory_order_acquire);
        if (!TLM_LIKELY(head + bytes <= tail + usable)) {
            telemetry_status status = tlm_queue_handle_full(queue, head + bytes, usable);
            if (status != TELEMETRY_OK) return status;
        } else if (TLM_LIKELY(atomic_compare_exchange_weak(&queue->head, &head, head + bytes))) {
            *position = head;
            return TELEMETRY_OK;
        }
    }
}

TLM_INLINE void tlm_queue_wake_if_due(tlm_queue *queue, uint64_t position, uint64_t bytes) {
    // The writer stores wake_at and then loads head, and we do the reverse. Both are sequentially
    // consistent, so one of us sees that the head has passed it.
    if (!TLM_LIKELY(atomic_load(&queue->wake_at) - position >= bytes)) tlm_bell_ring(&queue->work);
}

/// Makes room for an event's record of `size` bytes, which the caller fills in and commits.
TLM_INLINE telemetry_status tlm_queue_begin_event(tlm_queue *queue, size_t size, bool essential,
                                                  uint64_t *position) {
    bool is_folder_full = atomic_load_explicit(&queue->is_folder_full, memory_order_relaxed);
    if (!TLM_LIKELY(!is_folder_full || essential)) return TELEMETRY_FOLDER_FULL;
    return tlm_queue_reserve(queue, tlm_record_bytes(size), essential, position);
}

TLM_INLINE void tlm_queue_commit_event(tlm_queue *queue, uint64_t position, size_t size) {
    const tlm_ring ring = queue->ring;
    tlm_ring_commit(&ring, position, TLM_RECORD_EVENT, size);
    const char *ahead = tlm_ring_at(&ring, position) + TLM_PREFETCH_BYTES;
    for (int line = 0; line < 4; line++) tlm_prefetch_for_write(ahead + line * TLM_CACHE_LINE);
    tlm_queue_wake_if_due(queue, position, tlm_record_bytes(size));
}

#endif
