#include "compare/exact.h"

#include <inttypes.h>
#include <math.h>

static bool read_magnitude(const tlm_json *integer, uint64_t *magnitude) {
    int64_t negative;
    if (tlm_json_uint64(integer, magnitude)) return true;
    if (!tlm_json_int64(integer, &negative)) return false;
    *magnitude = 0 - (uint64_t)negative;
    return true;
}

/// A whole double's size, with 2^64 as 0, which is right for arithmetic that wraps.
static uint64_t wrapped_magnitude(double whole) {
    return fabs(whole) < 0x1p64 ? (uint64_t)fabs(whole) : 0;
}

bool exact_read(const tlm_json *number, exact *result) {
    *result = (exact){tlm_json_double_or(number, 0), 0};
    if (fabs(result->nearest) < 0x1p53 || !tlm_json_is_integer(number)) return true;
    uint64_t magnitude;
    if (!read_magnitude(number, &magnitude)) return false;
    int64_t rest = (int64_t)(magnitude - wrapped_magnitude(result->nearest));
    result->rest = (double)(result->nearest < 0 ? -rest : rest);
    return true;
}

static bool is_integer(exact number) {
    return number.nearest == floor(number.nearest) && fabs(number.nearest) <= 0x1p64;
}

/// Knuth's two-sum finds what the addition rounds away.
static exact add_integers(exact a, exact b) {
    double sum = a.nearest + b.nearest;
    double part = sum - a.nearest;
    double rest = (a.nearest - (sum - part)) + (b.nearest - part) + a.rest + b.rest;
    double nearest = sum + rest;
    return (exact){nearest, rest - (nearest - sum)};
}

exact exact_continue(exact before, exact last) {
    if (!is_integer(before) || !is_integer(last))
        return (exact){last.nearest + (last.nearest - before.nearest), 0};
    return add_integers(last, add_integers(last, (exact){-before.nearest, -before.rest}));
}

void exact_write(tlm_text *text, exact number) {
    double rest = number.nearest < 0 ? -number.rest : number.rest;
    if (is_integer(number) && (fabs(number.nearest) < 0x1p64 || rest < 0)) {
        tlm_text_printf(text, "%s%" PRIu64, number.nearest < 0 ? "-" : "",
                        wrapped_magnitude(number.nearest) + (uint64_t)(int64_t)rest);
    } else {
        tlm_text_add_double(text, number.nearest);
    }
}
