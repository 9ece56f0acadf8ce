/// All that a playtest's page shows, as the object that --json prints. docs/playtest.md lists its
/// keys.
#ifndef TOOLS_PLAYTEST_REPORT_H
#define TOOLS_PLAYTEST_REPORT_H

#include "playtest/backend.h"

#define REPORT_VERSION 1

/// `known` words the events that fit it. Returns NULL after printing why.
json_t *report_make(const backend *source, json_t *questions, const catalogue *known);

void report_print(json_t *report);
void report_write_page(json_t *report, tlm_text *html);

#endif
