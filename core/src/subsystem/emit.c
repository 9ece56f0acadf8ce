// The path of an everyday event, on which every instruction counts: it is packed straight into the
// thread's run of the ring. An event that is larger, is sampled, or is not simply bound for a file
// goes to emit_any.c.
#include "format/pack_short.h"
#include "subsystem/send.h"

static bool renew(telemetry *t, tlm_run *run, size_t text_bytes) {
    if (!tlm_begin_renewal(&t->runs, run)) return false;
    tlm_hold hold = tlm_hold_snapshot(&t->snapshots);
    tlm_queue *queue = tlm_only_queue(hold.snapshot);
    telemetry_envelope envelope = hold.snapshot->envelope;
    envelope.seq = atomic_load(&t->seq);
    bool is_ready = queue && tlm_queue_renew_run(queue, &t->runs, run, &envelope, text_bytes);
    tlm_release_snapshot(&t->snapshots, hold);
    return is_ready;
}

/// `begin`, when the thread's own run is taken, full or out of date.
TLM_APART static tlm_run *begin_slowly(telemetry *t, size_t text_bytes) {
    // First, because a clock's hook may take its time, and because the child of a fork stops here.
    tlm_moment moment = {0};
    if (!tlm_read_clocks(t, &moment, tlm_ticks())) return NULL;
    tlm_run *run = tlm_hold_any_run(&t->runs);
    if (!run) return NULL;
    run->moment = moment;
    if (tlm_run_is_ready(&t->runs, run, text_bytes) || renew(t, run, text_bytes)) return run;
    tlm_release_run(run);
    return NULL;
}

/// Gives a run that is held and has room for a short event of so many fields, or NULL.
TLM_INLINE tlm_run *begin(telemetry *t, size_t field_count) {
    uint32_t is_on = __atomic_load_n(&t->head.is_on, __ATOMIC_RELAXED);
    if (!TLM_LIKELY(is_on & TLM_GOES_ONLY_TO_A_QUEUE)) return NULL;
    size_t text_bytes = TLM_SHORT_EVENT_BYTES(field_count);
    tlm_run *run = tlm_home_run(&t->runs);
    if (TLM_LIKELY(tlm_try_run(run))) {
        if (TLM_LIKELY(tlm_run_is_ready(&t->runs, run, text_bytes)) &&
            TLM_LIKELY(tlm_is_fresh(t, &run->moment, tlm_ticks()))) {
            return run;
        }
        tlm_release_run(run);
    }
    return begin_slowly(t, text_bytes);
}

/// Commits the event that ends at `end`, unless that is NULL. Returns whether it did.
TLM_INLINE bool finish(telemetry *t, tlm_run *run, size_t name_size, char *end) {
    if (!TLM_LIKELY(end != NULL)) {
        tlm_release_run(run);
        return false;
    }
    uint64_t seq = tlm_take_seq(t);
    int64_t unix_ms = run->moment.unix_ms;
    tlm_run_commit(run, end, name_size, seq, tlm_game_time(t, &run->moment));
    tlm_release_run(run);
    tlm_after_delivery(t, unix_ms);
    return true;
}

TLM_INLINE bool may_have_rule(telemetry *t, const char *name) {
    char copy[TLM_SHORT_EVENT_BYTES(0)];
    size_t size = 0;
    return !TLM_LIKELY(tlm_has_no_rules(&t->volume)) &&
           tlm_copy_short(copy, name, t->peek_limit, &size) && size > 0 &&
           tlm_is_in_sieve(&t->volume, (telemetry_span){name, size});
}

void telemetry_emit(telemetry *t, const char *name, const telemetry_field *fields, size_t count) {
    if (!TLM_LIKELY(telemetry_is_on(t))) return;
    bool is_usual = count <= TLM_SHORT_FIELDS && !may_have_rule(t, name);
    tlm_run *run = TLM_LIKELY(is_usual) ? begin(t, count) : NULL;
    if (!TLM_LIKELY(run != NULL)) {
        tlm_emit_any_fields(t, name, fields, count);
        return;
    }
    char *text = tlm_run_text(run), *end = NULL;
    uint32_t peek_limit = t->peek_limit;
    size_t size = 0;
    if (TLM_LIKELY(tlm_copy_short(text, name, peek_limit, &size) && size > 0)) {
        end = tlm_pack_short_fields(text + size, fields, count, peek_limit);
    }
    if (!finish(t, run, size, end)) tlm_emit_long_fields(t, name, fields, count);
}

void telemetry_emit_short(telemetry *t, const telemetry_event_type *type, const void *values) {
    bool is_usual =
        values && (TLM_LIKELY(tlm_has_no_rules(&t->volume)) ||
                   !tlm_is_in_sieve(&t->volume, (telemetry_span){type->name, type->name_size}));
    tlm_run *run = TLM_LIKELY(is_usual) ? begin(t, type->member_count) : NULL;
    if (!TLM_LIKELY(run != NULL)) {
        telemetry_emit_typed(t, type, values);
        return;
    }
    char *end = type->pack(tlm_run_text(run), values, t->peek_limit);
    if (!finish(t, run, type->name_size, end)) tlm_emit_long_struct(t, type, values);
}
