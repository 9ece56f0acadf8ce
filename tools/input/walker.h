/// What the parts of a walk share: the visitor, the totals and the progress line.
#ifndef TOOLS_INPUT_WALKER_H
#define TOOLS_INPUT_WALKER_H

#include "input/budget.h"
#include "input/find.h"
#include "input/input.h"

typedef struct input_walker {
    const input_visitor *visitor;
    input_totals totals;
    uint64_t total_bytes;
    uint64_t finished_bytes;
    const input_budget *budget; ///< Of the file being read, or NULL
} input_walker;

/// Counts the notice and gives it to the visitor.
void input_notify(input_walker *walker, input_notice kind, input_place place, const char *format,
                  ...) TLM_PRINTF(4);

/// The notice for a source that failed with an errno value.
void input_notify_failure(input_walker *walker, input_place place, int error);

void input_show_progress(const input_walker *walker);

/// Reads one file, whatever it holds, to its end.
void input_read_file(input_walker *walker, const input_file *file);

#endif
