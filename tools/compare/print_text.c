#include "compare/print.h"

#include "cli/cli.h"
#include "compare/contrast.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static void print_line(tlm_text *line) {
    cli_print("%s\n", tlm_text_string(line));
    tlm_text_clear(line);
}

static void add_clock(tlm_text *line, const comparison *c, const row *at) {
    tlm_text_printf(line, "%s ", c->plan.wanted.clock);
    exact_write(line, at->clock);
}

static void add_sample(tlm_text *line, const comparison *c, size_t sample) {
    add_clock(line, c, &c->recording.rows[sample]);
    tlm_text_printf(line, " (%s:%" PRIu32 ")", c->recording.path, c->recording.rows[sample].line);
}

/// `recorded` is NULL for the sample itself.
static void add_values(tlm_text *line, const check *subject, const packed *values,
                       const packed *recorded) {
    for (size_t i = 0; i < subject->member_count; i++) {
        const check_member *member = &subject->members[i];
        tlm_text_printf(line, " %s", member->name.data);
        contrast_add(line, values[i], recorded ? recorded[i] : values[i], member->allowed);
    }
}

static void print_failure(tlm_text *line, const comparison *c, const check *subject,
                          const failure *f) {
    tlm_text_add_string(line, "     recorded at ");
    add_sample(line, c, f->sample);
    tlm_text_add_string(line, ":");
    add_values(line, subject, f->values, NULL);
    print_line(line);
    size_t shown = failure_shown_states(f);
    for (size_t i = 0; i < shown; i++) {
        tlm_text_add_string(line, "         port at ");
        add_clock(line, c, &c->trace.rows[f->states.first + i]);
        tlm_text_add_string(line, ":");
        add_values(line, subject, f->values + (1 + i) * subject->member_count, f->values);
        print_line(line);
    }
    if (f->states.first + shown == f->states.end) return;
    tlm_text_printf(line, "         and %zu more, to ", f->states.end - f->states.first - shown);
    add_clock(line, c, &c->trace.rows[f->states.end - 1]);
    print_line(line);
}

void verdict_add_shift(tlm_text *text, const verdict *v) {
    tlm_text_printf(text, "would pass with the clock shifted by %+d frame%s: the port is %s",
                    v->shift, abs(v->shift) == 1 ? "" : "s", v->shift > 0 ? "late" : "early");
}

static void print_verdict(tlm_text *line, const comparison *c, const verdict *v) {
    tlm_text_printf(line, "%s %s: %zu of %zu samples",
                    verdict_is_failed(v) ? "FAIL"
                    : v->samples         ? "ok  "
                                         : "--  ",
                    v->subject->name.data, v->passed, v->samples);
    if (v->passed < v->samples) {
        // Rounded down, so that a failure never shows as 100%.
        tlm_text_printf(line, " (%.1f%%, needs %.10g%%)", floor(1000 * verdict_rate(v) + 1e-9) / 10,
                        100 * v->subject->required);
    }
    print_line(line);
    if (v->shift) {
        tlm_text_add_string(line, "     it ");
        verdict_add_shift(line, v);
        print_line(line);
    }
    for (size_t i = 0; i < v->failure_count && i < c->show; i++)
        print_failure(line, c, v->subject, &v->failures[i]);
}

/// A value that meets its rate comes after every one that does not.
static size_t first_failed_sample(const verdict *v) {
    return verdict_is_failed(v) ? v->failures[0].sample : SIZE_MAX;
}

static int earliest_first(const void *left, const void *right) {
    const verdict *a = *(const verdict *const *)left, *b = *(const verdict *const *)right;
    if (first_failed_sample(a) == first_failed_sample(b)) return a < b ? -1 : 1;
    return first_failed_sample(a) < first_failed_sample(b) ? -1 : 1;
}

static void print_lead(tlm_text *line, const comparison *c, const verdict *const *sorted) {
    size_t sample = first_failed_sample(sorted[0]);
    if (sample == SIZE_MAX) return;
    tlm_text_add_string(line, "first failure at ");
    add_sample(line, c, sample);
    for (size_t i = 0; i < c->verdict_count && first_failed_sample(sorted[i]) == sample; i++)
        tlm_text_printf(line, "%s %s", i ? "," : ":", sorted[i]->subject->name.data);
    print_line(line);
    print_line(line);
}

static void print_uncovered(tlm_text *line, const comparison *c) {
    size_t count = c->recording.row_count - c->windows.covered;
    if (!count) return;
    tlm_text_printf(line, "FAIL %zu sample%s uncovered, from ", count,
                    count == 1 ? " is" : "s are");
    add_sample(line, c, c->windows.covered);
    tlm_text_add_string(line, " on: the trace ends at ");
    add_clock(line, c, &c->trace.rows[c->trace.row_count - 1]);
    print_line(line);
}

static void print_unshared(tlm_text *line, const cli_names *names) {
    if (!names->count) return;
    tlm_text_add_string(line, "not in the trace, so not compared");
    for (size_t i = 0; i < names->count; i++)
        tlm_text_printf(line, "%s %s", i ? "," : ":", names->items[i].data);
    print_line(line);
}

void comparison_print_text(const comparison *c) {
    const verdict **sorted = cli_allocate(c->verdict_count, sizeof *sorted);
    for (size_t i = 0; i < c->verdict_count; i++) sorted[i] = &c->verdicts[i];
    qsort(sorted, c->verdict_count, sizeof *sorted, earliest_first);

    tlm_text line = {0};
    print_lead(&line, c, sorted);
    for (size_t i = 0; i < c->verdict_count; i++) print_verdict(&line, c, sorted[i]);
    print_uncovered(&line, c);
    print_unshared(&line, &c->plan.unshared);
    tlm_text_free(&line);
    free(sorted);
}
