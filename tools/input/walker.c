#include "input/walker.h"

#include "cli/console.h"
#include "input/failure.h"

#include <stdarg.h>
#include <stdio.h>

void input_print_notice(input_notice kind, const input_place *place, const char *message) {
    if (kind == INPUT_UNUSABLE)
        cli_error_at(place->file, place->line, "%s", message);
    else if (kind == INPUT_SKIPPED)
        cli_note("%s: %s", place->file, message);
    else
        cli_warn(place->file, place->line, "%s", message);
}

void input_notify(input_walker *walker, input_notice kind, input_place place, const char *format,
                  ...) {
    input_totals *totals = &walker->totals;
    totals->skipped += kind == INPUT_SKIPPED;
    totals->damaged_lines += kind == INPUT_DAMAGED_LINE;
    totals->damaged_files += kind == INPUT_DAMAGED_FILE;
    totals->unusable += kind == INPUT_UNUSABLE;

    char message[320];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    if (walker->visitor->notice)
        walker->visitor->notice(walker->visitor->user, kind, &place, message);
    else
        input_print_notice(kind, &place, message);
}

void input_notify_failure(input_walker *walker, input_place place, int error) {
    // A bomb is told of once, under the name of the outermost file.
    if (error == INPUT_BOMB) return;
    bool is_damage = error == INPUT_CUT_SHORT || error == INPUT_CORRUPT;
    input_notify(walker, is_damage ? INPUT_DAMAGED_FILE : INPUT_UNUSABLE, place, "%s%s",
                 is_damage ? "" : "cannot read it: ", input_describe_error(error).text);
}

void input_show_progress(const input_walker *walker) {
    if (!walker->visitor->progress_label) return;
    uint64_t in_file = walker->budget ? input_budget_progress(walker->budget) : 0;
    cli_progress(walker->visitor->progress_label,
                 walker->total_bytes ? walker->finished_bytes + in_file : walker->totals.events,
                 walker->total_bytes);
}
