/// How long the frames took, in the same memory however many there are.
#ifndef TOOLS_REPORT_PACE_H
#define TOOLS_REPORT_PACE_H

#include "report/tally.h"
#include "report/timeline.h"

#define REPORT_SLOWEST 5

/// All zeros is no frames.
typedef struct report_pace {
    uint64_t count;
    uint64_t end_frame; ///< The one after the last
    double total_ms;
    double end_s; ///< When the last one ended
    uint64_t stalls;
    double stall_ms; ///< The header's, or 0 if it has none
    report_frame slowest[REPORT_SLOWEST];
    size_t slowest_count;
    report_tally phases_ms;
    uint64_t *histogram;
} report_pace;

typedef void report_frame_fn(void *user, const report_frame *frame);

/// Takes a `frames` record, and gives each of its frames to `visit`, which may be NULL.
void report_pace_add(report_pace *pace, const tlm_journal_record *block, report_frame_fn *visit,
                     void *user);

/// Between the two nearest frames, each to five digits. There must be a frame.
double report_pace_quantile_ms(const report_pace *pace, double fraction);

void report_pace_free(report_pace *pace);

#endif
