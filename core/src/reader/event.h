/// An event line with its envelope picked out.
#ifndef TLM_READER_EVENT_H
#define TLM_READER_EVENT_H

#include "reader/json.h"

/// In the order of a line.
typedef enum tlm_event_key {
    TLM_KEY_SCHEMA_VERSION,
    TLM_KEY_EVENT,
    TLM_KEY_EVENT_ID,
    TLM_KEY_TIMESTAMP_UTC,
    TLM_KEY_GAME_TIME,
    TLM_KEY_SESSION_ID,
    TLM_KEY_INSTANCE_ID,
    TLM_KEY_SEQ,
    TLM_KEY_PLAYER_ID,
    TLM_KEY_IS_SERVER,
    TLM_KEY_PARTY_SIZE,
    TLM_KEY_BUILD,
    TLM_KEY_MAP,
    TLM_KEY_CHEATS_USED,
    TLM_KEY_PAYLOAD,
    TLM_KEY_CONTEXT, ///< This one and the next two are on some lines only
    TLM_KEY_SAMPLE_RATE,
    TLM_KEY_REPLAYED,
    TLM_KEY_COUNT,
} tlm_event_key;

/// "schema_version" and so on.
const char *tlm_event_key_name(tlm_event_key key);

/// The key that a member of a line has, or TLM_KEY_COUNT when it is not one of the envelope's.
tlm_event_key tlm_event_key_of(const tlm_json *member);

/// Everything is borrowed until the next line is read. A line is an event when it has `event` and
/// `event_id`, and each other envelope key is absent, null or of its proper type.
typedef struct tlm_event_line {
    /// Decoded, not terminated. `data` is NULL for a key that is absent or null.
    telemetry_span name, event_id, timestamp_utc, session_id, instance_id, player_id, build, map;

    uint64_t seq; ///< This and the next four are 0 for a key that is absent or null
    uint64_t party_size;
    bool is_server;
    bool cheats_used;
    bool replayed;

    const tlm_json *payload; ///< Always an object

    /// Each key's value, or NULL when it is absent or null. Reals are decoded from here, by those
    /// who need them: `tlm_json_double_or(event->values[TLM_KEY_GAME_TIME], 0)`.
    const tlm_json *values[TLM_KEY_COUNT];

    telemetry_span text; ///< The line as it was written

    /// The whole line, or NULL when its envelope was matched as the library writes it. Such a line
    /// has no keys but those in `values`.
    const tlm_json *object;
} tlm_event_line;

/// Appends the clean line and a newline: compact, the envelope in order, then any other keys.
void tlm_event_write(tlm_text *out, const tlm_event_line *event);

/// Milliseconds since 1970 for an RFC 3339 time, such as `timestamp_utc`.
bool tlm_parse_timestamp(telemetry_span text, int64_t *unix_ms);

#endif
