#include "database/quantile.h"

#include "cli/memory.h"

#include <stdbool.h>
#include <stdlib.h>

typedef struct sample {
    double *values;
    size_t count;
    size_t capacity;
    double percent;
} sample;

static bool is_number(sqlite3_value *value) {
    int type = sqlite3_value_numeric_type(value);
    return type == SQLITE_INTEGER || type == SQLITE_FLOAT;
}

static const char *add_value(sample *s, sqlite3_value *value, double percent) {
    if (percent < 0 || percent > 100) return "percentile(x, p) needs a p from 0 to 100";
    if (s->count > 0 && percent != s->percent) return "percentile(x, p) needs one p for all rows";
    if (sqlite3_value_type(value) == SQLITE_NULL) return NULL;
    if (!is_number(value)) return "median and percentile need numbers, and were given text";
    s->percent = percent;
    s->values = cli_grow(s->values, &s->capacity, s->count + 1, sizeof *s->values);
    s->values[s->count++] = sqlite3_value_double(value);
    return NULL;
}

static void step(sqlite3_context *context, int count, sqlite3_value **arguments) {
    sample *s = sqlite3_aggregate_context(context, sizeof *s);
    if (!s) cli_out_of_memory();
    double percent = 50;
    if (count == 2) percent = is_number(arguments[1]) ? sqlite3_value_double(arguments[1]) : -1;
    const char *problem = add_value(s, arguments[0], percent);
    if (problem) sqlite3_result_error(context, problem, -1);
}

static int compare_values(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static double interpolate(const double *sorted, size_t count, double percent) {
    double rank = percent * (double)(count - 1) / 100;
    size_t below = (size_t)rank;
    double share = rank - (double)below;
    if (share == 0 || sorted[below] == sorted[below + 1]) return sorted[below];
    return sorted[below] + (sorted[below + 1] - sorted[below]) * share;
}

static void finish(sqlite3_context *context) {
    sample *s = sqlite3_aggregate_context(context, 0);
    if (!s || s->count == 0) return;
    qsort(s->values, s->count, sizeof *s->values, compare_values);
    sqlite3_result_double(context, interpolate(s->values, s->count, s->percent));
    free(s->values);
}

int quantile_register(sqlite3 *db) {
    const int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS;
    int result = sqlite3_create_function(db, "median", 1, flags, NULL, NULL, step, finish);
    if (result != SQLITE_OK) return result;
    return sqlite3_create_function(db, "percentile", 2, flags, NULL, NULL, step, finish);
}
