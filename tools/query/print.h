/// The rows of a statement on standard output, in memory that does not grow with their count.
/// Each printer steps until the rows end, the statement fails or the output is closed; resetting
/// the statement then tells which. A statement that fails at once prints nothing.
#ifndef TOOLS_QUERY_PRINT_H
#define TOOLS_QUERY_PRINT_H

#include <sqlite3.h>

typedef void row_printer(sqlite3_stmt *statement);

/// Aligned columns under their names, with numbers to the right.
row_printer print_table;

/// RFC 4180 with a header and LF. No cell can be a spreadsheet's formula.
row_printer print_csv;

/// An array of objects, one on each line.
row_printer print_json;

#endif
