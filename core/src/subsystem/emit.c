// The path of an everyday event, on which every instruction counts: it goes into the thread's run
// of the ring. An event that is larger goes to emit_any.c, and one that is sampled or is not simply
// bound for a file goes to send.c.
//
// The queue's thread cannot pass a run that is held. So what may fault or block comes first: a read
// of each page that the event lies in, and the call of a clock's hook.
#include "format/pack_short.h"
#include "subsystem/send.h"

TLM_INLINE bool goes_only_to_a_queue(const telemetry *t) {
    return __atomic_load_n(&t->head.is_on, __ATOMIC_RELAXED) & TLM_GOES_ONLY_TO_A_QUEUE;
}

/// The child of a fork that was not wiped is never on time, so it stays out of its parent's ring.
TLM_INLINE bool is_on_time(telemetry *t, tlm_run *run, uint64_t ticks) {
    bool has_machines_clocks = t->ticks_within_a_ms > 0;
    return TLM_LIKELY(tlm_is_fresh(t, &run->moment, ticks)) ||
           (has_machines_clocks && tlm_read_clocks(t, &run->moment, ticks));
}

/// The thread's own run, held, if it can take so much text just as it is.
TLM_INLINE tlm_run *hold_ready_run(telemetry *t, size_t text_bytes, uint64_t ticks) {
    tlm_run *run = tlm_home_run(&t->runs);
    if (!TLM_LIKELY(tlm_try_run(run))) return NULL;
    bool is_ready = tlm_run_is_ready(&t->runs, run, text_bytes);
    if (TLM_LIKELY(is_ready) && is_on_time(t, run, ticks)) return run;
    tlm_release_run(run);
    return NULL;
}

static bool renew(telemetry *t, tlm_run *run, size_t text_bytes) {
    if (!tlm_begin_renewal(&t->runs, run)) return false;
    tlm_hold hold = tlm_hold_snapshot(&t->snapshots);
    tlm_queue *queue = tlm_only_queue(hold.snapshot);
    bool is_ready = queue && tlm_queue_renew_run(queue, &t->runs, run, &hold.snapshot->envelope,
                                                 atomic_load(&t->seq), text_bytes);
    tlm_release_snapshot(&t->snapshots, hold);
    return is_ready;
}

/// Any run that is free, made ready.
TLM_APART static tlm_run *hold_renewed_run(telemetry *t, size_t text_bytes, uint64_t ticks) {
    tlm_moment moment = {0};
    bool reads_clocks_each_time = t->ticks_within_a_ms == 0;
    if (reads_clocks_each_time && !tlm_read_clocks(t, &moment, ticks)) return NULL;
    tlm_run *run = tlm_hold_any_run(&t->runs);
    if (!run) return NULL;
    if (reads_clocks_each_time) run->moment = moment;
    if ((tlm_run_is_ready(&t->runs, run, text_bytes) || renew(t, run, text_bytes)) &&
        (reads_clocks_each_time || is_on_time(t, run, ticks))) {
        return run;
    }
    tlm_release_run(run);
    return NULL;
}

/// The event's text is in the run, and ends at `end`.
TLM_INLINE void commit(telemetry *t, tlm_run *run, size_t name_size, char *end) {
    uint64_t seq = tlm_take_seq(t);
    int64_t unix_ms = run->moment.unix_ms;
    tlm_run_commit(run, end, name_size, seq, tlm_game_time(t, &run->moment));
    tlm_release_run(run);
    tlm_after_delivery(t, unix_ms);
}

/// `text` is the event's name and then its payload, as they lie in a record.
TLM_INLINE void send_short(telemetry *t, telemetry_span name, const telemetry_event_type *type,
                           const char *text, const char *end, uint64_t ticks) {
    size_t size = (size_t)(end - text);
    if (TLM_LIKELY(goes_only_to_a_queue(t) && !tlm_may_have_rule(&t->volume, name, type))) {
        tlm_run *run = hold_ready_run(t, size, ticks);
        if (TLM_LIKELY(run != NULL) || (run = hold_renewed_run(t, size, ticks))) {
            commit(t, run, name.size, tlm_put_more_bytes(tlm_run_text(run), text, size));
            return;
        }
    }
    telemetry_event event = {name, {text + name.size, size - name.size}, false};
    tlm_send(t, &event, type, ticks, TELEMETRY_OK);
}

// Each reads the cycle counter first, so that the packing runs while it is on its way.

void telemetry_emit(telemetry *t, const char *name, const telemetry_field *fields, size_t count) {
    if (!telemetry_is_on(t)) return;
    uint64_t ticks = tlm_ticks();
    char text[TLM_SHORT_EVENT_BYTES];
    size_t size = 0;
    bool has_short_name =
        tlm_copy_short(text, name, t->peek_limit, TLM_ON_STACK, &size) && size > 0;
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

void telemetry_pack_into_spool(telemetry *t, const telemetry_event_type *type, const void *values,
                               size_t most_bytes) {
    bool is_usual = TLM_LIKELY(t && values && goes_only_to_a_queue(t)) &&
                    (TLM_LIKELY(tlm_has_no_rules(&t->volume)) ||
                     !tlm_is_in_sieve(&t->volume, (telemetry_span){type->name, type->name_size}));
    tlm_run *run = is_usual ? hold_ready_run(t, most_bytes, tlm_ticks()) : NULL;
    if (!TLM_LIKELY(run != NULL)) {
        telemetry_emit_typed(t, type, values);
        return;
    }
    char *end = type->pack(tlm_run_text(run), values, t->peek_limit);
    if (TLM_LIKELY(end != NULL)) {
        commit(t, run, type->name_size, end);
    } else {
        tlm_release_run(run);
        tlm_emit_any_struct(t, type, values);
    }
}
