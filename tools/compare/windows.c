#include "compare/windows.h"

#include "cli/memory.h"

#include <math.h>
#include <stdlib.h>

static void find_frames(windows *all, const table *trace) {
    all->frame_starts = cli_allocate(trace->row_count + 1, sizeof *all->frame_starts);
    for (uint32_t i = 0; i < trace->row_count; i++) {
        if (!i || exact_order(trace->rows[i - 1].clock, trace->rows[i].clock) != 0)
            all->frame_starts[all->frame_count++] = i;
    }
    all->frame_starts[all->frame_count] = (uint32_t)trace->row_count;
}

static exact clock_of(const windows *all, const table *trace, size_t frame) {
    return trace->rows[all->frame_starts[frame]].clock;
}

static exact last_clock_of_range(const table *recording, size_t sample) {
    const row *at = &recording->rows[sample];
    if (sample + 1 < recording->row_count) return at[1].clock;
    return sample ? exact_continue(at[-1].clock, at->clock) : at->clock;
}

/// How many whole frames `clock` lies beyond the frame `edge`, whose neighbour is `inner`.
static int64_t frames_beyond(const windows *all, const table *trace, exact clock, size_t edge,
                             size_t inner) {
    if (all->frame_count < 2) return 0;
    exact end = clock_of(all, trace, edge);
    double frames = exact_distance(clock, end) / exact_distance(end, clock_of(all, trace, inner));
    // A clock in seconds has rounding errors, which must not cost a frame.
    return frames > 0 ? (int64_t)fmin(frames + 1e-6, 2 * MAX_SHIFT_FRAMES) : 0;
}

windows windows_find(const table *recording, const table *trace) {
    windows all = {.ranges = cli_allocate(recording->row_count, sizeof *all.ranges)};
    find_frames(&all, trace);
    size_t last = all.frame_count - 1;
    size_t first = 0, end = 0;
    for (size_t i = 0; i < recording->row_count; i++) {
        exact from = recording->rows[i].clock, to = last_clock_of_range(recording, i);
        while (first <= last && exact_order(clock_of(&all, trace, first), from) < 0) first++;
        while (end <= last && exact_order(clock_of(&all, trace, end), to) <= 0) end++;
        all.covered += first <= last;
        all.early += exact_order(from, trace->rows[0].clock) < 0;

        frame_range *range = &all.ranges[i];
        *range = (frame_range){(int64_t)first, (int64_t)end};
        if (first == 0) range->first = -frames_beyond(&all, trace, from, 0, 1);
        if (end == 0 && range->first < 0) range->end = 1 - frames_beyond(&all, trace, to, 0, 1);
        if (end == 0 && range->end > 0) range->end = 0;
        if (end > last) range->end += frames_beyond(&all, trace, to, last, last - 1);
    }
    return all;
}

void windows_free(windows *all) {
    free(all->ranges);
    free(all->frame_starts);
}

static size_t first_row_from(const windows *all, int64_t frame) {
    if (frame < 0) return 0;
    return all->frame_starts[(size_t)frame < all->frame_count ? (size_t)frame : all->frame_count];
}

window windows_at(const windows *all, size_t sample, int shift) {
    int64_t first = all->ranges[sample].first + shift, end = all->ranges[sample].end + shift;
    bool has_state_after = end < (int64_t)all->frame_count;
    return (window){first_row_from(all, first), first_row_from(all, end) + has_state_after,
                    .overhangs = first < 0 || !has_state_after};
}
