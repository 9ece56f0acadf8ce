// The path of an everyday event, on which every instruction counts. An event that is larger goes to
// emit_any.c, and one that is sampled or is not simply bound for a file goes to send.c.
#include "format/pack_short.h"
#include "queue/add.h"
#include "subsystem/send.h"

TLM_INLINE void add_record(telemetry *t, const tlm_shortcut *shortcut, const tlm_moment *moment,
                           const char *text, size_t name_size, size_t text_size) {
    tlm_queue *queue = shortcut->queue;
    size_t start_size = shortcut->record_size, size = start_size + text_size;
    uint64_t seq = tlm_take_seq(t), position = 0;
    telemetry_status status = tlm_queue_begin_event(queue, size, false, &position);
    if (!TLM_LIKELY(status == TELEMETRY_OK)) {
        tlm_count_lost(t, status, 1);
        return;
    }
    char *body = tlm_ring_body(&queue->ring, position);
    tlm_put_more_bytes(body, shortcut->record.bytes, start_size);
    tlm_event_record *record = (void *)body;
    record->seq = seq;
    record->unix_ms = moment->unix_ms;
    record->game_time = tlm_game_time(t, moment);
    record->name_size = (uint16_t)name_size;
    tlm_put_more_bytes(body + start_size, text, text_size);
    tlm_queue_commit_event(queue, position, size);
    tlm_after_delivery(t, moment->unix_ms);
}

/// `text` is the event's name and then its payload, as they lie in a record.
TLM_INLINE void send_short(telemetry *t, telemetry_span name, const telemetry_event_type *type,
                           const char *text, const char *end, uint64_t ticks) {
    if (TLM_LIKELY(!tlm_may_have_rule(&t->volume, name, type))) {
        tlm_hold hold = tlm_hold_snapshot(&t->snapshots);
        bool is_direct = hold.lane && hold.snapshot->shortcut.queue;
        if (TLM_LIKELY(is_direct) && tlm_refresh_moment(t, &hold.lane->moment, ticks)) {
            add_record(t, &hold.snapshot->shortcut, &hold.lane->moment, text, name.size,
                       (size_t)(end - text));
        }
        tlm_release_snapshot(&t->snapshots, hold);
        if (TLM_LIKELY(is_direct)) return;
    }
    telemetry_event event = {name, {text + name.size, (size_t)(end - text) - name.size}, false};
    tlm_send(t, &event, type, ticks, TELEMETRY_OK);
}

// Both read the cycle counter first, so that the packing runs while it is on its way.

void telemetry_emit(telemetry *t, const char *name, const telemetry_field *fields, size_t count) {
    if (!telemetry_is_on(t)) return;
    uint64_t ticks = tlm_ticks();
    char text[TLM_SHORT_EVENT_BYTES];
    size_t size = 0;
    bool has_short_name = tlm_copy_short(text, name, t->peek_limit, &size) && size > 0;
    const char *end =
        has_short_name ? tlm_pack_short_fields(text + size, fields, count, t->peek_limit) : NULL;
    if (TLM_LIKELY(end != NULL)) {
        send_short(t, (telemetry_span){name, size}, NULL, text, end, ticks);
    } else {
        tlm_emit_any_fields(t, name, fields, count);
    }
}

void telemetry_emit_typed(telemetry *t, const telemetry_event_type *type, const void *values) {
    if (!telemetry_is_on(t) || !type) return;
    uint64_t ticks = tlm_ticks();
    char text[TLM_SHORT_EVENT_BYTES];
    bool has_packer = type->size > offsetof(telemetry_event_type, pack) && type->pack;
    const char *end = has_packer && values ? type->pack(text, values, t->peek_limit) : NULL;
    if (TLM_LIKELY(end != NULL)) {
        send_short(t, (telemetry_span){type->name, type->name_size}, type, text, end, ticks);
    } else {
        tlm_emit_any_struct(t, type, values);
    }
}
