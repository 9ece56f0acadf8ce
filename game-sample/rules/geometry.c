#include "rules/geometry.h"

#include <stdlib.h>

static int32_t vec_length(vec v) {
    int64_t square = vec_dot(v, v);
    // Newton's method, from an estimate that is never too low.
    int64_t root = abs(v.x) + abs(v.y);
    while (root * root > square) root = (root + square / root) / 2;
    return (int32_t)root;
}

int32_t distance(vec a, vec b) {
    return vec_length(vec_between(a, b));
}

vec vec_resize(vec v, int32_t length) {
    int32_t old = vec_length(v);
    if (old == 0) return v;
    return (vec){(int32_t)((int64_t)v.x * length / old), (int32_t)((int64_t)v.y * length / old)};
}
