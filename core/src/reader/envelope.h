/// The two ways from a line to a `tlm_event_line`: matching the library's own spelling, and looking
/// up the keys of any object.
#ifndef TLM_READER_ENVELOPE_H
#define TLM_READER_ENVELOPE_H

#include "reader/event.h"

#define TLM_EVENT_LINE_START "{\"schema_version\":"
#define TLM_PROBLEM_SIZE 160

/// Neighbouring keys whose values seldom change. The event points into this copy of their text, so
/// a line that repeats it costs one comparison.
typedef struct tlm_envelope_run {
    size_t size; ///< 0 when the event does not point here
    char text[1024];
} tlm_envelope_run;

/// It stays where it is while `event` is in use.
typedef struct tlm_envelope_reader {
    tlm_event_line event;
    tlm_json scalars[TLM_KEY_COUNT];
    tlm_envelope_run session_run; ///< session_id and instance_id
    tlm_envelope_run player_run;  ///< From player_id to cheats_used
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

/// Puts a value, which may be null or NULL, in the event's `values` and in the field that decodes
/// it. A string with escapes is left as it was written. False for a value of the wrong type.
bool tlm_envelope_set(tlm_event_line *event, tlm_event_key key, const tlm_json *value);

#endif
