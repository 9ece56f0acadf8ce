/// A comparison's result, for people and for programs.
#ifndef TOOLS_COMPARE_PRINT_H
#define TOOLS_COMPARE_PRINT_H

#include "compare/verdict.h"

void comparison_print_text(const comparison *c);
void comparison_print_json(const comparison *c);

/// Adds what a verdict's shift means, as a clause.
void verdict_add_shift(tlm_text *text, const verdict *v);

#endif
