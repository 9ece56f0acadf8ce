#include "compare/table.h"

#include "cli/cli.h"

#include <stdlib.h>

enum { LISTED_NAMES = 12 };

void table_free(table *t) {
    for (size_t i = 0; i < t->names.count; i++) tlm_text_free(&t->columns[i].bytes);
    cli_names_free(&t->names);
    free(t->columns);
    free(t->rows);
}

const column *table_column(const table *t, telemetry_span name) {
    size_t number = cli_names_find(&t->names, name);
    return number != CLI_NO_NAME && t->columns[number].is_seen ? &t->columns[number] : NULL;
}

packed *table_unpack(const table *t, const column *values, packed absent) {
    packed *by_index = cli_allocate(t->row_count, sizeof *by_index);
    size_t index = 0;
    for (packed at = values ? values->bytes.data : NULL; at && index < values->rows_end;) {
        uint64_t skipped;
        at = packed_read_count(at, &skipped);
        while (skipped--) by_index[index++] = absent;
        by_index[index++] = at;
        at = packed_end(at);
    }
    while (index < t->row_count) by_index[index++] = absent;
    return by_index;
}

bool table_has_real(const table *t, telemetry_span name) {
    const tlm_text *bytes = &table_column(t, name)->bytes;
    for (packed at = bytes->data; at && at < bytes->data + bytes->size;) {
        uint64_t skipped;
        at = packed_read_count(at, &skipped);
        token next;
        for (size_t unread = 1; unread; unread += next.children - 1) {
            at = packed_read(at, &next);
            if (next.kind == TOKEN_REAL) return true;
        }
    }
    return false;
}

cli_nearest table_nearest(const table *t, const char *name) {
    cli_nearest nearest = {.wanted = name};
    for (size_t i = 0; i < t->names.count; i++)
        if (t->columns[i].is_seen) cli_nearest_offer(&nearest, t->names.items[i].data);
    return nearest;
}

void table_report_missing(const table *t, uint64_t line, const char *role, const char *name) {
    tlm_text list = {0};
    size_t seen = 0;
    for (size_t i = 0; i < t->names.count; i++) {
        if (!t->columns[i].is_seen || ++seen > LISTED_NAMES) continue;
        tlm_text_printf(&list, "%s%.60s", seen == 1 ? "; the file has " : ", ",
                        t->names.items[i].data);
    }
    if (seen > LISTED_NAMES) tlm_text_add_string(&list, " and more");
    cli_nearest nearest = table_nearest(t, name);
    cli_hint hint = cli_nearest_hint(&nearest, "");
    cli_error_at(t->path, line, "%s \"%s\", which %s names%s",
                 line ? "this line has no" : "no line has", name, role,
                 hint.text[0] ? hint.text : tlm_text_string(&list));
    tlm_text_free(&list);
}
