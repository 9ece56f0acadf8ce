// A real reads back from any decimal within half a step of it. Scaled by the right power of ten,
// that interval is between 1 and 10 wide: it holds at most one multiple of ten, which is then the
// shortest, and otherwise a whole number beside the real. (This is the idea of Schubfach.) For the
// magnitudes that games have, the scaling is exact in 128 bits. The C library does the rest.
#include "format/shortest.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const uint64_t powers_of_five[] = {
    1u,
    5u,
    25u,
    125u,
    625u,
    3125u,
    15625u,
    78125u,
    390625u,
    1953125u,
    9765625u,
    48828125u,
    244140625u,
    1220703125u,
    6103515625u,
    30517578125u,
    152587890625u,
    762939453125u,
    3814697265625u,
    19073486328125u,
    95367431640625u,
    476837158203125u,
    2384185791015625u,
    11920928955078125u,
    59604644775390625u,
    298023223876953125u,
    1490116119384765625u,
    7450580596923828125u,
};

enum { LOWEST_EXACT_POWER = -88 }; // Below it, the power of five is past the table.

static tlm_decimal without_zeros(uint64_t digits, int exponent) {
    if (digits % 10 != 0) return (tlm_decimal){digits, exponent};
    for (; digits % 100000000 == 0; exponent += 8) digits /= 100000000;
    if (digits % 10000 == 0) digits /= 10000, exponent += 4;
    if (digits % 100 == 0) digits /= 100, exponent += 2;
    if (digits % 10 == 0) digits /= 10, exponent += 1;
    return (tlm_decimal){digits, exponent};
}

/// a × b / 2^shift, made odd if anything was cut off, so it compares exactly with even numbers.
static uint64_t scale(uint64_t a, uint64_t b, int shift) {
    uint64_t low = a * b;
    if (shift == 0) return low;
#ifdef __SIZEOF_INT128__
    uint64_t high = (uint64_t)(__extension__(unsigned __int128) a * b >> 64);
#else
    uint64_t middle = (a >> 32) * (uint32_t)b + ((uint64_t)(uint32_t)a * (uint32_t)b >> 32);
    uint64_t other = (b >> 32) * (uint32_t)a + (uint32_t)middle;
    uint64_t high = (a >> 32) * (b >> 32) + (middle >> 32) + (other >> 32);
#endif
    return high << (64 - shift) | low >> shift | (uint64_t)(low << (64 - shift) != 0);
}

/// For significand × 2^power. Below a power of two, the step is half as long: `is_lopsided`.
static tlm_decimal find_exactly(uint64_t significand, int power, bool is_lopsided) {
    // The interval's width has this many decimal places: the constants are log10 of 2 and of 4/3.
    int places = (-power * 315653 + (is_lopsided ? 131008 : 0) + (1 << 20) - 1) >> 20;
    uint64_t five = powers_of_five[places];
    int shift = -power - places;
    if (shift < 0) five *= 2, shift = 0;

    // In quarters. A tie reads back as the even significand, so an odd one's ends are open.
    uint64_t open = significand & 1;
    uint64_t lowest = scale(4 * significand - (is_lopsided ? 1 : 2), five, shift) + open;
    uint64_t exact = scale(4 * significand, five, shift);
    uint64_t highest = scale(4 * significand + 2, five, shift) - open;

    uint64_t below = exact / 4, tens = below / 10;
    if (lowest <= 40 * tens) return without_zeros(tens, 1 - places);
    if (40 * (tens + 1) <= highest) return without_zeros(tens + 1, 1 - places);

    uint64_t halfway = 4 * below + 2;
    bool is_nearer_above = exact > halfway || (exact == halfway && below % 2 == 1);
    bool goes_up = lowest > 4 * below || (is_nearer_above && 4 * (below + 1) <= highest);
    return (tlm_decimal){below + goes_up, -places};
}

static bool reads_back(tlm_decimal decimal, double value, bool is_float) {
    char text[48]; // It has no decimal point, so the locale plays no part.
    snprintf(text, sizeof text, "%llue%d", (unsigned long long)decimal.digits, decimal.exponent);
    return (is_float ? (double)strtof(text, NULL) : strtod(text, NULL)) == value;
}

static tlm_decimal rounded_to(double value, int count) {
    char text[48];
    snprintf(text, sizeof text, "%.*e", count - 1, value);
    uint64_t digits = 0;
    const char *at = text;
    for (; *at != 'e'; at++) {
        if (*at >= '0' && *at <= '9') digits = digits * 10 + (uint64_t)(*at - '0');
    }
    return (tlm_decimal){digits, (int)strtol(at + 1, NULL, 10) - (count - 1)};
}

static tlm_decimal find_by_trial(double value, bool is_float, bool is_subnormal) {
    // A normal number that has a form of up to 6 digits, or 15 for a double, rounds to it.
    int most = is_float ? 9 : 17;
    for (int count = is_subnormal ? 1 : is_float ? 6 : 15;; count++) {
        tlm_decimal nearest = rounded_to(value, count);
        tlm_decimal above = {nearest.digits + 1, nearest.exponent};
        if (count == most || reads_back(nearest, value, is_float)) {
            return without_zeros(nearest.digits, nearest.exponent);
        }
        if (reads_back(above, value, is_float)) return without_zeros(above.digits, above.exponent);
    }
}

tlm_decimal tlm_shortest_double(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint64_t fraction = bits & ((UINT64_C(1) << 52) - 1);
    int power = (int)(bits >> 52) - 1075;
    if (power < LOWEST_EXACT_POWER || power > 0) return find_by_trial(value, false, !(bits >> 52));
    return find_exactly(fraction | UINT64_C(1) << 52, power, fraction == 0);
}

tlm_decimal tlm_shortest_float(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint32_t fraction = bits & ((1u << 23) - 1);
    int power = (int)(bits >> 23) - 150;
    if (power < LOWEST_EXACT_POWER || power > 0) return find_by_trial(value, true, !(bits >> 23));
    return find_exactly(fraction | 1u << 23, power, fraction == 0);
}
