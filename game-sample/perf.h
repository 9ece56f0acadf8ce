/// Frame times, summed up in a `perf_sample` now and then.
#ifndef SAMPLE_PERF_H
#define SAMPLE_PERF_H

#include <telemetry/base.h>

enum { PERF_FRAMES = 600 };

/// Start from zeros.
typedef struct perf {
    uint64_t last_ns;
    float last_ms;
    uint32_t count;
    float frame_ms[PERF_FRAMES];
} perf;

void perf_end_frame(perf *p, telemetry *t);

#endif
