#include "playtest/survey.h"

#include "page/scale.h"

#include <math.h>
#include <stdio.h>

#define MAX_COLUMNS 60

typedef struct time_axis {
    const char *column; ///< Of sql/counts.sql
    double step_s;
    char step_text[32];
} time_axis;

static time_axis axis_over(const char *column, const json_t *span, const char *first,
                           const char *last, double least_step_s) {
    double length_s = row_number(span, last) / MAX_COLUMNS - row_number(span, first) / MAX_COLUMNS;
    time_axis axis = {.column = column, .step_s = scale_clock_step_s(fmax(least_step_s, length_s))};
    snprintf(axis.step_text, sizeof axis.step_text, "%.17e", axis.step_s);
    return axis;
}

static double start_of(json_t *column) {
    return row_number(column, "from");
}

static json_t *columns_of(json_t *rows, const time_axis *axis) {
    json_t *groups = rows_group(rows, axis->column), *columns = json_array();
    EACH_ROW(group, groups) {
        const json_t *row = json_array_get(group, 0);
        if (!row_has(row, axis->column)) continue;
        json_array_append_new(columns,
                              json_pack("{soso}", "from",
                                        number_of(row_number(row, axis->column) * axis->step_s),
                                        "count", number_of(rows_sum(group, "count"))));
    }
    json_t *ordered = rows_by_rank(columns, start_of);
    json_decref(columns);
    json_decref(groups);
    return ordered;
}

static json_t *timeline_of(json_t *rows, const time_axis *axis) {
    return json_pack("{soso}", "step_s", number_of(axis->step_s), "columns",
                     columns_of(rows, axis));
}

static void add_events(json_t *events, json_t *rows, const time_axis *game_time) {
    json_t *groups = rows_group(rows, "event");
    EACH_ROW(group, groups) {
        const char *name = row_text(json_array_get(group, 0), "event");
        json_object_set_new(events, name,
                            json_pack("{sssososbso}", "event", name,                //
                                      "count", number_of(rows_sum(group, "count")), //
                                      "lines", number_of(rows_sum(group, "n")),     //
                                      "is_covered", false,                          //
                                      "by_game_time", columns_of(group, game_time)));
    }
    json_decref(groups);
}

bool survey_counts(const backend *source, json_t *report, json_t *events) {
    json_t *spans = survey_run(source, "span", NULL), *span = json_array_get(spans, 0);
    if (!spans) return false;
    time_axis clock = axis_over("clock_step", span, "first_s", "last_s", 1);
    time_axis game_time = axis_over("game_step", span, "first_game_s", "last_game_s", 0.001);
    json_t *rows = survey_run(
        source, "counts",
        (cli_gap[]){{"CLOCK_STEP_S", clock.step_text}, {"GAME_STEP_S", game_time.step_text}, {0}});
    if (json_array_size(rows) > 0) {
        json_object_set_new(report, "timeline",
                            json_pack("{sOsOsoso}", "first_s", json_object_get(span, "first_s"),
                                      "last_s", json_object_get(span, "last_s"), "clock",
                                      timeline_of(rows, &clock), "game_time",
                                      timeline_of(rows, &game_time)));
        add_events(events, rows, &game_time);
    }
    bool succeeded = rows != NULL;
    json_decref(rows);
    json_decref(spans);
    return succeeded;
}
