#ifndef TLM_SUBSYSTEM_VTABLE_H
#define TLM_SUBSYSTEM_VTABLE_H

#include <telemetry/sink.h>

/// A sink's table as this release declares it, with NULL for the calls that an older one lacks.
/// All zeros for the null sink.
telemetry_sink_vtable tlm_read_vtable(telemetry_sink sink);

/// Writes what the sink says of itself, or "null" or "custom".
void tlm_describe_vtable(const telemetry_sink_vtable *vtable, void *self, char *text,
                         size_t capacity);

#endif
