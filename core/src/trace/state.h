/// A trace's line. Unlike an event's, it cuts and rounds nothing.
#ifndef TLM_TRACE_STATE_H
#define TLM_TRACE_STATE_H

#include "format/text.h"

#include <telemetry/trace.h>

/// Appends the object and a newline. Returns false for fields that nest too deeply.
bool tlm_trace_add_state(tlm_text *text, const telemetry_field *fields, size_t count);

#endif
