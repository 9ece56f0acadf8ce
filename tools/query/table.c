// Rows are held back a page at a time to find the widths, which only grow from page to page.
#include "cli/cli.h"
#include "query/cell.h"
#include "query/print.h"
#include "query/width.h"

#include <stdlib.h>
#include <string.h>

enum {
    PAGE_CELLS = 1 << 18,
    PAGE_BYTES = 8 << 20,
    GAP = 2,
    MAX_WIDTH = 200, ///< A longer cell is printed whole, and the other rows are not padded to it
};

typedef struct held_cell {
    size_t end; ///< In the page's text, where the next one starts
    size_t width;
} held_cell;

typedef struct column {
    size_t width;
    bool has_number;
    bool has_text;
} column;

typedef struct table {
    column *columns;
    size_t column_count;
    held_cell *cells;
    size_t cell_count, cell_capacity;
    tlm_text page, line, scratch;
} table;

static void hold(table *t, column *c, cell value) {
    size_t start = t->page.size;
    if (value.kind == CELL_NULL)
        tlm_text_add_string(&t->page, "NULL");
    else
        cli_add_visible(&t->page, value.text.data, value.text.size);
    size_t width = display_width(tlm_text_string(&t->page) + start, t->page.size - start);
    if (t->page.failed) cli_out_of_memory();

    t->cells = cli_grow(t->cells, &t->cell_capacity, t->cell_count + 1, sizeof *t->cells);
    t->cells[t->cell_count++] = (held_cell){t->page.size, width};
    if (width > c->width) c->width = width < MAX_WIDTH ? width : MAX_WIDTH;
}

static void hold_row(table *t, sqlite3_stmt *statement) {
    for (size_t i = 0; i < t->column_count; i++) {
        cell value = cell_at(statement, (int)i, &t->scratch);
        t->columns[i].has_number |= value.kind == CELL_NUMBER;
        t->columns[i].has_text |= value.kind == CELL_TEXT;
        hold(t, &t->columns[i], value);
    }
}

static void add_repeated(tlm_text *line, char c, size_t count) {
    char *out = tlm_text_room(line, count + 1);
    if (out) tlm_text_end_at(line, (char *)memset(out, c, count) + count);
}

// Spaces are owed until text follows them, so no line ends with any.
static void add_row(table *t, size_t first_cell) {
    size_t owed = 0;
    for (size_t i = 0; i < t->column_count; i++) {
        const column *c = &t->columns[i];
        const held_cell *held = &t->cells[first_cell + i];
        size_t start = held == t->cells ? 0 : held[-1].end;
        size_t padding = c->width > held->width ? c->width - held->width : 0;
        size_t before = c->has_number && !c->has_text ? padding : 0;
        owed += before;
        if (held->end > start) {
            add_repeated(&t->line, ' ', owed);
            tlm_text_add(&t->line, t->page.data + start, held->end - start);
            owed = 0;
        }
        owed += padding - before + GAP;
    }
    tlm_text_add_string(&t->line, "\n");
}

static void add_rule(table *t) {
    for (size_t i = 0; i < t->column_count; i++) {
        add_repeated(&t->line, ' ', i == 0 ? 0 : GAP);
        add_repeated(&t->line, '-', t->columns[i].width);
    }
    tlm_text_add_string(&t->line, "\n");
}

static void print_page(table *t, bool starts_with_names) {
    for (size_t at = 0; at < t->cell_count; at += t->column_count) {
        add_row(t, at);
        if (at == 0 && starts_with_names) add_rule(t);
        cell_send(&t->line);
    }
    t->cell_count = 0;
    tlm_text_clear(&t->page);
}

static bool is_page_full(const table *t) {
    return t->cell_count >= PAGE_CELLS || t->page.size >= PAGE_BYTES;
}

void print_table(sqlite3_stmt *statement) {
    int result = sqlite3_step(statement);
    if (result != SQLITE_ROW && result != SQLITE_DONE) return;

    table t = {.column_count = (size_t)sqlite3_column_count(statement)};
    t.columns = cli_allocate(t.column_count, sizeof *t.columns);
    for (size_t i = 0; i < t.column_count; i++)
        hold(&t, &t.columns[i], cell_of_name(statement, (int)i));
    for (bool is_first = true; is_first || (result == SQLITE_ROW && !cli_output_failed());
         is_first = false) {
        for (; result == SQLITE_ROW && !is_page_full(&t); result = sqlite3_step(statement))
            hold_row(&t, statement);
        print_page(&t, is_first);
    }

    free(t.columns);
    free(t.cells);
    tlm_text_free(&t.page);
    tlm_text_free(&t.line);
    tlm_text_free(&t.scratch);
}
