#ifndef TOOLS_QUERY_MISTAKE_H
#define TOOLS_QUERY_MISTAKE_H

#include <sqlite3.h>

/// Says why the connection's last call failed, with the place in `sql` and the name that was
/// probably meant. `statement` is where in `sql` the failed statement starts.
void explain_mistake(sqlite3 *db, const char *sql, const char *statement);

#endif
