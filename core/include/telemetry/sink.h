/// What a sink is given, and how to write one. <telemetry/sinks.h> has the ready-made ones.
#ifndef TELEMETRY_SINK_H
#define TELEMETRY_SINK_H

#include <telemetry/field.h>

#define TELEMETRY_UUID_SIZE 37 ///< 36 characters and a terminator

/// What the subsystem stamps on an event. The struct only grows at its end.
typedef struct telemetry_envelope {
    uint64_t seq;
    int64_t unix_ms;
    double game_time;
    double sample_rate; ///< 0 when the event is not sampled
    uint64_t instance_id;
    uint8_t session_id[16]; ///< A UUID; all zeros outside a session
    telemetry_id player_id;
    uint32_t party_size;
    bool is_server;
    bool cheats_used;
    bool replayed;
    telemetry_span build;   ///< Terminated
    telemetry_span map;     ///< Terminated
    telemetry_span context; ///< Packed fields; empty when the game set none
} telemetry_envelope;

/// An event that is within the limits. The struct only grows at its end.
typedef struct telemetry_event {
    telemetry_span name;    ///< Terminated
    telemetry_span payload; ///< Packed fields, which hold no pointers and can be copied
    bool essential;         ///< One of the library's own: keep it even when short of room
} telemetry_event;

// Qt defines `emit` as a macro.
#pragma push_macro("emit")
#undef emit

/// Only `emit` is required. The subsystem copies this table.
typedef struct telemetry_sink_vtable {
    size_t size; ///< sizeof(telemetry_sink_vtable); the struct only grows at its end

    /// Called on the emitting threads, several at once, with data that is borrowed until it
    /// returns. Any status but TELEMETRY_OK is counted as a dropped event with that reason.
    telemetry_status (*emit)(void *self, const telemetry_envelope *envelope,
                             const telemetry_event *event);
    /// Waits until what `emit` took is stored. Any thread, also during an `emit`.
    telemetry_status (*flush)(void *self, uint32_t timeout_ms);
    /// Stores what it can in the time and frees the sink. No other call is running or follows.
    void (*destroy)(void *self, uint32_t timeout_ms);
    /// `flush` for the crash handler: it may only do what is safe in a signal handler.
    void (*rescue)(void *self, uint32_t timeout_ms);
    /// Writes a terminated phrase for `telemetry.Status`, such as "file Saved/Telemetry/…".
    void (*describe)(void *self, char *text, size_t capacity);
} telemetry_sink_vtable;

#pragma pop_macro("emit")

/// All zeros is the null sink.
typedef struct telemetry_sink {
    const telemetry_sink_vtable *vtable;
    void *self;
} telemetry_sink;

/// Takes ownership of `sink`, and destroys the old one once the emits inside it have returned.
/// Any thread, but not from inside a sink.
TELEMETRY_API void telemetry_set_sink(telemetry *t, telemetry_sink sink);

/// A size of buffer that is enough for `telemetry_format_line`. Pure.
TELEMETRY_API size_t telemetry_line_capacity(const telemetry_envelope *envelope,
                                             const telemetry_event *event);

/// Writes the event's JSON line, with its newline and a terminator, and returns its length.
/// Returns 0 if `capacity` is below `telemetry_line_capacity` or the packed fields are damaged.
/// Pure.
TELEMETRY_API size_t telemetry_format_line(const telemetry_envelope *envelope,
                                           const telemetry_event *event, char *line,
                                           size_t capacity);

/// Writes the line's `event_id`. Pure.
TELEMETRY_API void telemetry_event_id(const telemetry_envelope *envelope,
                                      char id[TELEMETRY_UUID_SIZE]);

/// Takes the first field off `packed`, or returns false at the end. `key` is not terminated, and
/// `value->key` is NULL. A string comes as TELEMETRY_KIND_SIZED_STRING. For an array or an object,
/// `inside` is set to its packed items. Pure.
TELEMETRY_API bool telemetry_next_field(telemetry_span *packed, telemetry_span *key,
                                        telemetry_field *value, telemetry_span *inside);

#endif
