/// A journal as Chrome trace JSON, which Perfetto opens. It is written as the journal is read.
#ifndef TOOLS_REPORT_TRACE_H
#define TOOLS_REPORT_TRACE_H

#include "cli/output_file.h"
#include "report/symbols.h"
#include "report/timeline.h"

typedef struct report_trace {
    cli_output_file *file;
    report_symbols *symbols;
    tlm_text out, name;
    size_t named_tracebacks;
    double frames_end_us;
} report_trace;

void report_trace_begin(report_trace *trace, cli_output_file *file, report_symbols *symbols,
                        const char *journal_name);
void report_trace_add(report_trace *trace, const tlm_journal_record *record);
void report_trace_add_frame(report_trace *trace, const report_frame *frame);

/// Also frees the trace.
void report_trace_end(report_trace *trace);

#endif
