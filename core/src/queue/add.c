// The adding threads' side of a queue: one compare-and-swap, a copy and a store for each record.
#include "queue/state.h"

#include "platform/clock.h"

/// Waits until the ring is free up to `position`. Safe in a signal handler.
static telemetry_status wait_until_free(tlm_queue *queue, uint64_t position, uint64_t deadline_ns) {
    uint32_t failed_before = tlm_load(&queue->failed_writes);
    telemetry_status status = TELEMETRY_OK;
    tlm_fetch_add(&queue->waiters, 1);
    while (status == TELEMETRY_OK && tlm_load(&queue->tail) < position) {
        if (tlm_load(&queue->failed_writes) != failed_before) {
            status = (telemetry_status)tlm_load(&queue->trouble);
            failed_before = tlm_load(&queue->failed_writes);
        } else if (tlm_steady_ns() >= deadline_ns) {
            tlm_bell_ring(&queue->work); // A flush with no time to wait still starts the write.
            status = TELEMETRY_TIMED_OUT;
        } else {
            tlm_bell_ring(&queue->work);
            tlm_bell_wait(&queue->progress, 2); // Short, since another waiter may take our ring.
        }
    }
    tlm_fetch_sub(&queue->waiters, 1);
    return status;
}

telemetry_status tlm_queue_flush(tlm_queue *queue, uint32_t timeout_ms) {
    uint64_t deadline_ns = tlm_deadline_ns(timeout_ms);
    telemetry_status status = TELEMETRY_OK;
    for (; queue && status == TELEMETRY_OK; queue = tlm_queue_successor(queue)) {
        status = wait_until_free(queue, tlm_load(&queue->head), deadline_ns);
    }
    return status;
}

/// Says why there is no room for a record that ends at `end`, or waits until there is.
TLM_RARE static telemetry_status handle_full(tlm_queue *queue, uint64_t end, uint64_t usable) {
    if (queue->waits_when_full) return wait_until_free(queue, end - usable, UINT64_MAX);
    telemetry_status trouble = (telemetry_status)tlm_load_relaxed(&queue->trouble);
    return trouble == TELEMETRY_OK ? TELEMETRY_RING_FULL : trouble;
}

/// The ring must be able to hold `bytes`, as it can any one record.
TLM_INLINE telemetry_status reserve(tlm_queue *queue, uint64_t bytes, unsigned flags,
                                    uint64_t *position) {
    uint64_t usable = flags & TLM_ADD_ESSENTIAL ? queue->ring.size : queue->ordinary_bytes;
    uint64_t head = tlm_load(&queue->head);
    for (;;) {
        // Read after the head: if a piece is added later than that, the exchange fails.
        if (TLM_UNLIKELY(tlm_load(&queue->is_in_long_line)) && !(flags & TLM_ADD_IN_LONG_LINE)) {
            return TELEMETRY_REJECTED;
        }
        if (!TLM_LIKELY(tlm_queue_is_free(queue, head + bytes, usable))) {
            telemetry_status status = handle_full(queue, head + bytes, usable);
            if (status != TELEMETRY_OK) return status;
        } else if (TLM_LIKELY(tlm_compare_exchange(&queue->head, &head, head + bytes))) {
            *position = head;
            return TELEMETRY_OK;
        }
    }
}

static telemetry_status add_event(tlm_queue *queue, const telemetry_envelope *envelope,
                                  const telemetry_event *event) {
    size_t size = tlm_event_record_size(envelope, event);
    if (!TLM_LIKELY(size <= TLM_MAX_RECORD_BYTES)) return TELEMETRY_TOO_LARGE;
    if (tlm_load_relaxed(&queue->is_folder_full) && !event->essential) return TELEMETRY_FOLDER_FULL;
    uint64_t position = 0, bytes = tlm_record_bytes(size);
    telemetry_status status =
        reserve(queue, bytes, event->essential ? TLM_ADD_ESSENTIAL : 0, &position);
    if (!TLM_LIKELY(status == TELEMETRY_OK)) return status;
    const tlm_ring ring = queue->ring;
    tlm_put_event_record(tlm_ring_body(&ring, position), envelope, event);
    tlm_ring_commit(&ring, position, TLM_RECORD_EVENT, size);
    tlm_prefetch_for_writing((uintptr_t)tlm_ring_at(&ring, position) + 512, 4);
    tlm_queue_wake_if_due(queue, position, bytes);
    return TELEMETRY_OK;
}

void tlm_queue_note_drop(tlm_queue *queue, telemetry_status reason, uint64_t next_seq) {
    tlm_spool_life *life = &queue->files.header->life;
    tlm_fetch_add(&life->dropped[reason], 1);
    uint64_t noted = tlm_load(&life->next_seq);
    while (noted < next_seq && !tlm_compare_exchange(&life->next_seq, &noted, next_seq)) continue;
}

telemetry_status tlm_queue_add_event(void *self, const telemetry_envelope *envelope,
                                     const telemetry_event *event) {
    tlm_queue *queue = tlm_queue_of_sink(self);
    telemetry_status status = add_event(queue, envelope, event);
    if (status != TELEMETRY_OK) tlm_queue_note_drop(queue, status, envelope->seq + 1);
    return status;
}

/// Two threads may store one type at once, and then either copy serves.
uint32_t tlm_queue_add_type(tlm_queue *queue, const tlm_stored_type *type) {
    uint32_t size = (type->size + 7u) / 8 * 8, used = tlm_load(&queue->types_used);
    do {
        if (used + size > tlm_types_bytes(TLM_SPOOL_VERSION, queue->ring.size)) return 0;
    } while (!tlm_compare_exchange(&queue->types_used, &used, used + size));
    memcpy((char *)queue->files.header + TLM_TYPES_OFFSET + used, type->record, type->size);
    tlm_store_release(&queue->start.type_places[type->slot], used / 8);
    return used / 8;
}

tlm_reservation tlm_queue_reserve(tlm_queue *queue, size_t size) {
    uint64_t position = 0, bytes = tlm_record_bytes(size);
    if (TLM_UNLIKELY(reserve(queue, bytes, 0, &position) != TELEMETRY_OK))
        return (tlm_reservation){NULL, 0};
    char *start = tlm_ring_at(&queue->ring, position);
    tlm_prefetch_for_writing((uintptr_t)start + 512, 2);
    tlm_queue_wake_if_due(queue, position, bytes);
    return (tlm_reservation){start, position + queue->ring.salt};
}

static void put_record(const tlm_ring *ring, uint64_t position, tlm_record_kind kind,
                       const char *body, size_t size) {
    tlm_put_bytes(tlm_ring_body(ring, position), body, size);
    tlm_ring_commit(ring, position, kind, size);
}

/// Reserves for all of the parts at once, so that no other thread's record comes between them.
static telemetry_status add_in_parts(tlm_queue *queue, tlm_record_kind kind, telemetry_span body,
                                     unsigned flags) {
    const uint64_t stride = tlm_record_bytes(TLM_MAX_RECORD_BYTES);
    size_t last_part = body.size ? (body.size - 1) / TLM_MAX_RECORD_BYTES : 0;
    size_t last_size = body.size - last_part * TLM_MAX_RECORD_BYTES;
    uint64_t position = 0, bytes = last_part * stride + tlm_record_bytes(last_size);
    if (bytes > (flags & TLM_ADD_ESSENTIAL ? queue->ring.size : queue->ordinary_bytes))
        return TELEMETRY_TOO_LARGE;
    telemetry_status status = reserve(queue, bytes, flags, &position);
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

void tlm_queue_pass_ledger_on(tlm_queue *queue) {
    telemetry_span ledger = {(const char *)&queue->ledger, sizeof queue->ledger};
    add_in_parts(queue->heir, TLM_RECORD_LEDGER, ledger, TLM_ADD_ESSENTIAL);
}

telemetry_status tlm_queue_add_input(tlm_queue *queue, telemetry_span stored) {
    return add_in_parts(queue, TLM_RECORD_INPUT, stored, 0);
}

telemetry_status tlm_queue_add_text(tlm_queue *queue, telemetry_span text, unsigned flags) {
    return add_in_parts(queue, TLM_RECORD_TEXT, text, flags);
}

bool tlm_queue_begin_long_line(tlm_queue *queue) {
    return !tlm_exchange(&queue->is_in_long_line, true);
}

void tlm_queue_end_long_line(tlm_queue *queue) {
    tlm_store(&queue->is_in_long_line, false);
}

bool tlm_queue_is_in_long_line(const tlm_queue *queue) {
    return tlm_load(&queue->is_in_long_line);
}
