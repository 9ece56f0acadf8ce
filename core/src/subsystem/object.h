/// The subsystem's fields, for the files of this folder alone.
#ifndef TLM_SUBSYSTEM_OBJECT_H
#define TLM_SUBSYSTEM_OBJECT_H

#include "subsystem/snapshots.h"
#include "subsystem/types.h"

#define TLM_NO_GAME_TIME UINT64_MAX ///< As the bits of a double, a NaN
#define TLM_STATUS_COUNT (TELEMETRY_REJECTED + 1)

typedef struct tlm_drops {
    tlm_atomic_u64 unreported[TLM_STATUS_COUNT];
    tlm_atomic_u64 lost;
} tlm_drops;

typedef struct tlm_session {
    tlm_mutex lock; ///< Held from a change of session until its event is out
    uint8_t last_id[16];
    bool is_running;
    bool taints_next;
    uint64_t started_ns;
} tlm_session;

typedef struct tlm_watch {
    tlm_atomic_u64 beats; ///< Frames and the like; the game's threads may lose a count
    tlm_atomic_u64 thread, thread_number; ///< Of the last
    tlm_atomic_u64 disarmed_at;           ///< The beats when the last session ended
    tlm_atomic_u64 excused_at;            ///< And when a stall was excused, plus one
    tlm_atomic_u32 excused_ms;
    tlm_atomic_bool is_minimised;
    tlm_atomic_u64 hung_ms;

    // Only the thread that has claimed the subsystem's slot may use these.
    uint64_t seen_beats, looked_ns, stalled_ns;
    bool has_told_parts;
} tlm_watch;

/// It has pages of its own, which is what lets a fork wipe it.
struct telemetry { // NOLINT(clang-analyzer-optin.performance.Padding): a line for each writer
    tlm_subsystem_head head;
    uint64_t created_ms;
    uint64_t instance_id;
    telemetry_config config;
    tlm_part parts[TLM_PART_COUNT];
    char *strings; ///< The config's
    tlm_atomic_u64 sink_changes;
    bool is_quitting;
    tlm_atomic_bool has_crashed, has_exited;

    _Alignas(2 * TLM_CACHE_LINE) tlm_atomic_u64 next_seq;
    _Alignas(2 * TLM_CACHE_LINE) tlm_drops drops;
    _Alignas(TLM_CACHE_LINE) tlm_watch watch;
    tlm_session session;
    tlm_lanes lanes;
    tlm_snapshots snapshots;
    tlm_types types;
};

/// Publishes a snapshot from `tlm_copy_snapshot` and brings `route` into line with it.
uint64_t tlm_apply(telemetry *t, tlm_snapshot *changed);

/// The queue that takes the snapshot's events as compact records, or NULL.
tlm_queue *tlm_queue_for_lanes(const tlm_snapshot *snapshot);

/// Reads the clocks for an event that is not sent by an emit. `t` is live.
void tlm_stamp_times(telemetry *t, telemetry_envelope *envelope);

/// `telemetry_set_sink`, with the time that the old sink gets.
void tlm_replace_sink(telemetry *t, telemetry_sink sink, uint32_t timeout_ms);

/// Emits an `events_dropped` for each reason that has a count. Returns whether there was one.
bool tlm_report_drops(telemetry *t);

/// The same to these files alone, or with NULL to the sink.
bool tlm_report_drops_to(telemetry *t, const tlm_file_sinks *files);

/// Adds one of the library's own events to these files, whether or not others still reach them. It
/// calls no sink of the game's, and is safe in a signal handler.
telemetry_status tlm_add_to_files(telemetry *t, const tlm_file_sinks *files, const char *name,
                                  const telemetry_field *fields, size_t count);

/// Says, if a session is running, that its events stop here. The tools believe that only of a last
/// line, so no emit may still be on its way to the files.
void tlm_emit_stopped(telemetry *t, const tlm_file_sinks *files, const char *reason);

/// Counts an event that is left out. It took a number unless the reason is a rate limit.
void tlm_count_drops(telemetry *t, telemetry_status reason, uint64_t count);

/// `telemetry_end_session` for an exit, which may have interrupted anything.
void tlm_end_session_at_exit(telemetry *t, const tlm_file_sinks *files);

/// Turns any 16 bytes into a number from 0 to below 1.
double tlm_draw_from(const uint8_t id[16]);

/// Copies at most TELEMETRY_MAX_STRING_BYTES and a terminator. `text` may be NULL.
telemetry_span tlm_copy_cut(char *copy, const char *text);

#endif
