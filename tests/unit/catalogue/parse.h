/// Catalogues written in a test, with ' in place of ".
#ifndef TESTS_UNIT_CATALOGUE_PARSE_H
#define TESTS_UNIT_CATALOGUE_PARSE_H

#include "generate.h"
#include "support/test.h"

#include <string.h>

#define EVENTS(events) "{'version': 1, 'events': {" events "}}"
#define EVENT(properties) EVENTS("'hit': {'question': 'Why?', " properties "}")
#define FIELDS(fields) EVENT("'fields': {" fields "}")

static inline void add_line(void *text, const char *message) {
    tlm_text_printf(text, "%s\n", message);
}

/// NULL with a line in `mistakes` for each, as `telemetry catalogue check` finds them.
static inline catalogue *parse_bytes(const char *data, size_t size, tlm_text *mistakes) {
    catalogue_reporter reporter = {add_line, mistakes};
    catalogue *c = catalogue_parse(data, size, "events.json", reporter);
    if (c && catalogue_check_names(c, "events.json", reporter)) return c;
    catalogue_free(c);
    return NULL;
}

static inline catalogue *parse(const char *quoted, tlm_text *mistakes) {
    tlm_text json = {0};
    for (const char *c = quoted; *c; c++) tlm_text_add(&json, *c == '\'' ? "\"" : c, 1);
    catalogue *c = parse_bytes(json.data, json.size, mistakes);
    tlm_text_free(&json);
    return c;
}

static inline catalogue *parse_good(const char *quoted) {
    tlm_text mistakes = {0};
    catalogue *c = parse(quoted, &mistakes);
    assert_string_equal(tlm_text_string(&mistakes), "");
    assert_non_null(c);
    tlm_text_free(&mistakes);
    return c;
}

static inline void assert_refused(const char *quoted, const char *message) {
    tlm_text mistakes = {0};
    catalogue *c = parse(quoted, &mistakes);
    assert_contains(tlm_text_string(&mistakes), message);
    assert_null(c);
    tlm_text_free(&mistakes);
}

#endif
