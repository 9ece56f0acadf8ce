/// How a thread adds an event to a queue with no lock, and shares no cache line of the ring.
///
/// An emit holds a lane, usually the same one each time. The lane owns a block of the ring, and has
/// a copy of all else that the emit needs. Whoever changes any of that moves the epoch, and then
/// the lane's next holder renews it. The queue's thread cannot pass a block whose lane is held, so
/// a holder does nothing that may fault or wait. The lanes are a subsystem's, lent to its queue.
#ifndef TLM_QUEUE_LANES_H
#define TLM_QUEUE_LANES_H

#include "platform/thread.h"
#include "queue/queue.h"

#define TLM_LANE_COUNT TLM_MAX_OPEN_BLOCKS

/// What the clocks say, to the millisecond, until the cycle counter reaches `until`.
typedef struct tlm_cached_time {
    uint64_t until;
    int64_t unix_ms;
    uint64_t steady_ms;
    double elapsed_s; ///< Since the subsystem was made
} tlm_cached_time;

/// Shows an event to the journal. False if that could not keep it in this form. A replay does not
/// compare one that `varies`.
typedef bool tlm_compact_tap_fn(void *self, const tlm_stored_type *type, bool varies,
                                telemetry_span values, uint64_t steady_ms);

/// Only the thread in `holder` may use the plain fields.
typedef struct tlm_lane {
    _Alignas(2 * TLM_CACHE_LINE) tlm_atomic_u64 holder; ///< A tlm_thread_self, or 0
    tlm_atomic_u64 epoch;                               ///< In which it was last renewed
    char *next;                                         ///< Where the next record goes
    uintptr_t limit;    ///< `block_end`, or 0 if the last renewal failed
    uint64_t to_salted; ///< Added to an address in the block, it gives the position plus the salt
    tlm_queue *queue;
    tlm_cached_time time;
    uint64_t envelope_at; ///< The position of the envelope in force
    tlm_compact_tap_fn *tap;
    void *tap_self;
    double session_draw;

    uint64_t salt; ///< Tells which ring the block lies in
    uint64_t block_at;
    uintptr_t block_end; ///< Less the zeros that may follow the last record
} tlm_lane;

typedef struct tlm_lanes { // NOLINT(clang-analyzer-optin.performance.Padding): a lane to a line
    tlm_atomic_u64 epoch;  ///< It only grows
    uint64_t owner;        ///< The subsystem's instance id, made odd
    tlm_lane all[TLM_LANE_COUNT];
} tlm_lanes;

/// Never waits, and is safe in a signal handler.
TLM_INLINE bool tlm_try_lane(tlm_lane *lane, uintptr_t thread) {
    uint64_t nobody = 0;
    return tlm_compare_exchange(&lane->holder, &nobody, thread);
}

/// The thread's own, or else the next that is free, or NULL.
tlm_lane *tlm_hold_any_lane(tlm_lanes *lanes);

TLM_INLINE void tlm_release_lane(tlm_lane *lane) {
    // Pairs with the next holder, and with whoever waits for this one.
    tlm_store_release(&lane->holder, 0);
}

/// An emit takes its lane and then reads the epoch; a change moves the epoch and then looks at the
/// holders. All four steps are sequentially consistent, so one of the two sees the other.
TLM_INLINE bool tlm_lane_is_ready(tlm_lanes *lanes, tlm_lane *lane, size_t values_size) {
    return TLM_LIKELY(tlm_load(&lanes->epoch) == tlm_load_relaxed(&lane->epoch)) &&
           TLM_LIKELY((uintptr_t)lane->next + TLM_COMPACT_RECORD_BYTES(values_size) <= lane->limit);
}

/// Moves the lane to the current epoch, unusable until it is renewed. False during a pause.
bool tlm_begin_renewal(tlm_lanes *lanes, tlm_lane *lane);

/// Readies the lane for an event with this envelope and size. It never waits, and returns false
/// when the event has to go as a record of its own. A queue serves the lanes of one subsystem.
bool tlm_renew_lane(tlm_lanes *lanes, tlm_lane *lane, tlm_queue *queue,
                    const telemetry_envelope *envelope, uint64_t next_seq, size_t values_size);

/// The record that the holder fills in, and then commits with the size of its values.
TLM_INLINE tlm_compact_record *tlm_lane_record(const tlm_lane *lane) {
    return (void *)(lane->next + sizeof(uint64_t));
}

TLM_INLINE void tlm_lane_commit(tlm_lane *lane, size_t values_size) {
    char *start = lane->next;
    size_t size = offsetof(tlm_compact_record, values) + values_size;
    tlm_commit_record(start, (uintptr_t)start + lane->to_salted, TLM_RECORD_COMPACT, size);
    lane->next = start + tlm_record_bytes(size);
    tlm_prefetch_for_writing((uintptr_t)start + 512, 2);
}

/// No lane is renewed between these two. Any thread; they never wait.
void tlm_pause_lanes(tlm_lanes *lanes);
void tlm_resume_lanes(tlm_lanes *lanes);

/// Whether every emit that holds a lane from before `epoch` has finished.
bool tlm_lanes_have_reached(tlm_lanes *lanes, uint64_t epoch);

/// Ends the loan of these lanes, or with NULL of any, to the queue and its successors. Closing does
/// so too. No emit may be inside one of their blocks.
void tlm_take_lanes_back(tlm_lanes *lanes, tlm_queue *queue);

/// For a thread that crashed inside an emit and will not go on: nobody waits for its lane.
void tlm_give_up_own_lane(tlm_lanes *lanes);

#endif
