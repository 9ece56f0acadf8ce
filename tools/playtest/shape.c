#include "playtest/shape.h"

#include <string.h>

typedef struct shape {
    const char *chart;
    const char *label;      ///< A column of any type that it needs, or NULL
    const char *numbers[4]; ///< The numeric columns that it needs; the last is what it measures
} shape;

// With no chart named, the first that fits is taken.
static const shape shapes[] = {
    {"map", NULL, {"x", "y", "heat"}}, {"lines", NULL, {"x", "y"}}, {"columns", NULL, {"x", "y"}},
    {"bars", "label", {"value"}},      {"table", NULL, {NULL}},     {0},
};

static const shape *shape_named(const char *chart) {
    const shape *form = shapes;
    while (form->chart && strcmp(form->chart, chart) != 0) form++;
    return form;
}

bool shape_is_chart(const char *name) {
    return shape_named(name)->chart != NULL;
}

bool shape_is(const json_t *answer, const char *chart) {
    return strcmp(row_text(answer, "chart"), chart) == 0;
}

static bool is_numeric(json_t *rows, const char *column) {
    EACH_ROW(row, rows) {
        json_t *value = json_object_get(row, column);
        if (!value || json_is_string(value)) return false;
    }
    return true;
}

static bool fits(const shape *form, json_t *rows, query_failure *failure) {
    if (form->label && !json_object_get(json_array_get(rows, 0), form->label))
        return query_fail(failure, "\"chart: %s\" needs a column named %s", form->chart,
                          form->label);
    for (const char *const *column = form->numbers; *column; column++)
        if (!is_numeric(rows, *column))
            return query_fail(failure, "\"chart: %s\" needs a column of numbers named %s",
                              form->chart, *column);
    return true;
}

// `SELECT weapon, count(*) FROM ... GROUP BY weapon` is a bar chart as it stands.
static void name_pair_as_bars(json_t *answer) {
    json_t *rows = json_object_get(answer, "rows"), *first = json_array_get(rows, 0);
    if (json_object_size(first) != 2) return;
    void *left = json_object_iter(first), *right = json_object_iter_next(first, left);
    const char *label = json_object_iter_key(left), *value = json_object_iter_key(right);
    if (!is_numeric(rows, value)) return;

    json_t *named =
        member_or_new(member_or_new(answer, "labels", json_object), "value", json_object);
    if (!row_has(named, "label")) row_set_text(named, "label", value);
    json_t *bars = json_array();
    EACH_ROW(row, rows) {
        json_array_append_new(bars, json_pack("{sOsO}", "label", json_object_get(row, label),
                                              "value", json_object_get(row, value)));
    }
    json_object_set_new(answer, "rows", bars);
}

static void keep_complete_rows(json_t *answer, const shape *form) {
    json_t *complete = json_array();
    EACH_ROW(row, json_object_get(answer, "rows")) {
        const char *const *column = form->numbers;
        while (*column && row_has(row, *column)) column++;
        if (!*column) json_array_append(complete, row);
    }
    json_object_set_new(answer, "rows", complete);
}

static const shape *first_that_fits(const json_t *answer) {
    query_failure ignored;
    const shape *form = shapes;
    while (!fits(form, json_object_get(answer, "rows"), &ignored)) form++;
    return form;
}

bool shape_choose(json_t *answer, const char *wanted, query_failure *failure) {
    if ((!*wanted || strcmp(wanted, "bars") == 0) && !*first_that_fits(answer)->numbers)
        name_pair_as_bars(answer);
    const shape *form = *wanted ? shape_named(wanted) : first_that_fits(answer);
    if (json_array_size(json_object_get(answer, "rows")) > 0 &&
        !fits(form, json_object_get(answer, "rows"), failure))
        return false;
    row_set_text(answer, "chart", form->chart);
    keep_complete_rows(answer, form);
    return true;
}

const char *shape_measure(const json_t *answer) {
    if (!shape_is(answer, "map"))
        return shape_is(answer, "lines") || shape_is(answer, "columns") ? "y" : "value";
    return row_has(json_array_get(json_object_get(answer, "rows"), 0), "marks") ? "marks" : "heat";
}

json_t *shape_groups(const json_t *answer) {
    return rows_group(json_object_get(answer, "rows"),
                      shape_is(answer, "lines") ? "series" : "panel");
}

double shape_whole(const json_t *answer, json_t *group) {
    return strcmp(row_text(answer, "whole"), "first") == 0
               ? row_number(json_array_get(group, 0), shape_measure(answer))
               : rows_sum(group, shape_measure(answer));
}

static const json_t *labels_of(const json_t *answer, const char *column) {
    return json_object_get(json_object_get(answer, "labels"), column);
}

const char *shape_label(const json_t *answer, const char *column) {
    return labels_of(answer, column) ? row_text(labels_of(answer, column), "label") : column;
}

const char *shape_unit(const json_t *answer, const char *column) {
    bool is_spread = strcmp(column, "low") == 0 || strcmp(column, "high") == 0;
    return row_text(labels_of(answer, is_spread ? shape_measure(answer) : column), "unit");
}

bool shape_is_faint(const json_t *row) {
    return row_has(row, "n") && row_number(row, "n") < SHAPE_FEW_SAMPLES;
}
