#include "report/timeline.h"

#include "page/frame.h"
#include "page/html.h"
#include "report/words.h"

#include <math.h>

typedef struct chart {
    tlm_text *html;
    const report_timeline *timeline;
    frame area;
} chart;

static double left_of(const chart *c, size_t column) {
    return fmin(frame_x(&c->area, ldexp((double)column, (int)c->timeline->shift)), 100);
}

static double height_of(const chart *c, double ms) {
    return frame_y(&c->area, fmin(ms, c->area.y.high));
}

static double worst_ms(const report_column *column) {
    return column->worst.ms;
}

static double mean_ms(const report_column *column) {
    return column->total_ms / column->frames;
}

static double mean_draw_ms(const report_column *column) {
    return column->draw_ms / column->frames;
}

/// A filled outline with a step for each column, which falls to 0 where there are no frames.
static void add_steps(const chart *c, const char *class, double (*ms_of)(const report_column *)) {
    html_add(c->html, "<path class=\"%s\" d=\"M0 100", class);
    for (size_t i = 0; i < REPORT_COLUMNS && left_of(c, i) < 100; i++) {
        const report_column *column = &c->timeline->columns[i];
        html_add(c->html, "V%.1fH%.2f", height_of(c, column->frames > 0 ? ms_of(column) : 0),
                 left_of(c, i + 1));
    }
    html_add(c->html, "V100Z\"/>\n");
}

static void add_stamp(tlm_text *html, report_stamp stamp) {
    html_add(html, "frame %.0f", (double)stamp.frame);
    if (stamp.t > 0) html_add(html, ", %s", report_clock(stamp.t).text);
}

static double middle_of(const chart *c, size_t column) {
    return (left_of(c, column) + left_of(c, column + 1)) / 2;
}

static void add_stalls(const chart *c) {
    for (size_t i = 0; i < REPORT_COLUMNS; i++) {
        const report_frame *worst = &c->timeline->columns[i].worst;
        if (!worst->is_stall) continue;
        html_add(c->html, "<circle class=\"stall c1\" cx=\"%.2f%%\" cy=\"%.2f%%\" r=\"3.5\">",
                 middle_of(c, i), height_of(c, worst->ms));
        html_add(c->html, "<title>%s at ", report_milliseconds(worst->ms).text);
        add_stamp(c->html, worst->stamp);
        html_add(c->html, "</title></circle>\n");
    }
}

static void add_exceptions(const chart *c) {
    for (size_t i = 0; i < REPORT_COLUMNS; i++) {
        if (c->timeline->lanes[REPORT_LANE_EXCEPTIONS].ticks[i].count == 0) continue;
        html_add(c->html, "<line class=\"rule\" x1=\"%.2f%%\" x2=\"%.2f%%\" y2=\"100%%\"/>\n",
                 middle_of(c, i), middle_of(c, i));
    }
}

static void add_legend(const chart *c) {
    bool has_draws = false;
    for (size_t i = 0; i < REPORT_COLUMNS; i++) has_draws |= c->timeline->columns[i].draw_ms > 0;
    html_add(c->html, "<ul class=\"legend\">");
    if (c->timeline->shift == 0) {
        html_add(c->html, "<li>Frame time</li>");
    } else {
        html_add(c->html, "<li>Mean of %s frames</li><li class=\"pale\">Their worst</li>",
                 figure_of(ldexp(1, (int)c->timeline->shift), NULL).text);
    }
    if (has_draws) html_add(c->html, "<li class=\"c2\">Draw</li>");
    html_add(c->html, "<li class=\"c1\">Stall</li><li class=\"failed\">Exception</li></ul>\n");
}

static void add_plot(const chart *c) {
    add_legend(c);
    frame_begin(c->html, &c->area);
    html_add(c->html, "<svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\">\n");
    add_steps(c, "steps pale", worst_ms);
    add_steps(c, "steps", mean_ms);
    add_steps(c, "steps c2", mean_draw_ms);
    html_add(c->html, "</svg>\n");
    add_exceptions(c);
    add_stalls(c);
    frame_end(c->html, &c->area);
}

static void add_lane(const chart *c, const report_lane *lane, const char *name, const char *class) {
    size_t first = 0;
    while (first < REPORT_COLUMNS && lane->ticks[first].count == 0) first++;
    if (first == REPORT_COLUMNS) return;
    html_add(c->html, "<dt title=\"%s\">%s</dt><dd><svg class=\"%s\">", name, name, class);
    for (size_t i = first; i < REPORT_COLUMNS; i++) {
        const report_tick *tick = &lane->ticks[i];
        if (tick->count == 0) continue;
        html_add(c->html, "<line x1=\"%.2f%%\" x2=\"%.2f%%\" y2=\"100%%\"><title>", middle_of(c, i),
                 middle_of(c, i));
        if (tick->count > 1) html_add(c->html, "%.0f from ", (double)tick->count);
        add_stamp(c->html, tick->first);
        html_add(c->html, "</title></line>");
    }
    html_add(c->html, "</svg></dd>\n");
}

static void add_lanes(const chart *c) {
    const report_lane *lanes = c->timeline->lanes;
    html_add(c->html, "<dl class=\"lanes\">\n");
    add_lane(c, &lanes[REPORT_LANE_EXCEPTIONS], "Exceptions", "failed");
    add_lane(c, &lanes[REPORT_LANE_STALLS], "Stalls", "c1");
    add_lane(c, &lanes[REPORT_LANE_WARNINGS], "Warnings", "c4");
    add_lane(c, &lanes[REPORT_LANE_INPUT], "Input", "c5");
    for (const report_lane *at = tlm_table_first(&c->timeline->marks); at; at = tlm_table_next(at))
        add_lane(c, at, tlm_table_name(at).data, "c3");
    add_lane(c, &lanes[REPORT_LANE_OTHER_MARKS], "Other marks", "c3");
    html_add(c->html, "</dl>\n");
}

void report_timeline_draw(tlm_text *html, const report_timeline *timeline, uint64_t frames,
                          double top_ms) {
    chart_axes axes = {
        .x_label = "Frame", .y_label = "Frame time", .y_unit = "ms", .is_small = top_ms == 0};
    chart c = {html, timeline, {.axes = &axes}};
    // The frame that was running at the end has a place too.
    c.area.x = scale_over(0, (double)frames + 1, 5, scale_round_step);
    c.area.x.step = fmax(c.area.x.step, 1);
    c.area.y = scale_widen(scale_over(0, top_ms, 6, scale_round_step));
    html_add(html, "<div class=\"timeline\">\n");
    add_plot(&c);
    add_lanes(&c);
    html_add(html, "</div>\n");
}
