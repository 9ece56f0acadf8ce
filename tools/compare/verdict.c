#include "compare/verdict.h"

#include "cli/memory.h"
#include "compare/search.h"

#include <stdlib.h>

static void keep_failure(verdict *v, const search *s, size_t sample, window states) {
    size_t members = v->subject->member_count;
    failure f = {sample, states, cli_allocate((1 + SHOWN_STATES) * members, sizeof(packed))};
    for (size_t i = 0; i < members; i++) {
        f.values[i] = s->recorded[i][sample];
        for (size_t at = 0; at < failure_shown_states(&f); at++)
            f.values[(1 + at) * members + i] = s->held[i][s->trace->rows[states.first + at].index];
    }
    v->failures = cli_grow(v->failures, &v->failure_capacity, v->failure_count + 1, sizeof f);
    v->failures[v->failure_count++] = f;
}

/// A sample that the shift takes past an end of the trace is excused, so a shift must also win
/// samples: otherwise it could "mend" a wrong last sample by losing it.
static bool passes_shifted(const comparison *c, search *s, const verdict *unshifted, int shift) {
    verdict v = {.subject = unshifted->subject};
    double spare_failures = (1 - v.subject->required) * (double)unshifted->samples + 0.5;
    for (size_t sample = 0; sample < c->windows.covered; sample++) {
        if (!search_can_judge(s, sample)) continue;
        window states = windows_at(&c->windows, sample, shift);
        bool is_found = search_finds(s, sample, states);
        v.passed += is_found;
        v.samples += is_found || !states.overhangs;
        if ((double)(v.samples - v.passed) > spare_failures) return false;
    }
    return v.passed > unshifted->passed && !verdict_is_failed(&v);
}

/// A window spans frames, so a run of shifts passes. The latest of them puts the window's start on
/// the state that the sample's clock names, which makes it the true offset.
static int find_shift(const comparison *c, search *s, const verdict *v) {
    for (int distance = 1; distance <= MAX_SHIFT_FRAMES; distance++) {
        if (passes_shifted(c, s, v, -distance)) return -distance;
        if (!passes_shifted(c, s, v, distance)) continue;
        while (distance < MAX_SHIFT_FRAMES && passes_shifted(c, s, v, distance + 1)) distance++;
        return distance;
    }
    return 0;
}

verdict verdict_reach(const comparison *c, const check *subject) {
    verdict v = {.subject = subject};
    search s = search_begin(subject, &c->recording, &c->trace);
    for (size_t sample = 0; sample < c->recording.row_count; sample++) {
        if (!search_can_judge(&s, sample)) continue;
        v.is_recorded = true;
        if (sample >= c->windows.covered) break;
        window states = windows_at(&c->windows, sample, 0);
        v.samples++;
        if (search_finds(&s, sample, states)) {
            v.passed++;
        } else if (!v.failure_count || v.failure_count < c->show) {
            keep_failure(&v, &s, sample, states);
        }
    }
    if (verdict_is_failed(&v)) v.shift = find_shift(c, &s, &v);
    search_end(&s);
    return v;
}

void verdict_free(verdict *v) {
    for (size_t i = 0; i < v->failure_count; i++) free(v->failures[i].values);
    free(v->failures);
}
