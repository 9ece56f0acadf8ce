/// What every chart with two axes has around its marks. Positions within are percentages.
#ifndef TOOLS_PAGE_FRAME_H
#define TOOLS_PAGE_FRAME_H

#include "page/chart.h"
#include "page/scale.h"

typedef struct frame {
    const chart_axes *axes;
    scale x, y;
    bool is_to_scale; ///< A unit is as long one way as the other
} frame;

/// Leaves the SVG open for the marks.
void frame_begin(tlm_text *html, const frame *area);
void frame_end(tlm_text *html, const frame *area);

static inline double frame_x(const frame *area, double x) {
    return scale_percent(area->x, x);
}

static inline double frame_y(const frame *area, double y) {
    return 100 - scale_percent(area->y, y);
}

#endif
