/// Whether an event's envelope is whole, and its values are of the form that the library writes.
#ifndef TOOLS_CHECK_ENVELOPE_H
#define TOOLS_CHECK_ENVELOPE_H

#include "check/findings.h"

void check_envelope(const tlm_event_line *event, const input_place *place, findings *found);

/// 32 hex digits.
bool check_is_hashed_id(telemetry_span text);

#endif
