/// Payloads as JSON: the packed fields of event/pack.h, and the compact values of event/compact.h.
#ifndef TLM_EVENT_UNPACK_H
#define TLM_EVENT_UNPACK_H

#include <telemetry/sink.h>

#define TLM_MAX_PACKED_LEVELS 48

/// Enough for the JSON of so many bytes of packed fields.
#define TLM_PACKED_JSON_SIZE(size) (6 * (size) + 64)

/// Writes the fields as a JSON object and returns its end, or NULL if they are damaged.
char *tlm_put_packed_json(char *out, telemetry_span packed);

/// The same for compact values. `out` has TLM_PACKED_JSON_SIZE of them and their layout.
char *tlm_put_compact_json(char *out, telemetry_span values, telemetry_span layout);

#endif
