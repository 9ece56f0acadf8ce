/// Positions in whole millimetres. The rules use no floating point, so that every compiler and
/// processor plays the same game.
#ifndef SAMPLE_RULES_GEOMETRY_H
#define SAMPLE_RULES_GEOMETRY_H

#include <stdbool.h>
#include <stdint.h>

enum { METRE = 1000, ANY_DISTANCE = 100 * METRE };

typedef struct vec {
    int32_t x, y;
} vec;

static inline int32_t clamp(int32_t value, int32_t low, int32_t high) {
    return value < low ? low : value > high ? high : value;
}

static inline vec vec_add(vec a, vec b) {
    return (vec){a.x + b.x, a.y + b.y};
}

static inline vec vec_between(vec from, vec to) {
    return (vec){to.x - from.x, to.y - from.y};
}

static inline int64_t vec_dot(vec a, vec b) {
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

static inline bool within(vec a, vec b, int32_t reach) {
    vec offset = vec_between(a, b);
    return vec_dot(offset, offset) <= (int64_t)reach * reach;
}

/// A search for the nearest of some points. `index` is -1 while none is within reach.
typedef struct nearest {
    vec to;
    int64_t square;
    int32_t index;
} nearest;

static inline nearest nearest_begin(vec to, int32_t reach) {
    return (nearest){to, (int64_t)reach * reach, -1};
}

static inline void nearest_consider(nearest *n, int32_t index, vec at) {
    vec offset = vec_between(n->to, at);
    int64_t square = vec_dot(offset, offset);
    if (square < n->square) *n = (nearest){n->to, square, index};
}

/// Rounded down.
int32_t distance(vec a, vec b);

/// `v` at a new length. Zero stays zero.
vec vec_resize(vec v, int32_t length);

#endif
