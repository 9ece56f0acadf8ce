// The adding threads' side of a queue: one compare-and-swap for a record or for a run.
#include "platform/clock.h"
#include "queue/state.h"

#define MIN_RUN_BYTES 512
#define MAX_RUN_BYTES 16384

telemetry_status tlm_queue_wait_for(tlm_queue *queue, uint64_t position, uint64_t deadline_ns) {
    uint32_t failed_before = atomic_load(&queue->failed_writes);
    telemetry_status status = TELEMETRY_OK;
    atomic_fetch_add(&queue->waiters, 1);
    while (status == TELEMETRY_OK && atomic_load(&queue->tail) < position) {
        if (atomic_load(&queue->failed_writes) != failed_before) {
            status = (telemetry_status)atomic_load(&queue->trouble);
            failed_before = atomic_load(&queue->failed_writes);
        } else if (tlm_steady_ns() >= deadline_ns) {
            status = TELEMETRY_TIMED_OUT;
        } else {
            tlm_bell_ring(&queue->work);
            tlm_bell_wait(&queue->progress, 2); // Short, since another waiter may take our ring.
        }
    }
    atomic_fetch_sub(&queue->waiters, 1);
    return status;
}

telemetry_status tlm_queue_flush(tlm_queue *queue, uint32_t timeout_ms) {
    return tlm_queue_wait_for(queue, atomic_load(&queue->head), tlm_deadline_ns(timeout_ms));
}

/// Says why there is no room for a record that ends at `end`, or waits until there is.
TLM_RARE static telemetry_status handle_full(tlm_queue *queue, uint64_t end, uint64_t usable) {
    if (queue->waits_when_full) return tlm_queue_wait_for(queue, end - usable, UINT64_MAX);
    telemetry_status trouble =
        (telemetry_status)atomic_load_explicit(&queue->trouble, memory_order_relaxed);
    return trouble == TELEMETRY_OK ? TELEMETRY_RING_FULL : trouble;
}

TLM_INLINE bool is_free(tlm_queue *queue, uint64_t end, uint64_t usable) {
    // Pairs with the writer's store: it has finished reading what we are about to overwrite.
    return end <= atomic_load_explicit(&queue->tail, memory_order_acquire) + usable;
}

/// The ring must be able to hold `bytes`, as it can any one record.
TLM_INLINE telemetry_status reserve(tlm_queue *queue, uint64_t bytes, bool essential,
                                    uint64_t *position) {
    uint64_t usable = essential ? queue->ring.size : queue->ordinary_bytes;
    uint64_t head = atomic_load_explicit(&queue->head, memory_order_relaxed);
    for (;;) {
        if (!TLM_LIKELY(is_free(queue, head + bytes, usable))) {
            telemetry_status status = handle_full(queue, head + bytes, usable);
            if (status != TELEMETRY_OK) return status;
        } else if (TLM_LIKELY(atomic_compare_exchange_weak(&queue->head, &head, head + bytes))) {
            *position = head;
            return TELEMETRY_OK;
        }
    }
}

TLM_INLINE void wake_if_due(tlm_queue *queue, uint64_t position, uint64_t bytes) {
    // The writer stores wake_at and then loads head, and we do the reverse. Both are sequentially
    // consistent, so one of us sees that the head has passed it.
    if (!TLM_LIKELY(atomic_load(&queue->wake_at) - position >= bytes)) tlm_bell_ring(&queue->work);
}

static bool is_folder_full(tlm_queue *queue) {
    return atomic_load_explicit(&queue->is_folder_full, memory_order_relaxed);
}

static void prefetch(const char *from, int bytes) {
    for (int at = 0; at < bytes; at += TLM_CACHE_LINE) tlm_prefetch_for_write(from + at);
}

telemetry_status tlm_queue_add_event(void *self, const telemetry_envelope *envelope,
                                     const telemetry_event *event) {
    tlm_queue *queue = tlm_queue_of_sink(self);
    size_t size = tlm_event_record_size(envelope, event);
    if (!TLM_LIKELY(size <= TLM_MAX_RECORD_BYTES)) return TELEMETRY_TOO_LARGE;
    if (!TLM_LIKELY(!is_folder_full(queue) || event->essential)) return TELEMETRY_FOLDER_FULL;
    uint64_t position = 0, bytes = tlm_record_bytes(size);
    telemetry_status status = reserve(queue, bytes, event->essential, &position);
    if (!TLM_LIKELY(status == TELEMETRY_OK)) return status;
    const tlm_ring ring = queue->ring;
    tlm_put_event_record(tlm_ring_body(&ring, position), envelope, event);
    tlm_ring_commit(&ring, position, TLM_RECORD_EVENT, size);
    prefetch(tlm_ring_at(&ring, position) + TLM_PREFETCH_BYTES, 4 * TLM_CACHE_LINE);
    wake_if_due(queue, position, bytes);
    return TELEMETRY_OK;
}

/// What is left of a run when it is sealed is lost. So each is twice what the last one came to
/// hold.
static uint64_t choose_run_bytes(const tlm_ring *ring, const tlm_run *run, uint64_t needed) {
    uint64_t bytes = 2 * (tlm_run_position(run) - run->position + tlm_record_bytes(needed));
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
        if (2 * needed > size || !is_free(queue, head + size, ring->size / 2)) return false;
    } while (!atomic_compare_exchange_weak(&queue->head, &head, head + size));

    char *start = tlm_ring_at(ring, head);
    prefetch(start, TLM_PREFETCH_BYTES);
    run->salt = ring->salt;
    run->position = head;
    run->to_salted = head + ring->salt - (uintptr_t)start;
    run->next = start + TLM_RUN_HEAD_BYTES;
    run->end = (uintptr_t)start + size;
    memcpy(tlm_ring_body(ring, head), &seq, sizeof seq);
    tlm_ring_commit(ring, head, TLM_RECORD_RUN, size - sizeof(uint64_t));
    wake_if_due(queue, head, size);
    return true;
}

static bool borrow(tlm_queue *queue, tlm_runs *runs) {
    tlm_runs *borrowed = atomic_load(&queue->runs);
    return (!borrowed && atomic_compare_exchange_strong(&queue->runs, &borrowed, runs)) ||
           borrowed == runs;
}

bool tlm_queue_renew_run(tlm_queue *queue, tlm_runs *runs, tlm_run *run,
                         const telemetry_envelope *envelope, uint64_t next_seq, size_t text_bytes) {
    if (is_folder_full(queue) || !borrow(queue, runs)) return false;
    const telemetry_event blank = {0};
    size_t size = tlm_event_record_size(envelope, &blank);
    uint64_t needed = tlm_record_bytes(size) + TLM_BRIEF_RECORD_BYTES(text_bytes);
    bool goes_on = run->salt == queue->ring.salt && run->position >= atomic_load(&queue->seal) &&
                   (uintptr_t)run->next + needed <= run->end;
    if (!goes_on && !open_run(queue, run, next_seq, needed)) return false;

    uint64_t position = tlm_run_position(run);
    tlm_put_event_record(tlm_ring_body(&queue->ring, position), envelope, &blank);
    tlm_ring_commit(&queue->ring, position, TLM_RECORD_ENVELOPE, size);
    run->envelope_at = (uint16_t)position;
    run->next += tlm_record_bytes(size);
    run->limit = run->end;
    return true;
}

static void put_record(const tlm_ring *ring, uint64_t position, tlm_record_kind kind,
                       const char *body, size_t size) {
    tlm_put_bytes(tlm_ring_body(ring, position), body, size);
    tlm_ring_commit(ring, position, kind, size);
}

/// Reserves for all of the parts at once, so that no other thread's record comes between them.
static telemetry_status add_in_parts(tlm_queue *queue, tlm_record_kind kind, telemetry_span body,
                                     bool essential) {
    const uint64_t stride = tlm_record_bytes(TLM_MAX_RECORD_BYTES);
    size_t last_part = body.size ? (body.size - 1) / TLM_MAX_RECORD_BYTES : 0;
    size_t last_size = body.size - last_part * TLM_MAX_RECORD_BYTES;
    uint64_t position = 0, bytes = last_part * stride + tlm_record_bytes(last_size);
    if (bytes > (essential ? queue->ring.size : queue->ordinary_bytes)) return TELEMETRY_TOO_LARGE;
    telemetry_status status = reserve(queue, bytes, essential, &position);
    if (status != TELEMETRY_OK) return status;

    // Last to first, so that the first part's mark commits them all.
    for (size_t part = last_part + 1; part-- > 0;) {
        put_record(&queue->ring, position + part * stride, part ? TLM_RECORD_MORE_TEXT : kind,
                   body.data + part * TLM_MAX_RECORD_BYTES,
                   part == last_part ? last_size : TLM_MAX_RECORD_BYTES);
    }
    wake_if_due(queue, position, bytes);
    return TELEMETRY_OK;
}

telemetry_status tlm_queue_add_fields(tlm_queue *queue, telemetry_span packed, bool essential) {
    if (packed.size > TLM_MAX_RECORD_BYTES) return TELEMETRY_TOO_LARGE;
    return add_in_parts(queue, TLM_RECORD_FIELDS, packed, essential);
}

telemetry_status tlm_queue_add_input(tlm_queue *queue, telemetry_span stored) {
    return add_in_parts(queue, TLM_RECORD_INPUT, stored, false);
}

telemetry_status tlm_queue_add_text(tlm_queue *queue, telemetry_span text, bool essential) {
    return add_in_parts(queue, TLM_RECORD_TEXT, text, essential);
}
