#include "generate.h"

#include <stdlib.h>
#include <string.h>

static const char opening[] =
    "# Events\n"
    "\n"
    "Generated from the catalogue by `telemetry catalogue docs`.\n"
    "\n"
    "Any field may be `null`. An `id` is a hashed id in 32 hex digits, and a `string` is a short\n"
    "identifier, never free text.\n";

/// A catalogue's text stays text: it opens no tag, link, emphasis or table cell.
static void add_text(tlm_text *out, const char *text) {
    for (const char *c = text; *c; c++) {
        bool inside_word = *c == '_' && c > text && c[-1] >= 'a' && c[-1] <= 'z' && c[1] >= 'a';
        if (strchr("\\`*_[]<>|&#~", *c) && !inside_word) tlm_text_add_string(out, "\\");
        tlm_text_add(out, c, 1);
    }
}

static void write_facts(tlm_text *out, const catalogue_event *event) {
    static const char *const emitters[] = {
        [CATALOGUE_SERVER] = "the server",
        [CATALOGUE_CLIENT] = "clients",
        [CATALOGUE_BOTH] = "the server and clients",
    };
    tlm_text_printf(out, "Emitted by %s.",
                    event->from_library ? "the library" : emitters[event->emitted_by]);
    if (event->sample_rate < 1) {
        tlm_text_add_string(out, " The share of sessions that keep it is ");
        tlm_text_add_double(out, event->sample_rate);
        tlm_text_add_string(out, ".");
    }
    if (event->max_per_s) {
        tlm_text_printf(out, " At most %lu a second are kept.", (unsigned long)event->max_per_s);
    }
    if (event->varies) tlm_text_add_string(out, " A replay does not compare it.");
    tlm_text_add_string(out, "\n");
}

static void write_field(tlm_text *out, const catalogue_field *field) {
    tlm_text_printf(out, "| `%s` | %s", field->name, catalogue_describe_type(field).text);
    for (size_t i = 0; i < field->label_count; i++) {
        tlm_text_printf(out, "%s `%s`", i ? "," : ":", field->labels[i]);
    }
    tlm_text_add_string(out, " | ");
    add_text(out, field->unit);
    tlm_text_add_string(out, " | ");
    add_text(out, field->description);
    tlm_text_add_string(out, " |\n");
}

static void write_event(tlm_text *out, const catalogue_event *event) {
    tlm_text_printf(out, "\n### `%s`\n\n", event->name);
    add_text(out, event->question);
    tlm_text_add_string(out, "\n\n");
    write_facts(out, event);
    if (event->field_count == 0) return;
    tlm_text_add_string(out, "\n| Field | Type | Unit | Holds |\n| --- | --- | --- | --- |\n");
    for (size_t i = 0; i < event->field_count; i++) write_field(out, &event->fields[i]);
}

/// Within a group, events keep the catalogue's order.
static int by_group(const void *first, const void *second) {
    const catalogue_event *a = *(const catalogue_event *const *)first;
    const catalogue_event *b = *(const catalogue_event *const *)second;
    int order = strcmp(a->group, b->group);
    return order ? order : (a > b) - (a < b);
}

void catalogue_write_markdown(const catalogue *c, tlm_text *out) {
    const catalogue_event **events = calloc(c->event_count, sizeof *events);
    if (!events) {
        out->failed = true;
        return;
    }
    for (size_t i = 0; i < c->event_count; i++) events[i] = &c->events[i];
    qsort(events, c->event_count, sizeof *events, by_group);

    tlm_text_add_string(out, opening);
    for (size_t i = 0; i < c->event_count; i++) {
        if (i == 0 || strcmp(events[i]->group, events[i - 1]->group) != 0) {
            tlm_text_add_string(out, "\n## ");
            add_text(out, events[i]->group);
            tlm_text_add_string(out, "\n");
        }
        write_event(out, events[i]);
    }
    free(events);
}
