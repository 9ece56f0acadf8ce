/// Which states each sample may have been read from.
#ifndef TOOLS_COMPARE_WINDOWS_H
#define TOOLS_COMPARE_WINDOWS_H

#include "compare/table.h"

#define MAX_SHIFT_FRAMES 8

/// A run of the trace's rows.
typedef struct window {
    size_t first, end;
    bool overhangs; ///< It would reach past an end of the trace
} window;

/// A sample's range of clocks. A frame is the states that share a clock, and frames are numbered
/// on past both ends of the trace, as if its clock kept its pace.
typedef struct frame_range {
    int64_t first, end;
} frame_range;

typedef struct windows {
    frame_range *ranges;    ///< One for each sample
    uint32_t *frame_starts; ///< Each frame's first row, and then the number of rows
    size_t frame_count;
    size_t covered; ///< How many samples have a state in their window. They are the first ones.
    size_t early;   ///< How many samples come before the first state
} windows;

windows windows_find(const table *recording, const table *trace);
void windows_free(windows *all);

/// A sample's window, were its clock `shift` frames later.
window windows_at(const windows *all, size_t sample, int shift);

#endif
