// Written as text, because jansson has no unsigned 64-bit integers.
#include "compare/print.h"

#include "cli/cli.h"

#include <stdlib.h>
#include <string.h>

static void add_key(tlm_text *json, const char *before, telemetry_span name) {
    tlm_text_add_string(json, before);
    tlm_text_add_json_string(json, name.data, name.size);
    tlm_text_add_string(json, ": ");
}

/// `clock` is NULL for an object without it.
static void add_members(tlm_text *json, const comparison *c, const check *subject,
                        const packed *values, const exact *clock) {
    const char *clock_name = c->plan.wanted.clock;
    const char *separator = "{";
    if (clock) {
        add_key(json, separator, (telemetry_span){clock_name, strlen(clock_name)});
        exact_write(json, *clock);
        separator = ", ";
    }
    for (size_t i = 0; i < subject->member_count; i++) {
        if (clock && strcmp(subject->members[i].name.data, clock_name) == 0) continue;
        add_key(json, separator, subject->members[i].name);
        packed_write(json, values[i], true);
        separator = ", ";
    }
    tlm_text_add_string(json, "}");
}

/// `label` is the sample's own "n", or NULL.
static void add_failure(tlm_text *json, const comparison *c, const check *subject, const failure *f,
                        packed label) {
    const char *clock_name = c->plan.wanted.clock;
    const char *separator = "{";
    if (strcmp(clock_name, "n") != 0) {
        tlm_text_add_string(json, "{\"n\": ");
        if (label) packed_write(json, label, true);
        if (!label) tlm_text_printf(json, "%zu", f->sample);
        separator = ", ";
    }
    add_key(json, separator, (telemetry_span){clock_name, strlen(clock_name)});
    exact_write(json, c->recording.rows[f->sample].clock);
    tlm_text_add_string(json, ", \"recorded\": ");
    add_members(json, c, subject, f->values, NULL);
    tlm_text_add_string(json, ", \"port\": [");
    for (size_t i = 0; i < failure_shown_states(f); i++) {
        if (i) tlm_text_add_string(json, ", ");
        add_members(json, c, subject, f->values + (1 + i) * subject->member_count,
                    &c->trace.rows[f->states.first + i].clock);
    }
    tlm_text_add_string(json, "]}");
}

static void add_verdict(tlm_text *json, const comparison *c, const verdict *v,
                        const packed *labels) {
    tlm_text_printf(json, "{\"passed\": %zu, \"samples\": %zu, \"rate\": ", v->passed, v->samples);
    tlm_text_add_double(json, verdict_rate(v));
    tlm_text_add_string(json, ", \"required\": ");
    tlm_text_add_double(json, v->subject->required);
    tlm_text_add_string(json, ", \"failures\": [");
    for (size_t i = 0; i < v->failure_count && i < c->show; i++) {
        tlm_text_add_string(json, i ? ",\n      " : "\n      ");
        add_failure(json, c, v->subject, &v->failures[i], labels[v->failures[i].sample]);
    }
    tlm_text_add_string(json, "]}");
}

static void add_failed(tlm_text *json, const comparison *c) {
    const char *separator = "";
    for (const verdict *v = c->verdicts; v < c->verdicts + c->verdict_count; v++) {
        if (!verdict_is_failed(v)) continue;
        tlm_text_add_string(json, separator);
        tlm_text_add_json_string(json, v->subject->name.data, v->subject->name.size);
        separator = ", ";
    }
}

/// What the JSON has no key for goes to standard error.
static void print_notes(const comparison *c) {
    for (const verdict *v = c->verdicts; v < c->verdicts + c->verdict_count; v++) {
        if (!v->shift) continue;
        tlm_text note = {0};
        verdict_add_shift(&note, v);
        cli_note("%s %s", v->subject->name.data, tlm_text_string(&note));
        tlm_text_free(&note);
    }
    for (size_t i = 0; i < c->plan.unshared.count; i++)
        cli_note("%s is not in the trace, so it is not compared", c->plan.unshared.items[i].data);
}

void comparison_print_json(const comparison *c) {
    const column *label_column = table_column(&c->recording, (telemetry_span){"n", 1});
    packed *labels = table_unpack(&c->recording, label_column, NULL);
    tlm_text json = {0};
    tlm_text_add_string(&json, "{\n  \"values\": {");
    for (size_t i = 0; i < c->verdict_count; i++) {
        add_key(&json, i ? ",\n    " : "\n    ", c->verdicts[i].subject->name);
        add_verdict(&json, c, &c->verdicts[i], labels);
    }
    tlm_text_printf(&json, "\n  },\n  \"uncovered\": %zu,\n  \"failed\": [",
                    c->recording.row_count - c->windows.covered);
    add_failed(&json, c);
    tlm_text_add_string(&json, "]\n}\n");
    if (json.failed) cli_out_of_memory();
    cli_write(json.data, json.size);
    print_notes(c);
    tlm_text_free(&json);
    free(labels);
}
