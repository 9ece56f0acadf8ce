/// An envelope and an event as one line of JSON.
#ifndef TLM_EVENT_LINE_H
#define TLM_EVENT_LINE_H

#include "event/pack.h"
#include "event/unpack.h"

/// What comes before an event's name, and between that and its id.
#define TLM_LINE_START "{\"schema_version\":1,\"event\":"
#define TLM_EVENT_ID_KEY ",\"event_id\":\""

/// Enough for a line whose strings and packed fields come to so many bytes.
#define TLM_LINE_SIZE(size) (TLM_PACKED_JSON_SIZE(size) + 640)

/// Most of a line's text is that of the line before, and copying beats formatting. This points
/// into that line and its envelope's strings, so zero it when either goes away.
typedef struct tlm_last_line {
    /// A caller may change its `seq`, its times and its sample rate, and pass it for the next line.
    telemetry_envelope envelope;
    const char *source;         ///< For that caller to know it by; NULL when another envelope comes
    int64_t unix_ms;            ///< Of `id_and_time`
    double seconds;             ///< Of `game_time`
    telemetry_span id_and_time; ///< From `event_id` to `timestamp_utc`
    telemetry_span game_time;   ///< The number
    telemetry_span session;     ///< From `session_id` to the key `seq`
    telemetry_span peer;        ///< From `player_id` to the key `payload`
} tlm_last_line;

/// The layout of a payload that is packed fields, and not compact values.
#define TLM_OWN_KEYS ((telemetry_span){NULL, 0})

static inline char *tlm_put_payload(char *out, telemetry_span payload, telemetry_span layout) {
    return layout.size ? tlm_put_compact_json(out, payload, layout)
                       : tlm_put_packed_json(out, payload);
}

/// Writes the line and its newline and returns the end, or NULL if the packed fields are damaged.
char *tlm_put_line(char *out, const telemetry_envelope *envelope, const telemetry_event *event,
                   telemetry_span layout, tlm_last_line *last);

#endif
