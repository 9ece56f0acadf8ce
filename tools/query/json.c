#include "cli/cli.h"
#include "query/cell.h"
#include "query/print.h"

#include <stdlib.h>
#include <string.h>

static bool is_taken(char *const *keys, int count, const char *key) {
    for (int i = 0; i < count; i++)
        if (strcmp(keys[i], key) == 0) return true;
    return false;
}

// A join often gives two columns one name, and a reader of JSON would keep only the last.
static char **make_keys(sqlite3_stmt *statement, int columns) {
    char **keys = cli_allocate((size_t)columns, sizeof *keys);
    tlm_text key = {0};
    for (int i = 0; i < columns; i++) {
        telemetry_span name = cell_of_name(statement, i).text;
        int repeats = 0;
        do {
            tlm_text_clear(&key);
            tlm_text_add_json_string(&key, name.data, name.size);
            if (key.failed) cli_out_of_memory();
            key.size--; // The closing quote
            tlm_text_printf(&key, repeats ? ":%d\":" : "\":", repeats);
            repeats++;
        } while (is_taken(keys, i, tlm_text_string(&key)));
        keys[i] = cli_copy(key.data, key.size);
    }
    tlm_text_free(&key);
    return keys;
}

static void add_value(tlm_text *line, cell value) {
    if (value.kind == CELL_NULL)
        tlm_text_add_string(line, "null");
    else if (value.kind == CELL_NUMBER)
        tlm_text_add(line, value.text.data, value.text.size);
    else
        tlm_text_add_json_string(line, value.text.data, value.text.size);
}

void print_json(sqlite3_stmt *statement) {
    int result = sqlite3_step(statement);
    if (result == SQLITE_DONE) cli_print("[]\n");
    if (result != SQLITE_ROW) return;

    int columns = sqlite3_column_count(statement);
    char **keys = make_keys(statement, columns);
    tlm_text line = {0}, scratch = {0};
    for (const char *start = "[\n{"; result == SQLITE_ROW; start = ",\n{") {
        for (int i = 0; i < columns; i++) {
            tlm_text_add_string(&line, i == 0 ? start : ",");
            tlm_text_add_string(&line, keys[i]);
            add_value(&line, cell_at(statement, i, &scratch));
        }
        tlm_text_add_string(&line, "}");
        if (!cell_send(&line)) break;
        result = sqlite3_step(statement);
    }
    // After a failure the array stays open, so that nobody takes a part for the whole.
    cli_print(result == SQLITE_DONE ? "\n]\n" : "\n");

    for (int i = 0; i < columns; i++) free(keys[i]);
    free(keys);
    tlm_text_free(&line);
    tlm_text_free(&scratch);
}
