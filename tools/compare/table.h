/// A recording or a trace in memory: a row for each line, and a column for each name.
#ifndef TOOLS_COMPARE_TABLE_H
#define TOOLS_COMPARE_TABLE_H

#include "cli/names.h"
#include "cli/nearest.h"
#include "compare/packed.h"

#define TABLE_MAX_NAMES 16384

typedef struct row {
    exact clock;
    uint32_t index; ///< Its place in the file's order
    uint32_t line;
} row;

typedef struct column {
    tlm_text bytes;    ///< For each row that has the name: how many rows on it is, then the value
    size_t rows_end;   ///< One more than the last of those rows
    size_t last_start; ///< Where its value is in `bytes`
    bool is_seen;      ///< In the file, whether or not it is kept
    bool is_kept;
    bool is_opened; ///< A dotted name reaches into it, so its members have columns of their own
} column;

typedef struct table {
    const char *path;
    row *rows; ///< By clock, and then in the file's order
    size_t row_count, row_capacity;
    cli_names names;
    column *columns; ///< One for each name
    size_t column_capacity;
} table;

/// What to keep of the files.
typedef struct selection {
    const char *clock;
    const cli_names *named;     ///< The values that are asked for
    const cli_names *mentioned; ///< Every name on the command line
    bool takes_all;             ///< Also each value that is not asked for
} selection;

/// Each prints an error and returns false for a file that cannot be used. Free the table either
/// way.
bool table_load_recording(table *recording, const char *path, const selection *wanted);
bool table_load_trace(table *trace, const char *path, const selection *wanted,
                      const table *recording);
void table_free(table *t);

/// NULL when the file does not have the name.
const column *table_column(const table *t, telemetry_span name);

/// Each row's value by its `index`, or `absent`. `values` may be NULL. Release with free.
packed *table_unpack(const table *t, const column *values, packed absent);

/// Whether there is a real anywhere under a name that the file has.
bool table_has_real(const table *t, telemetry_span name);

cli_nearest table_nearest(const table *t, const char *name);

/// Says that the file lacks a name, and which it has. `role` is such as "--fields".
void table_report_missing(const table *t, uint64_t line, const char *role, const char *name);

#endif
