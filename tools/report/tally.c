#include "report/tally.h"

#include "cli/memory.h"

#include <stdlib.h>

#define MAX_NAMES 4096
#define MAX_BYTES (1u << 20)

static report_amount *add_name(report_tally *tally, telemetry_span name) {
    if (tally->names.count >= MAX_NAMES || tally->bytes + name.size > MAX_BYTES) {
        name = tlm_span_of("(others)");
    } else {
        tally->bytes += name.size;
    }
    report_amount *amount = tlm_table_get(&tally->names, name, sizeof *amount);
    if (!amount) cli_out_of_memory();
    amount->name = tlm_table_name(amount);
    return amount;
}

telemetry_span report_tally_add(report_tally *tally, const tlm_json *name, double value) {
    telemetry_span text = tlm_json_string(name, &tally->scratch);
    if (!text.data) text = tlm_span_of("(unnamed)");
    report_amount *amount = tlm_table_find(&tally->names, text);
    if (!amount) amount = add_name(tally, text);
    amount->value += value;
    tally->total += value;
    return amount->name;
}

static int largest_first(const void *left, const void *right) {
    const report_amount *a = left, *b = right;
    if (a->value != b->value) return a->value > b->value ? -1 : 1;
    return strcmp(a->name.data, b->name.data);
}

void report_tally_sort(report_tally *tally) {
    tally->amounts = cli_allocate(tally->names.count + 1, sizeof *tally->amounts);
    for (const report_amount *at = tlm_table_first(&tally->names); at; at = tlm_table_next(at))
        tally->amounts[tally->count++] = *at;
    qsort(tally->amounts, tally->count, sizeof *tally->amounts, largest_first);
}

void report_tally_free(report_tally *tally) {
    free(tally->amounts);
    tlm_table_free(&tally->names);
    tlm_text_free(&tally->scratch);
}
