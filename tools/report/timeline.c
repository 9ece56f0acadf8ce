#include "report/timeline.h"

#include "cli/memory.h"

#define MAX_MARK_LANES 32

static void merge_tick(report_tick *into, report_tick tick) {
    if (into->count == 0) into->first = tick.first;
    into->count += tick.count;
}

static void merge_column(report_column *into, const report_column *column) {
    if (into->frames == 0 || column->worst.ms > into->worst.ms) into->worst = column->worst;
    into->frames += column->frames;
    into->total_ms += column->total_ms;
    into->draw_ms += column->draw_ms;
}

static void fold_lane(report_lane *lane) {
    for (size_t i = 1; i < REPORT_COLUMNS; i++) {
        merge_tick(&lane->ticks[i / 2], lane->ticks[i]);
        lane->ticks[i] = (report_tick){0};
    }
}

static void fold(report_timeline *timeline) {
    for (size_t i = 1; i < REPORT_COLUMNS; i++) {
        merge_column(&timeline->columns[i / 2], &timeline->columns[i]);
        timeline->columns[i] = (report_column){0};
    }
    for (size_t i = 0; i < REPORT_LANE_KINDS; i++) fold_lane(&timeline->lanes[i]);
    for (report_lane *lane = tlm_table_first(&timeline->marks); lane; lane = tlm_table_next(lane))
        fold_lane(lane);
    timeline->shift++;
}

static size_t column_for(report_timeline *timeline, uint64_t frame) {
    while (frame >> timeline->shift >= REPORT_COLUMNS) fold(timeline);
    return (size_t)(frame >> timeline->shift);
}

static void add_to_lane(report_timeline *timeline, report_lane *lane, report_stamp stamp) {
    merge_tick(&lane->ticks[column_for(timeline, stamp.frame)], (report_tick){1, stamp});
}

void report_timeline_add(report_timeline *timeline, report_lane_kind kind, report_stamp stamp) {
    add_to_lane(timeline, &timeline->lanes[kind], stamp);
}

void report_timeline_add_frame(report_timeline *timeline, const report_frame *frame) {
    merge_column(&timeline->columns[column_for(timeline, frame->stamp.frame)],
                 &(report_column){1, frame->ms, frame->draw_ms, *frame});
    if (frame->is_stall) report_timeline_add(timeline, REPORT_LANE_STALLS, frame->stamp);
}

void report_timeline_add_mark(report_timeline *timeline, telemetry_span name, report_stamp stamp) {
    report_lane *lane = tlm_table_find(&timeline->marks, name);
    if (!lane && timeline->marks.count < MAX_MARK_LANES) {
        lane = tlm_table_get(&timeline->marks, name, sizeof *lane);
        if (!lane) cli_out_of_memory();
    }
    add_to_lane(timeline, lane ? lane : &timeline->lanes[REPORT_LANE_OTHER_MARKS], stamp);
}
