/// The SQL aggregates `median(x)` and `percentile(x, 0..100)`. They skip NULL, and interpolate
/// between the two nearest values as SQLite's own optional functions of these names do.
#ifndef TOOLS_DATABASE_QUANTILE_H
#define TOOLS_DATABASE_QUANTILE_H

#include <sqlite3.h>

/// Returns an SQLite result code.
int quantile_register(sqlite3 *db);

#endif
