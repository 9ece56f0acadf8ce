// An emit: pack the values on the stack, stamp them, and store them.
//
// When the sink is a file, they go into the thread's lane as a compact record, which points to its
// type and envelope. Any other sink is given the event whole and with its keys, through its vtable.
// So is a file, in the rare case that no compact record will do.
#include "base/sized.h"
#include "platform/clock.h"
#include "subsystem/object.h"

/// An event that packs larger than this needs 16 KiB of the stack.
#define USUAL_EVENT_BYTES 2048

/// What a caller asked to emit: a struct that `type` describes, what `pack` can read, or else
/// `count` fields.
typedef struct request {
    telemetry_span name;
    const telemetry_event_type *type;
    const void *values;
    size_t count;
    bool essential;
    tlm_pack_fn *pack;
} request;

TLM_INLINE char *pack(tlm_packer *packer, char *out, const request *asked) {
    if (asked->pack) return asked->pack(packer, out, asked->values);
    return asked->type ? tlm_pack_struct(packer, out, asked->type, asked->values)
                       : tlm_pack_fields(packer, out, asked->values, asked->count);
}

TLM_INLINE telemetry_span name_of(const telemetry_event_type *type) {
    return (telemetry_span){type->name, type->name_size};
}

// The time

/// Events come in bursts, and one reading of the clocks serves while they are sure to show the same
/// millisecond. No reading is fresh in the child of a fork.
TLM_INLINE bool is_fresh(const telemetry *t, const tlm_cached_time *time, uint64_t ticks) {
    return time->until - ticks < t->head.ticks_within_a_ms;
}

/// Returns false in the child of a fork that the system did not wipe.
static bool read_clocks(telemetry *t, tlm_cached_time *time, uint64_t ticks, bool is_for_journal) {
    if (!tlm_is_own_process(t)) return false;
    int64_t wall_ns = tlm_config_wall_ns(&t->config);
    time->unix_ms = wall_ns / TLM_NS_PER_MS;
    uint64_t spent_ns = (uint64_t)wall_ns % TLM_NS_PER_MS; // Of the millisecond that ends first
    if (is_for_journal || tlm_load_relaxed(&t->head.game_time_bits) == TLM_NO_GAME_TIME) {
        uint64_t steady_ns = tlm_config_steady_ns(&t->config);
        time->steady_ms = steady_ns / TLM_NS_PER_MS;
        time->elapsed_s = (double)(time->steady_ms - t->created_ms) / 1000;
        if (steady_ns % TLM_NS_PER_MS > spent_ns) spent_ns = steady_ns % TLM_NS_PER_MS;
    }
    time->until =
        ticks + (TLM_NS_PER_MS - 1 - spent_ns) * t->head.ticks_within_a_ms / TLM_NS_PER_MS;
    return true;
}

TLM_INLINE double game_time(telemetry *t, const tlm_cached_time *time) {
    uint64_t bits = tlm_load_relaxed(&t->head.game_time_bits);
    double seconds;
    memcpy(&seconds, &bits, sizeof bits);
    return TLM_UNLIKELY(bits == TLM_NO_GAME_TIME) ? time->elapsed_s : seconds;
}

void tlm_stamp_times(telemetry *t, telemetry_envelope *envelope) {
    tlm_cached_time time = {0};
    read_clocks(t, &time, 0, false);
    envelope->unix_ms = time.unix_ms;
    envelope->game_time = game_time(t, &time);
}

// Events that are left out

/// `queue` is NULL unless the sink is one.
TLM_INLINE bool passes(telemetry *t, tlm_queue *queue, tlm_rule *rule,
                       const telemetry_event_type *type, double session_draw, int64_t unix_ms,
                       double *sample_rate) {
    tlm_rule_verdict verdict = tlm_apply_rule(rule, type, session_draw, unix_ms, sample_rate);
    if (verdict == TLM_OVER_LIMIT) tlm_count_drops(t, TELEMETRY_RATE_LIMITED, 1);
    if (verdict == TLM_OVER_LIMIT && queue) tlm_queue_note_drop(queue, TELEMETRY_RATE_LIMITED, 0);
    return verdict == TLM_KEEP;
}

/// Drops are reported once events get through again, and at most once a second.
TLM_INLINE void report_drops_if_due(telemetry *t, int64_t unix_ms) {
    if (TLM_LIKELY(!tlm_load_relaxed(&t->head.has_drops))) return;
    uint32_t second = (uint32_t)(unix_ms / 1000);
    if (tlm_load_relaxed(&t->head.reported_second) == second) return;
    if (tlm_exchange(&t->head.reported_second, second) != second) tlm_report_drops(t);
}

// Into a lane

static bool renew(telemetry *t, tlm_lane *lane, size_t values_size) {
    if (!tlm_begin_renewal(&t->lanes, lane)) return false;
    tlm_hold hold = tlm_hold_snapshot(&t->snapshots);
    const tlm_snapshot *now = hold.snapshot;
    tlm_queue *queue = tlm_queue_for_lanes(now);
    bool is_ready = queue && tlm_renew_lane(&t->lanes, lane, queue, &now->envelope,
                                            tlm_load(&t->next_seq), values_size);
    if (now->tap.see_compact && !lane->tap) lane->time.until = 0; // It may lack the steady clock.
    lane->tap = now->tap.see_compact;
    lane->tap_self = now->tap.compact_self;
    lane->session_draw = now->session_draw;
    tlm_release_snapshot(&t->snapshots, hold);
    return is_ready;
}

/// Any lane that is free, brought up to date. Or NULL.
TLM_NOINLINE static tlm_lane *hold_renewed_lane(telemetry *t, size_t values_size, uint64_t ticks) {
    // A clock's hook may block, so it comes first. So does the refusal of a fork's child.
    tlm_cached_time time = {0};
    bool reads_first = t->head.ticks_within_a_ms == 0;
    if (reads_first && !read_clocks(t, &time, ticks, true)) return NULL;
    tlm_lane *lane = tlm_hold_any_lane(&t->lanes);
    if (!lane) return NULL;
    if (!tlm_lane_is_ready(&t->lanes, lane, values_size) && !renew(t, lane, values_size)) {
        tlm_release_lane(lane);
        return NULL;
    }
    if (reads_first) {
        lane->time = time;
    } else if (!is_fresh(t, &lane->time, ticks)) {
        read_clocks(t, &lane->time, ticks, lane->tap != NULL);
    }
    return lane;
}

TLM_INLINE tlm_lane *hold_lane(telemetry *t, size_t values_size, uint64_t ticks) {
    uintptr_t thread = tlm_thread_self();
    tlm_lane *lane = &t->lanes.all[tlm_thread_home(thread, TLM_LANE_COUNT)];
    if (TLM_LIKELY(tlm_try_lane(lane, thread))) {
        bool is_ready = tlm_lane_is_ready(&t->lanes, lane, values_size);
        if (TLM_LIKELY(is_ready && is_fresh(t, &lane->time, ticks))) return lane;
        tlm_release_lane(lane);
    }
    return hold_renewed_lane(t, values_size, ticks);
}

/// Zeros first, so that what is copied along with the values is nothing of the game's. In pieces,
/// since GCC would clear more at once with `rep stos`.
TLM_INLINE char *start_values(char values[USUAL_EVENT_BYTES], size_t from) {
    size_t half = (TLM_PADDED_VALUES_BYTES - from) / 32 * 16;
    memset(values + from, 0, half);
    memset(values + from + half, 0, TLM_PADDED_VALUES_BYTES - from - half);
    return values;
}

TLM_INLINE void write_record(telemetry *t, tlm_lane *lane, uint32_t type_place, const char *values,
                             size_t size) {
    uint64_t seq = tlm_fetch_add(&t->next_seq, 1);
    tlm_compact_record *record = tlm_lane_record(lane);
    record->seq = seq;
    record->unix_ms = lane->time.unix_ms;
    record->game_time = game_time(t, &lane->time);
    record->envelope_at = (uint16_t)lane->envelope_at;
    record->type = (uint16_t)type_place;
    char *start = (char *)record + offsetof(tlm_compact_record, values);
    if (TLM_LIKELY(size <= TLM_PADDED_VALUES_BYTES)) {
        memcpy(start, values, TLM_PADDED_VALUES_BYTES);
    } else {
        memcpy(start, values, size);
    }
    tlm_lane_commit(lane, size);
}

TLM_INLINE bool show_to_journal(const tlm_lane *lane, const tlm_type *known,
                                const telemetry_event_type *type, telemetry_span values) {
    bool varies = known->stored.varies || (type && type->flags & TELEMETRY_FLAG_VARIES);
    return lane->tap(lane->tap_self, &known->stored, varies, values, lane->time.steady_ms);
}

/// Returns false, having done nothing that shows, if the event has to go with its keys. `values`
/// has room for a sample rate after them.
TLM_INLINE bool store(telemetry *t, const tlm_type *known, const telemetry_event_type *type,
                      char *values, size_t size, uint64_t ticks) {
    tlm_lane *lane = hold_lane(t, size, ticks);
    if (TLM_UNLIKELY(!lane)) return false;
    uint32_t type_place = tlm_queue_type_place(lane->queue, &known->stored);
    if (TLM_UNLIKELY(type_place == 0) ||
        (TLM_UNLIKELY(lane->tap) &&
         !show_to_journal(lane, known, type, (telemetry_span){values, size}))) {
        tlm_release_lane(lane);
        return false;
    }
    int64_t unix_ms = lane->time.unix_ms;
    if (TLM_UNLIKELY(tlm_load_relaxed(&known->rule->applies))) {
        double sample_rate = 0;
        if (!passes(t, lane->queue, known->rule, type, lane->session_draw, unix_ms, &sample_rate)) {
            tlm_release_lane(lane);
            return true;
        }
        if (sample_rate > 0) {
            type_place |= TLM_IS_SAMPLED;
            memcpy(values + size, &sample_rate, sizeof sample_rate);
            size += sizeof sample_rate;
        }
    }
    write_record(t, lane, type_place, values, size);
    tlm_release_lane(lane);
    report_drops_if_due(t, unix_ms);
    return true;
}

// Both read the cycle counter first, so that the packing runs while it is on its way.

TLM_INLINE bool store_struct(telemetry *t, const telemetry_event_type *type, const void *source) {
    uint64_t ticks = tlm_ticks();
    const tlm_type *known = tlm_find_type_quickly(&t->types, type->fingerprint);
    if (TLM_UNLIKELY(!known))
        known = tlm_get_type(&t->types, type->fingerprint, name_of(type), type);
    if (TLM_UNLIKELY(!known)) return false;
    _Alignas(16) char values[USUAL_EVENT_BYTES];
    const char *limit = values + sizeof values - TLM_COMPACT_SLACK;
    const char *end = tlm_put_compact(start_values(values, sizeof known->plan.masks), limit,
                                      &known->plan, type, source);
    if (TLM_UNLIKELY(!end)) return false;
    return store(t, known, type, values, (size_t)(end - values), ticks);
}

/// The type of these is only their name, so their keys go with their values.
TLM_INLINE bool store_fields(telemetry *t, const request *asked) {
    if (TLM_UNLIKELY(asked->name.size - 1 >= TELEMETRY_MAX_STRING_BYTES)) return false;
    uint64_t ticks = tlm_ticks();
    uint64_t key = tlm_name_key(asked->name);
    const tlm_type *known = tlm_find_type_quickly(&t->types, key);
    if (TLM_UNLIKELY(!known)) known = tlm_get_type(&t->types, key, asked->name, NULL);
    _Alignas(16) char values[USUAL_EVENT_BYTES];
    tlm_packer packer = tlm_event_packer(values + sizeof values - sizeof(double));
    const char *end = pack(&packer, start_values(values, 0), asked);
    if (TLM_UNLIKELY(!known || !end || packer.cut_a_string)) return false;
    if (tlm_has_rule(asked->type)) tlm_store_relaxed(&known->rule->applies, true);
    return store(t, known, asked->type, values, (size_t)(end - values), ticks);
}

// Through the sink's vtable

static telemetry_status hand_to_sink(telemetry *t, tlm_hold hold, const telemetry_event *event,
                                     const telemetry_event_type *type, telemetry_status problem) {
    const tlm_snapshot *now = hold.snapshot;
    tlm_queue *queue = now->is_queue ? tlm_queue_of_sink(now->sink) : NULL;
    telemetry_envelope envelope = now->envelope;
    tlm_cached_time unshared = {0}, *time = hold.reader ? &hold.reader->time : &unshared;
    uint64_t ticks = tlm_ticks();
    if (!is_fresh(t, time, ticks) && !read_clocks(t, time, ticks, false)) return TELEMETRY_OK;
    envelope.unix_ms = time->unix_ms;
    envelope.game_time = game_time(t, time);
    if (!event->essential && !passes(t, queue, tlm_find_rule(&t->types, event->name, type), type,
                                     now->session_draw, envelope.unix_ms, &envelope.sample_rate)) {
        return TELEMETRY_OK;
    }
    envelope.seq = tlm_fetch_add(&t->next_seq, 1);
    if (problem != TELEMETRY_OK && queue) tlm_queue_note_drop(queue, problem, envelope.seq + 1);
    if (problem == TELEMETRY_OK) problem = now->vtable.emit(now->sink, &envelope, event);
    if (problem != TELEMETRY_OK) tlm_count_lost(t, problem, 1);
    if (problem == TELEMETRY_OK && !event->essential) report_drops_if_due(t, envelope.unix_ms);
    return problem;
}

/// `problem` is why the event cannot be sent. Such an event still takes its number, and is counted.
static telemetry_status send_keyed(telemetry *t, const telemetry_event *event,
                                   const telemetry_event_type *type, telemetry_status problem) {
    tlm_hold hold = tlm_hold_snapshot(&t->snapshots);
    tlm_tap tap = hold.snapshot->tap;
    if (tap.see && problem == TELEMETRY_OK && tlm_is_own_process(t)) tap.see(tap.self, event, type);
    if (hold.snapshot->reaches_sink) problem = hand_to_sink(t, hold, event, type, problem);
    tlm_release_snapshot(&t->snapshots, hold);
    return problem;
}

static void warn_once(telemetry *t, telemetry_span name, telemetry_status code, const char *what) {
    if (tlm_is_first_warning(&t->types, name)) TLM_WARN(t, code, "%s: %s", name.data, what);
}

/// An event that is large, or past a limit. Apart, so that others need little of the stack.
TLM_RARE static telemetry_status emit_unusual(telemetry *t, request asked) {
    static const char *const problems[] = {
        [TLM_PACK_NO_ROOM] = "dropped, because its payload is over 16 KiB",
        [TLM_PACK_TOO_MANY_FIELDS] = "dropped, because an object in it has over 64 fields",
        [TLM_PACK_TOO_DEEP] = "dropped, because it has over 8 levels",
        [TLM_PACK_UNKNOWN_KIND] = "dropped, because a field is of no known kind",
    };
    if (!tlm_is_live(t)) return TELEMETRY_OK;
    char name[TELEMETRY_MAX_STRING_BYTES + 1], packed[TELEMETRY_MAX_EVENT_BYTES + TLM_PACK_SLACK];
    bool has_name = asked.name.size > 0, cut_name = asked.name.size > TELEMETRY_MAX_STRING_BYTES;
    asked.name = tlm_copy_cut(name, has_name ? asked.name.data : "(no name)");
    tlm_packer packer = tlm_event_packer(packed + sizeof packed);
    char *end = pack(&packer, packed, &asked);
    if (end && end - packed > TELEMETRY_MAX_EVENT_BYTES) packer.problem = TLM_PACK_NO_ROOM;

    telemetry_status problem = !has_name || packer.problem == TLM_PACK_UNKNOWN_KIND
                                   ? TELEMETRY_INVALID
                               : packer.problem ? TELEMETRY_TOO_LARGE
                                                : TELEMETRY_OK;
    if (problem != TELEMETRY_OK) {
        warn_once(t, asked.name, problem, has_name ? problems[packer.problem] : "dropped");
    } else if (packer.cut_a_string || cut_name) {
        warn_once(t, asked.name, TELEMETRY_TOO_LARGE, "a string was cut to 256 bytes");
    }
    telemetry_event event = {
        asked.name, {packed, end ? (size_t)(end - packed) : 0}, asked.essential};
    return send_keyed(t, &event, asked.type, problem);
}

TLM_NOINLINE static void emit_keyed(telemetry *t, request asked) {
    char packed[768];
    tlm_packer packer = tlm_event_packer(packed + sizeof packed);
    char *end = pack(&packer, packed, &asked);
    if (end && !packer.cut_a_string && asked.name.size - 1 < TELEMETRY_MAX_STRING_BYTES) {
        telemetry_event event = {asked.name, {packed, (size_t)(end - packed)}, false};
        send_keyed(t, &event, asked.type, TELEMETRY_OK);
    } else {
        emit_unusual(t, asked);
    }
}

// The calls

TLM_INLINE telemetry_span measure_name(const char *name) {
    return (telemetry_span){name, name ? strnlen(name, TELEMETRY_MAX_STRING_BYTES + 1) : 0};
}

TLM_INLINE bool has_lanes(const telemetry *t) {
    return tlm_load_relaxed(&t->head.route) & TLM_ROUTE_HAS_LANES;
}

/// For the requests that games seldom make, which share one copy of the code.
TLM_NOINLINE static void emit_by_name(telemetry *t, request asked) {
    if (!has_lanes(t) || !store_fields(t, &asked)) emit_keyed(t, asked);
}

TLM_NOINLINE static void emit_struct_by_name(telemetry *t, const telemetry_event_type *type,
                                             const void *values) {
    if (!telemetry_is_on(t)) return;
    emit_by_name(t, (request){.name = name_of(type), .type = type, .values = values});
}

void telemetry_emit_typed(telemetry *t, const telemetry_event_type *type, const void *values) {
    if (TLM_UNLIKELY(!t) || TLM_UNLIKELY(!type)) return;
    if (TLM_UNLIKELY(type->size < TLM_END_OF(telemetry_event_type, fingerprint)) ||
        TLM_UNLIKELY(!values) || TLM_UNLIKELY(!has_lanes(t)) ||
        TLM_UNLIKELY(!store_struct(t, type, values))) {
        emit_struct_by_name(t, type, values);
    }
}

void telemetry_emit(telemetry *t, const char *name, const telemetry_field *fields, size_t count) {
    if (!telemetry_is_on(t)) return;
    request asked = {.name = measure_name(name), .values = fields, .count = count};
    if (!has_lanes(t) || !store_fields(t, &asked)) emit_keyed(t, asked);
}

void tlm_emit_foreign(telemetry *t, const char *name, tlm_pack_fn *packer, const void *source) {
    if (!telemetry_is_on(t)) return;
    emit_by_name(t, (request){.name = measure_name(name), .values = source, .pack = packer});
}

telemetry_status tlm_emit_own(telemetry *t, const char *name, const telemetry_field *fields,
                              size_t count) {
    if (!telemetry_is_on(t)) return TELEMETRY_OK;
    return emit_unusual(t, (request){measure_name(name), NULL, fields, count, true, NULL});
}
