#include "perf.h"

#include "os.h"
#include "telemetry_events.h"

#include <stdlib.h>

static int compare_floats(const void *a, const void *b) {
    float x = *(const float *)a, y = *(const float *)b;
    return (x > y) - (x < y);
}

static void emit_sample(perf *p, telemetry *t) {
    qsort(p->frame_ms, PERF_FRAMES, sizeof *p->frame_ms, compare_floats);
    telemetry_perf_sample event = {
        .frames = PERF_FRAMES,
        .frame_ms = p->frame_ms[PERF_FRAMES / 2],
        .p95_frame_ms = p->frame_ms[PERF_FRAMES * 95 / 100],
        .worst_frame_ms = p->frame_ms[PERF_FRAMES - 1],
    };
    telemetry_emit_perf_sample(t, &event);
}

void perf_end_frame(perf *p, telemetry *t) {
    uint64_t now_ns = os_now_ns();
    if (p->last_ns) {
        p->last_ms = (float)(now_ns - p->last_ns) / (float)NS_PER_MS;
        p->frame_ms[p->count++] = p->last_ms;
    }
    p->last_ns = now_ns;
    if (p->count < PERF_FRAMES) return;
    // This payload takes a sort to gather, so it is worth asking first.
    if (telemetry_is_on(t)) emit_sample(p, t);
    p->count = 0;
}
