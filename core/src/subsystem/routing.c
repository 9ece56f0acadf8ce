// Where events go: the sink, the tap and the player's refusal, and the counts of those that are
// lost on the way.
#include "base/sized.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "subsystem/object.h"

#include <stdio.h>

tlm_queue *tlm_queue_for_lanes(const tlm_snapshot *snapshot) {
    bool needs_keys = snapshot->tap.see && !snapshot->tap.see_compact;
    bool has_lanes = snapshot->is_queue && snapshot->reaches_sink && !needs_keys;
    return has_lanes ? tlm_queue_of_sink(snapshot->sink) : NULL;
}

uint64_t tlm_apply(telemetry *t, tlm_snapshot *changed) {
    changed->envelope.player_id =
        changed->envelope.is_server ? (telemetry_id){{0}} : changed->player_id;
    changed->reaches_sink =
        changed->is_allowed && changed->vtable.emit && !tlm_load(&t->has_exited);
    uint32_t route = changed->reaches_sink || changed->tap.see ? TLM_ROUTE_IS_ON : 0;
    if (tlm_queue_for_lanes(changed)) route |= TLM_ROUTE_HAS_LANES;
    // Only a hint: an emit that gets past it reads the snapshot, or has a lane renewed from it.
    tlm_store_relaxed(&t->head.route, route);
    tlm_pause_lanes(&t->lanes);
    uint64_t change = tlm_publish(&t->snapshots, changed);
    tlm_resume_lanes(&t->lanes);
    return change;
}

telemetry_sink_vtable tlm_read_vtable(telemetry_sink sink) {
    telemetry_sink_vtable vtable = {0};
    tlm_copy_sized(&vtable, sizeof vtable, sink.vtable,
                   TLM_END_OF(telemetry_sink_vtable, describe));
    return vtable;
}

void tlm_describe_vtable(const telemetry_sink_vtable *vtable, void *self, char *text,
                         size_t capacity) {
    snprintf(text, capacity, "%s", vtable->emit ? "custom" : "null");
    if (vtable->describe) vtable->describe(self, text, capacity);
}

/// An event that either branch loses is counted, so that a gap in its file is explained. The
/// library's own are the exception: a count of drops would be sent again, and be counted twice.
telemetry_status tlm_tee_emit(void *self, const telemetry_envelope *envelope,
                              const telemetry_event *event) {
    const tlm_tee_branch *both = self;
    telemetry_status first = both[0].vtable.emit(both[0].self, envelope, event);
    telemetry_status second = both[1].vtable.emit(both[1].self, envelope, event);
    if (event->essential && (first == TELEMETRY_OK || second == TELEMETRY_OK)) return TELEMETRY_OK;
    return first != TELEMETRY_OK ? first : second;
}

static void find_files(tlm_file_sinks *files, const telemetry_sink_vtable *vtable, void *self) {
    if (vtable->emit == tlm_queue_add_event && files->count < TLM_MAX_FILE_SINKS)
        files->all[files->count++] = self;
    if (vtable->emit != tlm_tee_emit) return;
    const tlm_tee_branch *both = self;
    for (int i = 0; i < 2; i++) find_files(files, &both[i].vtable, both[i].self);
}

telemetry_status tlm_add_to_files(telemetry *t, const tlm_file_sinks *files, const char *name,
                                  const telemetry_field *fields, size_t count) {
    char packed[4096];
    tlm_packer packer = tlm_event_packer(packed + sizeof packed);
    const char *end = tlm_pack_fields(&packer, packed, fields, count);
    if (!end) return TELEMETRY_TOO_LARGE;
    telemetry_event event = {{name, strlen(name)}, {packed, (size_t)(end - packed)}, true};

    // The hold also keeps the upload sink from closing the queue that it has just replaced.
    tlm_hold hold = tlm_hold_snapshot(&t->snapshots);
    telemetry_envelope envelope = hold.snapshot->envelope;
    tlm_stamp_times(t, &envelope);
    envelope.seq = tlm_fetch_add(&t->next_seq, 1);
    telemetry_status best = TELEMETRY_REJECTED;
    for (size_t i = 0; i < files->count; i++) {
        telemetry_status status = tlm_queue_add_event(files->all[i], &envelope, &event);
        if (best != TELEMETRY_OK) best = status;
    }
    tlm_release_snapshot(&t->snapshots, hold);
    if (best != TELEMETRY_OK) tlm_count_lost(t, best, 1);
    return best;
}

void tlm_emit_to_files(telemetry *t, const char *name, const telemetry_field *fields,
                       size_t count) {
    tlm_hold hold = tlm_hold_snapshot(&t->snapshots);
    if (hold.snapshot->reaches_sink && hold.snapshot->files.count > 0)
        tlm_add_to_files(t, &hold.snapshot->files, name, fields, count);
    tlm_release_snapshot(&t->snapshots, hold);
}

/// Returns once no call is left that began before that change.
static void wait_for_calls(telemetry *t, uint64_t change) {
    uint64_t epoch = tlm_load(&t->lanes.epoch);
    tlm_wait_for_readers(&t->snapshots, change);
    for (unsigned attempt = 0; !tlm_lanes_have_reached(&t->lanes, epoch);) tlm_back_off(attempt++);
}

/// A sink's `destroy` need not close its queue, which could then outlive the lanes.
static void take_lanes_back(telemetry *t, void *old_sink) {
    // The upload sink may be changing its queue. It closes the old one only once we let go.
    tlm_hold hold = tlm_hold_snapshot(&t->snapshots);
    tlm_queue *queue = tlm_first_queue_of_sink(old_sink);
    bool is_in_use =
        hold.snapshot->is_queue && tlm_first_queue_of_sink(hold.snapshot->sink) == queue;
    if (!is_in_use) tlm_take_lanes_back(&t->lanes, queue);
    tlm_release_snapshot(&t->snapshots, hold);
}

void tlm_replace_sink(telemetry *t, telemetry_sink sink, uint32_t timeout_ms) {
    tlm_report_drops(t);
    tlm_snapshot *next = tlm_copy_snapshot(&t->snapshots);
    telemetry_sink_vtable old_vtable = next->vtable;
    void *old_sink = next->sink;
    bool was_queue = next->is_queue;
    tlm_file_sinks old_files = next->files;
    next->vtable = tlm_read_vtable(sink);
    next->sink = sink.self;
    // Asked only here: another shared library has its own copy of that function.
    next->is_queue = next->vtable.emit == tlm_queue_add_event;
    // The first emits to a file would fault on these pages.
    if (next->is_queue) tlm_prefault(&t->types, offsetof(tlm_types, entries) + 8192);
    next->files.count = 0;
    find_files(&next->files, &next->vtable, next->sink);
    bool stops_files = next->reaches_sink && next->files.count == 0;
    tlm_fetch_add(&t->sink_changes, 1);
    wait_for_calls(t, tlm_apply(t, next));
    if (stops_files) tlm_emit_stopped(t, &old_files, "switched_off");
    if (was_queue) take_lanes_back(t, old_sink);
    if (old_vtable.destroy) old_vtable.destroy(old_sink, timeout_ms);
}

void telemetry_set_sink(telemetry *t, telemetry_sink sink) {
    if (tlm_is_live(t)) {
        tlm_replace_sink(t, sink, t->config.shutdown_ms);
        return;
    }
    telemetry_sink_vtable unwanted = tlm_read_vtable(sink);
    if (!t && unwanted.destroy) unwanted.destroy(sink.self, 0);
}

void tlm_wait_for_sink_calls(telemetry *t) {
    wait_for_calls(t, tlm_apply(t, tlm_copy_snapshot(&t->snapshots)));
}

uint64_t tlm_sink_changes(const telemetry *t) {
    return tlm_load_relaxed(&t->sink_changes);
}

static telemetry_status flush_sink(telemetry *t, uint32_t timeout_ms) {
    tlm_hold hold = tlm_hold_snapshot(&t->snapshots);
    const tlm_snapshot *now = hold.snapshot;
    telemetry_status status =
        now->vtable.flush ? now->vtable.flush(now->sink, timeout_ms) : TELEMETRY_OK;
    tlm_release_snapshot(&t->snapshots, hold);
    return status;
}

telemetry_status telemetry_flush(telemetry *t, uint32_t timeout_ms) {
    if (!tlm_is_live(t)) return TELEMETRY_OK;
    uint64_t deadline_ns = tlm_deadline_ns(timeout_ms);
    // The counts come second: the flush makes room for them, and may add to them.
    telemetry_status status = flush_sink(t, timeout_ms);
    if (status != TELEMETRY_OK || !tlm_report_drops(t)) return status;
    return flush_sink(t, tlm_remaining_ms(deadline_ns));
}

void tlm_rescue_sink(telemetry *t, uint32_t timeout_ms) {
    tlm_give_up_own_lane(&t->lanes);
    tlm_hold hold = tlm_hold_snapshot(&t->snapshots);
    if (hold.snapshot->vtable.rescue) hold.snapshot->vtable.rescue(hold.snapshot->sink, timeout_ms);
    tlm_release_snapshot(&t->snapshots, hold);
}

void tlm_describe_sink(telemetry *t, char *text, size_t capacity) {
    tlm_hold hold = tlm_hold_snapshot(&t->snapshots);
    tlm_describe_vtable(&hold.snapshot->vtable, hold.snapshot->sink, text, capacity);
    tlm_release_snapshot(&t->snapshots, hold);
}

void tlm_set_tap(telemetry *t, tlm_tap tap) {
    tlm_snapshot *next = tlm_copy_snapshot(&t->snapshots);
    bool had_tap = next->tap.see;
    next->tap = tap;
    uint64_t change = tlm_apply(t, next);
    if (had_tap) wait_for_calls(t, change);
}

void tlm_set_recording_allowed(telemetry *t, bool allowed) {
    tlm_snapshot *next = tlm_copy_snapshot(&t->snapshots);
    bool was_recording = next->reaches_sink;
    next->is_allowed = allowed;
    uint64_t change = tlm_apply(t, next);
    if (allowed) return;
    wait_for_calls(t, change);
    tlm_hold hold = tlm_hold_snapshot(&t->snapshots);
    if (was_recording) tlm_emit_stopped(t, &hold.snapshot->files, "refused");
    tlm_release_snapshot(&t->snapshots, hold);
    tlm_report_drops(t); // To nowhere: a later grant must not bring up what came before.
    for (int id = 0; id < TLM_PART_COUNT; id++) {
        tlm_part part = t->parts[id];
        if (part.self && part.refuse) part.refuse(part.self);
    }
}

bool tlm_is_recording_allowed(const telemetry *t) {
    tlm_snapshots *snapshots = (tlm_snapshots *)&t->snapshots;
    tlm_hold hold = tlm_hold_snapshot(snapshots);
    bool is_allowed = hold.snapshot->is_allowed;
    tlm_release_snapshot(snapshots, hold);
    return is_allowed;
}

// Every event that is lost is counted by its reason, and the counts become `events_dropped`.

void tlm_count_drops(telemetry *t, telemetry_status reason, uint64_t count) {
    bool is_known = reason > TELEMETRY_OK && reason < TLM_STATUS_COUNT;
    tlm_fetch_add(&t->drops.unreported[is_known ? reason : TELEMETRY_REJECTED], count);
    // A report clears this before it takes the counts, so none is left behind unnoticed.
    if (!tlm_load(&t->head.has_drops)) tlm_store(&t->head.has_drops, true);
}

void tlm_count_lost(telemetry *t, telemetry_status reason, uint64_t count) {
    tlm_fetch_add(&t->drops.lost, count);
    tlm_count_drops(t, reason, count);
}

bool tlm_report_drops(telemetry *t) {
    return tlm_report_drops_to(t, NULL);
}

bool tlm_report_drops_to(telemetry *t, const tlm_file_sinks *files) {
    if (!tlm_exchange(&t->head.has_drops, false)) return false;
    for (int i = 0; i < TLM_STATUS_COUNT; i++) {
        telemetry_status reason = (telemetry_status)i;
        uint64_t count = tlm_exchange(&t->drops.unreported[reason], 0);
        if (count == 0) continue;
        telemetry_field fields[] = {telemetry_uint("count", count),
                                    telemetry_string("reason", telemetry_status_name(reason))};
        telemetry_status status = files ? tlm_add_to_files(t, files, "events_dropped", fields, 2)
                                        : tlm_emit_own(t, "events_dropped", fields, 2);
        if (status != TELEMETRY_OK) tlm_count_drops(t, reason, count);
    }
    return true;
}

telemetry_counts telemetry_get_counts(const telemetry *t) {
    if (!tlm_is_live(t)) return (telemetry_counts){0};
    uint64_t dropped = tlm_load(&t->drops.lost);
    return (telemetry_counts){tlm_load(&t->next_seq), dropped};
}
