/// Which chart a question's rows make, by the names of their columns.
#ifndef TOOLS_PLAYTEST_SHAPE_H
#define TOOLS_PLAYTEST_SHAPE_H

#include "playtest/backend.h"

#define SHAPE_CHARTS "bars, lines, columns, map or table"

/// A point that rests on fewer samples is drawn faint, and a finding avoids it.
#define SHAPE_FEW_SAMPLES 5

bool shape_is_chart(const char *name);

/// Sets the answer's "chart" to `wanted`, or to what suits its "rows" when that is "". It leaves
/// out the rows that lack a value which the chart needs. False when the rows cannot make that
/// chart.
bool shape_choose(json_t *answer, const char *wanted, query_failure *failure);

bool shape_is(const json_t *answer, const char *chart);

/// The column that the chart measures: "value", "y", "marks" or "heat".
const char *shape_measure(const json_t *answer);

/// A new array with an array of rows for each line of a plot, or for each panel of another chart.
json_t *shape_groups(const json_t *answer);

/// What a share within one of those groups is a share of.
double shape_whole(const json_t *answer, json_t *group);

/// What the header calls a column, or else its name; and its unit, or "".
const char *shape_label(const json_t *answer, const char *column);
const char *shape_unit(const json_t *answer, const char *column);

bool shape_is_faint(const json_t *row);

#endif
