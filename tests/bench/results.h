#ifndef BENCH_RESULTS_H
#define BENCH_RESULTS_H

#include "bench.h"

#include <jansson.h>

typedef struct bench_results {
    json_t *report;
    bool prints_table; ///< A row as each result comes
} bench_results;

bench_results bench_start_results(bool is_quick, bool prints_table);

/// Prints the JSON if there was no table, and returns the exit status.
int bench_finish_results(bench_results *results);

#endif
