/// The health of a report's data in words, which the page and the summary share.
#ifndef TOOLS_PLAYTEST_HEALTH_H
#define TOOLS_PLAYTEST_HEALTH_H

#include "page/figure.h"
#include "playtest/rows.h"

#define HEALTH_FIGURES 7

typedef struct health_figure {
    const char *label;
    figure value;
    char note[128];
    bool is_alarming;
} health_figure;

void health_figures(const json_t *report, health_figure figures[HEALTH_FIGURES]);

/// Adds a few sentences on when the events happened, what was read and what is left out.
void health_describe(const json_t *report, tlm_text *text);

#endif
