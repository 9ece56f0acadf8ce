#include "queue/lanes.h"

#include "queue/state.h"

/// The epoch's bits below this count the pauses under way.
#define ONE_CHANGE (UINT64_C(1) << 16)

#define MIN_BLOCK_BYTES 512
#define MAX_BLOCK_BYTES TLM_MAX_RECORD_BYTES

tlm_lane *tlm_hold_any_lane(tlm_lanes *lanes) {
    uintptr_t thread = tlm_thread_self();
    size_t home = tlm_thread_home(thread, TLM_LANE_COUNT);
    for (size_t step = 0; step < TLM_LANE_COUNT; step++) {
        tlm_lane *lane = &lanes->all[(home + step) % TLM_LANE_COUNT];
        if (!tlm_load(&lane->holder) && tlm_try_lane(lane, thread)) return lane;
    }
    return NULL;
}

void tlm_pause_lanes(tlm_lanes *lanes) {
    tlm_fetch_add(&lanes->epoch, ONE_CHANGE + 1);
}

void tlm_resume_lanes(tlm_lanes *lanes) {
    tlm_fetch_add(&lanes->epoch, ONE_CHANGE - 1);
}

bool tlm_begin_renewal(tlm_lanes *lanes, tlm_lane *lane) {
    uint64_t epoch = tlm_load(&lanes->epoch);
    lane->limit = 0;
    // Pairs with tlm_lanes_have_reached, whose caller may then read what earlier holders wrote.
    tlm_store_release(&lane->epoch, epoch);
    return epoch % ONE_CHANGE == 0;
}

bool tlm_lanes_have_reached(tlm_lanes *lanes, uint64_t epoch) {
    for (tlm_lane *lane = lanes->all; lane < lanes->all + TLM_LANE_COUNT; lane++) {
        // A holder that is running is gone before these looks are over.
        for (int look = 0; tlm_load(&lane->holder) && tlm_load_acquire(&lane->epoch) < epoch;) {
            if (++look == 2000) return false;
        }
    }
    return true;
}

void tlm_give_up_own_lane(tlm_lanes *lanes) {
    for (tlm_lane *lane = lanes->all; lane < lanes->all + TLM_LANE_COUNT; lane++) {
        if (tlm_load(&lane->holder) == tlm_thread_self())
            tlm_store_release(&lane->epoch, UINT64_MAX);
    }
}

// Renewing: a lane gets room in the ring, and the envelope that its next events share.

/// Of `next`, in the ring.
static uint64_t position_of(const tlm_lane *lane) {
    return (uintptr_t)lane->next + lane->to_salted - lane->salt;
}

/// What is left of a block when it is sealed is wasted, so each is sized by the use of the last.
static uint64_t choose_block_bytes(const tlm_ring *ring, const tlm_lane *lane, uint64_t needed) {
    uint64_t bytes = 2 * (position_of(lane) - lane->block_at + tlm_record_bytes((size_t)needed));
    uint64_t most = ring->size / 32 < MAX_BLOCK_BYTES ? ring->size / 32 : MAX_BLOCK_BYTES;
    return bytes < MIN_BLOCK_BYTES ? MIN_BLOCK_BYTES : bytes > most ? most : bytes;
}

/// Moves `lane` to a new block, with room for `needed` bytes of records.
static bool open_block(tlm_queue *queue, tlm_lane *lane, uint64_t seq, uint64_t needed) {
    const tlm_ring *ring = &queue->ring;
    uint64_t wanted = choose_block_bytes(ring, lane, needed), size;
    uint64_t head = tlm_load_relaxed(&queue->head);
    do {
        uint64_t before_overhang = ring->size - (head & (ring->size - 1));
        size = wanted < before_overhang ? wanted : before_overhang;
        if (2 * needed > size || !tlm_queue_is_free(queue, head + size, queue->ordinary_bytes))
            return false;
    } while (!tlm_compare_exchange(&queue->head, &head, head + size));

    char *start = tlm_ring_at(ring, head);
    tlm_prefetch_for_writing((uintptr_t)start,
                             8); // The lines that no event before will have fetched
    lane->salt = ring->salt;
    lane->block_at = head;
    lane->to_salted = head + ring->salt - (uintptr_t)start;
    lane->next = start + TLM_BLOCK_HEAD_BYTES;
    _Static_assert(sizeof(tlm_event_record) + TLM_COMPACT_RECORD_BYTES(0) >=
                       TLM_PADDED_VALUES_BYTES,
                   "twice what is needed leaves room for the padding");
    lane->block_end = (uintptr_t)start + (size_t)size - TLM_PADDED_VALUES_BYTES;
    memcpy(tlm_ring_body(ring, head), &seq, sizeof seq);
    tlm_ring_commit(ring, head, TLM_RECORD_BLOCK, (size_t)size - sizeof(uint64_t));
    tlm_queue_wake_if_due(queue, head, size);
    return true;
}

/// A queue knows types by their slots in one subsystem's table, so it is never lent another's
/// lanes.
static bool borrow(tlm_queue *queue, tlm_lanes *lanes) {
    if (tlm_load(&queue->lanes) == lanes) return true;
    uint64_t owner = 0;
    if (!tlm_compare_exchange(&queue->lender, &owner, lanes->owner) && owner != lanes->owner) {
        return false;
    }
    tlm_store(&queue->lanes, lanes);
    return true;
}

bool tlm_renew_lane(tlm_lanes *lanes, tlm_lane *lane, tlm_queue *queue,
                    const telemetry_envelope *envelope, uint64_t next_seq, size_t values_size) {
    if (tlm_load_relaxed(&queue->is_folder_full) || !borrow(queue, lanes)) return false;
    const telemetry_event blank = {0};
    size_t size = tlm_event_record_size(envelope, &blank);
    uint64_t needed = tlm_record_bytes(size) + TLM_COMPACT_RECORD_BYTES(values_size);
    bool goes_on = lane->salt == queue->ring.salt && lane->block_at >= tlm_load(&queue->seal) &&
                   (uintptr_t)lane->next + needed <= lane->block_end;
    if (!goes_on && !open_block(queue, lane, next_seq, needed)) return false;

    uint64_t position = position_of(lane);
    tlm_put_event_record(tlm_ring_body(&queue->ring, position), envelope, &blank);
    tlm_ring_commit(&queue->ring, position, TLM_RECORD_ENVELOPE, size);
    lane->queue = queue;
    lane->envelope_at = position;
    lane->next += tlm_record_bytes(size);
    lane->limit = lane->block_end;
    return true;
}

// Sealing: the queue's thread cannot read a block while an emit may still add to it. So it seals
// the open ones, and their lanes move to new blocks. An emit never waits for that. The queue's
// thread tries again while an emit is inside a sealed block.

/// The lanes may be gone once the queue is closing, but no emit is left by then. Closing
/// takes the lock before it returns, so they last until we unlock.
static tlm_lanes *lock_lanes(tlm_queue *queue) {
    tlm_mutex_lock(&queue->lock);
    return tlm_load(&queue->is_closing) ? NULL : tlm_load(&queue->lanes);
}

uint64_t tlm_queue_seal(tlm_queue *queue) {
    // Read first: if there are no lanes after this, there is no block before it.
    uint64_t seal = tlm_load(&queue->head);
    tlm_lanes *lanes = lock_lanes(queue);
    if (lanes) {
        // With the pause, an emit that follows a record beyond the seal is also beyond it.
        tlm_pause_lanes(lanes);
        seal = tlm_load(&queue->head);
        tlm_store(&queue->seal, seal);
        tlm_resume_lanes(lanes);
        queue->sealed_in = tlm_load(&lanes->epoch);
    }
    tlm_mutex_unlock(&queue->lock);
    return seal;
}

bool tlm_queue_emits_finished(tlm_queue *queue) {
    if (queue->sealed_in == 0) return true;
    tlm_lanes *lanes = lock_lanes(queue);
    if (!lanes || tlm_lanes_have_reached(lanes, queue->sealed_in)) queue->sealed_in = 0;
    tlm_mutex_unlock(&queue->lock);
    return queue->sealed_in == 0;
}

void tlm_take_lanes_back(tlm_lanes *lanes, tlm_queue *queue) {
    for (; queue; queue = tlm_queue_successor(queue)) {
        tlm_mutex_lock(&queue->lock);
        if (!lanes || tlm_load(&queue->lanes) == lanes) {
            tlm_store(&queue->seal, tlm_load(&queue->head));
            tlm_store(&queue->lanes, NULL);
        }
        tlm_mutex_unlock(&queue->lock);
    }
}
