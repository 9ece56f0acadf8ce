/// The table _events: which ids it has, and the adding of rows, many to a statement.
#ifndef TOOLS_DATABASE_ROWS_H
#define TOOLS_DATABASE_ROWS_H

#include "database/batch.h"
#include "database/database.h"

typedef struct row_writer row_writer;

row_writer *rows_open(sqlite3 *db);

/// Accepts NULL.
void rows_close(row_writer *w);

/// Call at the start of each transaction: another program may have written since the last.
bool rows_begin(row_writer *w);

/// Sets `*id` to the place for a new event, which `rows_add` must then fill, or to 0 when the
/// database has an event with this `event_id`.
bool rows_claim(row_writer *w, const batch *b, const batch_row *row, int64_t *id);

/// The row is borrowed until `rows_flush`, which must come before any row of another batch.
bool rows_add(row_writer *w, const batch *b, const batch_row *row, int64_t id, int64_t envelope);
bool rows_flush(row_writer *w);

#endif
