/// When two values count as equal.
#ifndef TOOLS_COMPARE_MATCH_H
#define TOOLS_COMPARE_MATCH_H

#include "compare/packed.h"

/// All zeros asks for exact equality.
typedef struct leeway {
    double tolerance;
    bool is_float32; ///< Numbers that round to one float are equal, unless both are integers
} leeway;

bool values_match(packed a, packed b, leeway allowed);

/// Where to look for a match. Values that match have the same `hash`, and each one's `position` is
/// within the other's `reach`. Start from all zeros.
typedef struct digest {
    uint64_t hash;
    double position;
    double reach;
    unsigned numbers; ///< How many are in `position`
} digest;

void digest_add(digest *sum, packed value, leeway allowed);

#endif
