// The queue's thread cannot read a run while an emit may still add to it. So it seals the runs that
// are open, and their holders move to new ones. An emit never waits for that. The queue's thread
// tries again while an emit is inside a sealed run.
#include "queue/state.h"

/// The runs' table may be gone once the queue is closing, but no emit is left by then. Closing
/// takes the lock before it returns, so the table lasts until we unlock.
static tlm_runs *lock_runs(tlm_queue *queue) {
    tlm_mutex_lock(&queue->lock);
    return atomic_load(&queue->is_closing) ? NULL : atomic_load(&queue->runs);
}

uint64_t tlm_queue_seal(tlm_queue *queue) {
    // Read first: if there is no table after this, there is no run before it.
    uint64_t seal = atomic_load(&queue->head);
    tlm_runs *runs = lock_runs(queue);
    if (runs) {
        // With the pause, an emit that follows a record beyond the seal is also beyond it.
        tlm_pause_runs(runs);
        seal = atomic_load(&queue->head);
        atomic_store(&queue->seal, seal);
        tlm_resume_runs(runs);
        queue->sealed_in = tlm_runs_epoch(runs);
    }
    tlm_mutex_unlock(&queue->lock);
    return seal;
}

bool tlm_queue_is_still(tlm_queue *queue) {
    if (queue->sealed_in == 0) return true;
    tlm_runs *runs = lock_runs(queue);
    if (!runs || tlm_runs_have_reached(runs, queue->sealed_in)) queue->sealed_in = 0;
    tlm_mutex_unlock(&queue->lock);
    return queue->sealed_in == 0;
}

void tlm_queue_return_runs(tlm_queue *queue, tlm_runs *runs) {
    tlm_mutex_lock(&queue->lock);
    if (atomic_load(&queue->runs) == runs) {
        atomic_store(&queue->seal, atomic_load(&queue->head));
        atomic_store(&queue->runs, NULL);
    }
    tlm_mutex_unlock(&queue->lock);
}
