/// Shows a state's value so that a reader can see how it differs from the recorded one.
#ifndef TOOLS_COMPARE_CONTRAST_H
#define TOOLS_COMPARE_CONTRAST_H

#include "compare/match.h"

/// Continues a name with "=VALUE". In a large value it goes on to the first part that differs:
/// ".70.hp=4 (recorded 5)".
void contrast_add(tlm_text *line, packed held, packed recorded, leeway allowed);

#endif
