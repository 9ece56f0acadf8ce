#include "subsystem/send.h"

#include "platform/clock.h"

bool tlm_read_clocks(telemetry *t, tlm_moment *moment, uint64_t ticks) {
    if (!tlm_is_own_process(t)) return false;
    const tlm_front *front = tlm_front_of(t);
    int64_t wall_ns = tlm_config_wall_ns(&t->config);
    moment->unix_ms = wall_ns / TLM_NS_PER_MS;
    uint64_t spent_ns = (uint64_t)wall_ns % TLM_NS_PER_MS; // Of the millisecond that ends first
    if (__atomic_load_n(&front->game_time_bits, __ATOMIC_RELAXED) == TLM_NO_GAME_TIME) {
        uint64_t elapsed_ns = tlm_config_steady_ns(&t->config) - t->created_ns;
        uint64_t elapsed_ms = elapsed_ns / TLM_NS_PER_MS;
        moment->elapsed_s = (double)elapsed_ms / 1000;
        if (elapsed_ns % TLM_NS_PER_MS > spent_ns) spent_ns = elapsed_ns % TLM_NS_PER_MS;
    }
    moment->until =
        ticks + (TLM_NS_PER_MS - 1 - spent_ns) * front->ticks_within_a_ms / TLM_NS_PER_MS;
    return true;
}

void tlm_report_drops_when_due(telemetry *t, int64_t unix_ms) {
    uint32_t second = (uint32_t)(unix_ms / 1000);
    if (atomic_load_explicit(&t->drops.reported_second, memory_order_relaxed) != second &&
        atomic_exchange(&t->drops.reported_second, second) != second) {
        tlm_report_drops(t);
    }
}

/// `problem` is why the event cannot be sent. Such an event still takes its number.
static telemetry_status hand_to_sink(telemetry *t, tlm_hold hold, const telemetry_event *event,
                                     const telemetry_event_type *type, uint64_t ticks,
                                     telemetry_status problem) {
    tlm_front *front = tlm_front_of(t);
    const tlm_snapshot *snapshot = hold.snapshot;
    telemetry_envelope envelope = snapshot->envelope;
    tlm_moment unshared = {0}, *moment = hold.lane ? &hold.lane->moment : &unshared;
    if (!tlm_is_fresh(front, moment, ticks) && !tlm_read_clocks(t, moment, ticks))
        return TELEMETRY_OK;
    envelope.unix_ms = moment->unix_ms;
    envelope.game_time = tlm_game_time(front, moment);
    if (!event->essential && tlm_may_have_rule(t, event->name, type)) {
        tlm_volume_verdict verdict =
            tlm_judge_volume(&t->volume, event->name, type, snapshot->session_draw,
                             (uint32_t)(envelope.unix_ms / 1000), &envelope.sample_rate);
        if (verdict == TLM_OVER_LIMIT) tlm_count_drops(t, TELEMETRY_RATE_LIMITED, 1);
        if (verdict != TLM_KEEP) return TELEMETRY_OK;
    }
    envelope.seq = tlm_take_seq(front);
    if (problem == TELEMETRY_OK) problem = snapshot->vtable.emit(snapshot->sink, &envelope, event);
    if (problem != TELEMETRY_OK) tlm_count_lost(t, problem, 1);
    if (problem == TELEMETRY_OK && !event->essential) tlm_after_delivery(t, envelope.unix_ms);
    return problem;
}

telemetry_status tlm_send(telemetry *t, const telemetry_event *event,
                          const telemetry_event_type *type, uint64_t ticks,
                          telemetry_status problem) {
    tlm_hold hold = tlm_hold_snapshot(&t->snapshots);
    tlm_tap tap = hold.snapshot->tap;
    if (tap.see && problem == TELEMETRY_OK && tlm_is_own_process(t)) tap.see(tap.self, event, type);
    if (hold.snapshot->reaches_sink) problem = hand_to_sink(t, hold, event, type, ticks, problem);
    tlm_release_snapshot(&t->snapshots, hold);
    return problem;
}
