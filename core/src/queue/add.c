// The adding threads' side of a queue: one compare-and-swap, a copy and a store for each record.
#include "queue/add.h"

#include "platform/clock.h"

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

/// The ring must be able to hold `bytes`, as it can any one record.
TLM_INLINE telemetry_status reserve(tlm_queue *queue, uint64_t bytes, bool essential,
                                    uint64_t *position) {
    uint64_t usable = essential ? queue->ring.size : queue->ordinary_bytes;
    uint64_t head = atomic_load_explicit(&queue->head, memory_order_relaxed);
    for (;;) {
        if (!TLM_LIKELY(tlm_queue_is_free(queue, head + bytes, usable))) {
            telemetry_status status = handle_full(queue, head + bytes, usable);
            if (status != TELEMETRY_OK) return status;
        } else if (TLM_LIKELY(atomic_compare_exchange_weak(&queue->head, &head, head + bytes))) {
            *position = head;
            return TELEMETRY_OK;
        }
    }
}

telemetry_status tlm_queue_add_event(void *self, const telemetry_envelope *envelope,
                                     const telemetry_event *event) {
    tlm_queue *queue = tlm_queue_of_sink(self);
    size_t size = tlm_event_record_size(envelope, event);
    if (!TLM_LIKELY(size <= TLM_MAX_RECORD_BYTES)) return TELEMETRY_TOO_LARGE;
    if (!TLM_LIKELY(!tlm_queue_is_folder_full(queue) || event->essential))
        return TELEMETRY_FOLDER_FULL;
    uint64_t position = 0, bytes = tlm_record_bytes(size);
    telemetry_status status = reserve(queue, bytes, event->essential, &position);
    if (!TLM_LIKELY(status == TELEMETRY_OK)) return status;
    const tlm_ring ring = queue->ring;
    tlm_put_event_record(tlm_ring_body(&ring, position), envelope, event);
    tlm_ring_commit(&ring, position, TLM_RECORD_EVENT, size);
    tlm_prefetch_beyond(tlm_ring_at(&ring, position), 4);
    tlm_queue_wake_if_due(queue, position, bytes);
    return TELEMETRY_OK;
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
    tlm_queue_wake_if_due(queue, position, bytes);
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
