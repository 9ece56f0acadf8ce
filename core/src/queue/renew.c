// Giving a run room in the ring, and the envelope that its next events share.
#include "queue/add.h"

#define MIN_RUN_BYTES 512
#define MAX_RUN_BYTES 16384

/// Of `next`, in the ring.
static uint64_t position_of(const tlm_run *run) {
    return (uintptr_t)run->next + run->to_salted - run->salt;
}

/// What is left of a run when it is sealed is wasted, so each is sized by the use of the last.
static uint64_t choose_run_bytes(const tlm_ring *ring, const tlm_run *run, uint64_t needed) {
    uint64_t bytes = 2 * (position_of(run) - run->position + tlm_record_bytes(needed));
    uint64_t most = ring->size / 32 < MAX_RUN_BYTES ? ring->size / 32 : MAX_RUN_BYTES;
    return bytes < MIN_RUN_BYTES ? MIN_RUN_BYTES : bytes > most ? most : bytes;
}

/// Moves `run` to a new stretch of the ring, with room for `needed` bytes of records.
static bool open_run(tlm_queue *queue, tlm_run *run, uint64_t seq, uint64_t needed) {
    const tlm_ring *ring = &queue->ring;
    uint64_t wanted = choose_run_bytes(ring, run, needed), size;
    uint64_t head = atomic_load_explicit(&queue->head, memory_order_relaxed);
    do {
        uint64_t before_overhang = ring->size - (head & (ring->size - 1));
        size = wanted < before_overhang ? wanted : before_overhang;
        // The last half of the ring is for records of their own, which leave no room unused.
        if (2 * needed > size || !tlm_queue_is_free(queue, head + size, ring->size / 2))
            return false;
    } while (!atomic_compare_exchange_weak(&queue->head, &head, head + size));

    char *start = tlm_ring_at(ring, head);
    tlm_prefetch_beyond(start - 512, 8); // The lines that no event before will have fetched
    run->salt = ring->salt;
    run->position = head;
    run->to_salted = head + ring->salt - (uintptr_t)start;
    run->next = start + TLM_RUN_HEAD_BYTES;
    run->end = (uintptr_t)start + size;
    memcpy(tlm_ring_body(ring, head), &seq, sizeof seq);
    tlm_ring_commit(ring, head, TLM_RECORD_RUN, size - sizeof(uint64_t));
    tlm_queue_wake_if_due(queue, head, size);
    return true;
}

static bool borrow(tlm_queue *queue, tlm_runs *runs) {
    tlm_runs *borrowed = atomic_load(&queue->runs);
    return (!borrowed && atomic_compare_exchange_strong(&queue->runs, &borrowed, runs)) ||
           borrowed == runs;
}

bool tlm_queue_renew_run(tlm_queue *queue, tlm_runs *runs, tlm_run *run,
                         const telemetry_envelope *envelope, uint64_t next_seq, size_t text_bytes) {
    if (tlm_queue_is_folder_full(queue) || !borrow(queue, runs)) return false;
    const telemetry_event blank = {0};
    size_t size = tlm_event_record_size(envelope, &blank);
    uint64_t needed = tlm_record_bytes(size) + TLM_BRIEF_RECORD_BYTES(text_bytes);
    bool goes_on = run->salt == queue->ring.salt && run->position >= atomic_load(&queue->seal) &&
                   (uintptr_t)run->next + needed <= run->end;
    if (!goes_on && !open_run(queue, run, next_seq, needed)) return false;

    uint64_t position = position_of(run);
    tlm_put_event_record(tlm_ring_body(&queue->ring, position), envelope, &blank);
    tlm_ring_commit(&queue->ring, position, TLM_RECORD_ENVELOPE, size);
    run->envelope_at = position;
    run->next += tlm_record_bytes(size);
    run->limit = run->end;
    return true;
}
