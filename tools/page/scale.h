/// Where values fall along an axis, and where its ticks are.
#ifndef TOOLS_PAGE_SCALE_H
#define TOOLS_PAGE_SCALE_H

typedef struct scale {
    double low, high;
    double step; ///< Ticks are at its multiples
} scale;

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
double scale_round_step(double least);

/// The same for a clock: 15 s, 1 min, 6 h, 2 days.
double scale_clock_step_s(double least_s);

/// Covers `low` to `high`, with ticks at most `max_steps` steps apart from end to end.
scale scale_over(double low, double high, int max_steps, double (*round_step)(double));

/// Moves each end out to a tick.
scale scale_widen(scale axis);

int scale_tick_count(scale axis);
double scale_tick(scale axis, int index);

/// From 0 at `low` to 100 at `high`.
double scale_percent(scale axis, double value);

#endif
