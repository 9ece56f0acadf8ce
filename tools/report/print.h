/// The forms of a report. Each writes as it goes, since a list may be as long as the journal.
#ifndef TOOLS_REPORT_PRINT_H
#define TOOLS_REPORT_PRINT_H

#include "cli/memory.h"
#include "cli/output_file.h"
#include "report/session.h"

typedef struct report_printer {
    report_session *session;
    cli_output_file *file;
    tlm_text out; ///< On its way to the file
} report_printer;

static inline void report_flush(cli_output_file *file, tlm_text *out) {
    if (out->failed) cli_out_of_memory();
    cli_output_write(file, out->data, out->size);
    tlm_text_clear(out);
}

void report_print_text(report_printer *p);
void report_print_json(report_printer *p);
void report_print_page(report_printer *p, const char *journal_name);

#endif
