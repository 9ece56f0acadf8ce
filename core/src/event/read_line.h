/// An event line with its envelope picked out.
#ifndef TLM_EVENT_READ_LINE_H
#define TLM_EVENT_READ_LINE_H

#include "json/json.h"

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

/// Milliseconds since 1970 for an ISO 8601 time, such as `timestamp_utc`. No zone means UTC.
bool tlm_parse_timestamp(telemetry_span text, int64_t *unix_ms);

// The two ways from a line to a `tlm_event_line`: matching the library's own spelling, and looking
// up the keys of any object.

#define TLM_EVENT_LINE_START "{\"schema_version\":"
#define TLM_PROBLEM_SIZE 160

/// Neighbouring keys whose values seldom change. The event points into this copy of their text, so
/// a line that repeats it costs one comparison.
typedef struct tlm_envelope_keys {
    size_t size; ///< 0 when the event does not point here
    char text[1024];
} tlm_envelope_keys;

/// It stays where it is while `event` is in use.
typedef struct tlm_envelope_reader {
    tlm_event_line event;
    tlm_json scalars[TLM_KEY_COUNT];
    tlm_envelope_keys session_keys; ///< session_id and instance_id
    tlm_envelope_keys player_keys;  ///< From player_id to cheats_used
    tlm_json_parser payload_parser;
    tlm_json_parser context_parser;
    tlm_text decoded; ///< The envelope's strings that have escapes
} tlm_envelope_reader;

void tlm_envelope_reader_init(tlm_envelope_reader *reader, const telemetry_allocator *allocator);
void tlm_envelope_reader_free(tlm_envelope_reader *reader);

/// Fills `event` if the whole of `line` is an event as the library writes it. False says nothing
/// about the line: `tlm_envelope_read` decides.
bool tlm_envelope_match(tlm_envelope_reader *reader, telemetry_span line);

/// Fills `event` from a parsed line, or says why it is not an event.
bool tlm_envelope_read(tlm_envelope_reader *reader, const tlm_json *object,
                       char problem[TLM_PROBLEM_SIZE]);

#endif
