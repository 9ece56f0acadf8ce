#include "page/scale.h"

#include <math.h>
#include <stddef.h>

#define DAY_S 86400
#define MAX_TICKS 16

// Keeps 0.6 / 0.2, which is 2.9999999999999996, on its tick.
#define SLACK 1e-9

double scale_round_step(double least) {
    double power = pow(10, floor(log10(least)));
    double digit = least / power - SLACK;
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

double scale_clock_step_s(double least_s) {
    static const double steps_s[] = {15,   30,   60,   120,   300,   600,  900,
                                     1800, 3600, 7200, 10800, 21600, 43200};
    if (least_s <= 10) return scale_round_step(least_s);
    for (size_t i = 0; i < sizeof steps_s / sizeof *steps_s; i++)
        if (steps_s[i] >= least_s) return steps_s[i];
    return DAY_S * scale_round_step(fmax(1, least_s / DAY_S));
}

scale scale_over(double low, double high, int max_steps, double (*round_step)(double)) {
    // Bounded, so that the span is finite.
    low = fmax(-1e300, fmin(low, 1e300));
    high = fmax(low, fmin(high, 1e300));
    if (high - low <= fmax(fabs(low) * 1e-14, 1e-300)) {
        double room = fabs(low) > 1e-290 ? fabs(low) / 2 : 1;
        high = low + room;
        if (low != 0) low -= room;
    }
    return (scale){low, high, round_step((high - low) / max_steps)};
}

scale scale_widen(scale axis) {
    axis.low = floor(axis.low / axis.step + SLACK) * axis.step;
    axis.high = ceil(axis.high / axis.step - SLACK) * axis.step;
    return axis;
}

static double first_multiple(scale axis) {
    return ceil(axis.low / axis.step - SLACK);
}

int scale_tick_count(scale axis) {
    return (int)fmin(MAX_TICKS, floor(axis.high / axis.step + SLACK) - first_multiple(axis) + 1);
}

double scale_tick(scale axis, int index) {
    return (first_multiple(axis) + index) * axis.step;
}

double scale_percent(scale axis, double value) {
    return fmax(0, fmin(100, (value - axis.low) / (axis.high - axis.low) * 100));
}
