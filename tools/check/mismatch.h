/// Where an event differs from what its catalogue says. Any field may be null or absent.
#ifndef TOOLS_CHECK_MISMATCH_H
#define TOOLS_CHECK_MISMATCH_H

#include "catalogue.h"
#include "check/findings.h"

/// Returns whether it matches.
bool check_against_catalogue(const catalogue *c, const tlm_event_line *event,
                             const input_place *place, findings *found, tlm_text *scratch);

#endif
