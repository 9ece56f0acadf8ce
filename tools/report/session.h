/// What happened in a session, gathered in one pass over its journal.
#ifndef TOOLS_REPORT_SESSION_H
#define TOOLS_REPORT_SESSION_H

#include "report/failures.h"
#include "report/pace.h"
#include "report/symbols.h"
#include "report/trace.h"

typedef struct report_options {
    uint64_t limit;
    bool lists_inputs, lists_marks;
    bool has_timeline;
    report_trace *trace; ///< Gets every record and frame; may be NULL
    report_symbols *symbols;
} report_options;

typedef struct report_session {
    report_options options;
    const tlm_json *header, *end; ///< NULL when the journal has none
    bool has_seed;
    uint64_t seed;
    uint64_t frames; ///< Finished, whether or not their times are in the journal
    bool has_times;  ///< A script may have no `t`
    uint64_t damaged_lines;
    report_pace pace;
    report_failures exceptions, warnings, notes;
    report_tally mark_names, input_types;
    report_list marks, inputs, truncations;
    report_list headers, ends, states; ///< The last of each
    report_timeline *timeline;         ///< NULL unless the options ask for it
} report_session;

/// Prints an error and returns false when there is nothing to report. Free the session either way.
bool report_session_read(report_session *session, const char *path, report_options options);

/// Whether the whole lists could be kept and read back; prints an error if not.
bool report_session_is_intact(const report_session *session);

void report_session_free(report_session *session);

#endif
