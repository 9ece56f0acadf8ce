/// How each check fared.
#ifndef TOOLS_COMPARE_VERDICT_H
#define TOOLS_COMPARE_VERDICT_H

#include "compare/plan.h"
#include "compare/windows.h"

/// How many of its window's states a failure shows.
#define SHOWN_STATES 4

typedef struct failure {
    size_t sample;
    window states;
    packed *values; ///< Each member's in the sample, and then in each state that is shown
} failure;

typedef struct verdict {
    const check *subject;
    size_t samples, passed;
    bool is_recorded;  ///< Some sample has every member, whether or not it is covered
    failure *failures; ///< The first few, and at least one if there is any
    size_t failure_count, failure_capacity;
    int shift; ///< It would pass against states this many frames later; 0 if none would help
} verdict;

typedef struct comparison {
    plan plan;
    table recording, trace;
    windows windows;
    verdict *verdicts; ///< One for each check
    size_t verdict_count;
    uint64_t show;
} comparison;

verdict verdict_reach(const comparison *c, const check *subject);
void verdict_free(verdict *v);

static inline double verdict_rate(const verdict *v) {
    return v->samples ? (double)v->passed / (double)v->samples : 1;
}

static inline bool verdict_is_failed(const verdict *v) {
    return verdict_rate(v) < v->subject->required;
}

static inline size_t failure_shown_states(const failure *f) {
    return f->states.end - f->states.first < SHOWN_STATES ? f->states.end - f->states.first
                                                          : SHOWN_STATES;
}

#endif
