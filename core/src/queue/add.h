/// What adding a record and opening a run have in common.
#ifndef TLM_QUEUE_ADD_H
#define TLM_QUEUE_ADD_H

#include "queue/state.h"

TLM_INLINE bool tlm_queue_is_free(tlm_queue *queue, uint64_t end, uint64_t usable) {
    // Pairs with the writer's store: it has finished reading what we are about to overwrite.
    return end <= atomic_load_explicit(&queue->tail, memory_order_acquire) + usable;
}

TLM_INLINE void tlm_queue_wake_if_due(tlm_queue *queue, uint64_t position, uint64_t bytes) {
    // The writer stores wake_at and then loads head, and we do the reverse. Both are sequentially
    // consistent, so one of us sees that the head has passed it.
    if (!TLM_LIKELY(atomic_load(&queue->wake_at) - position >= bytes)) tlm_bell_ring(&queue->work);
}

TLM_INLINE bool tlm_queue_is_folder_full(tlm_queue *queue) {
    return atomic_load_explicit(&queue->is_folder_full, memory_order_relaxed);
}

#endif
