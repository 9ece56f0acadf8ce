#include "base/number.h"

#include "base/bytes.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// digits × 10^exponent, where `digits` does not end in 0.
typedef struct short_decimal {
    uint64_t digits;
    int exponent;
} short_decimal;

// A real reads back from any decimal within half a step of it. Scaled by the right power of ten,
// that interval is between 1 and 10 wide: it holds at most one multiple of ten, which is then the
// shortest, and otherwise a whole number beside the real. (This is the idea of Schubfach.) For the
// magnitudes that games have, the scaling is exact in 128 bits. The C library does the rest.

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

static short_decimal without_zeros(uint64_t digits, int exponent) {
    if (digits % 10 != 0) return (short_decimal){digits, exponent};
    for (; digits % 100000000 == 0; exponent += 8) digits /= 100000000;
    if (digits % 10000 == 0) digits /= 10000, exponent += 4;
    if (digits % 100 == 0) digits /= 100, exponent += 2;
    if (digits % 10 == 0) digits /= 10, exponent += 1;
    return (short_decimal){digits, exponent};
}

/// a × b / 2^shift, made odd if anything was cut off, so it compares exactly with even numbers.
static uint64_t scale(uint64_t a, uint64_t b, int shift) {
    uint64_t low = a * b;
    if (shift == 0) return low;
    uint64_t high = tlm_multiply_high(a, b);
    return high << (64 - shift) | low >> shift | (uint64_t)(low << (64 - shift) != 0);
}

/// For significand × 2^power. Below a power of two, the step is half as long: `is_lopsided`.
static short_decimal find_exactly(uint64_t significand, int power, bool is_lopsided) {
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
    bool has_ten_below = lowest <= 40 * tens, has_ten_above = 40 * (tens + 1) <= highest;
    if (has_ten_below + has_ten_above > 0) return without_zeros(tens + !has_ten_below, 1 - places);

    uint64_t halfway = 4 * below + 2;
    bool is_nearer_above = exact + below % 2 > halfway; // A tie goes to the even one.
    bool goes_up = (lowest > 4 * below) | (is_nearer_above & (4 * (below + 1) <= highest));
    return (short_decimal){below + goes_up, -places};
}

static bool reads_back(short_decimal decimal, double value, bool is_float) {
    char text[48]; // It has no decimal point, so the locale plays no part.
    snprintf(text, sizeof text, "%llue%d", (unsigned long long)decimal.digits, decimal.exponent);
    return (is_float ? (double)strtof(text, NULL) : strtod(text, NULL)) == value;
}

static short_decimal rounded_to(double value, int count) {
    char text[48];
    snprintf(text, sizeof text, "%.*e", count - 1, value);
    uint64_t digits = 0;
    const char *at = text;
    for (; *at != 'e'; at++) {
        if (*at >= '0' && *at <= '9') digits = digits * 10 + (uint64_t)(*at - '0');
    }
    return (short_decimal){digits, (int)strtol(at + 1, NULL, 10) - (count - 1)};
}

static short_decimal find_by_trial(double value, bool is_float, bool is_subnormal) {
    // A normal number that has a form of up to 6 digits, or 15 for a double, rounds to it.
    int most = is_float ? 9 : 17;
    for (int count = is_subnormal ? 1 : is_float ? 6 : 15;; count++) {
        short_decimal nearest = rounded_to(value, count);
        short_decimal above = {nearest.digits + 1, nearest.exponent};
        if (count == most || reads_back(nearest, value, is_float)) {
            return without_zeros(nearest.digits, nearest.exponent);
        }
        if (reads_back(above, value, is_float)) return without_zeros(above.digits, above.exponent);
    }
}

/// `value` is finite and above zero. Of several shortest decimals, the nearest is given.
static short_decimal shortest_double(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint64_t fraction = bits & ((UINT64_C(1) << 52) - 1);
    int power = (int)(bits >> 52) - 1075;
    if (power < LOWEST_EXACT_POWER || power > 0) return find_by_trial(value, false, !(bits >> 52));
    return find_exactly(fraction | UINT64_C(1) << 52, power, fraction == 0);
}

static short_decimal shortest_float(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint32_t fraction = bits & ((1u << 23) - 1);
    int power = (int)(bits >> 23) - 150;
    if (power < LOWEST_EXACT_POWER || power > 0) return find_by_trial(value, true, !(bits >> 23));
    return find_exactly(fraction | 1u << 23, power, fraction == 0);
}

/// The eight digits of a number below 10^8, first digit in the lowest byte, as values 0 to 9.
/// Each step divides all of its lanes at once, by a multiply and a shift.
static uint64_t eight_digits(uint64_t value) {
    uint64_t fours = value / 10000 | value % 10000 << 32;
    uint64_t hundreds = fours * 10486 >> 20 & 0x0000007f0000007fu;
    uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = twos * 103 >> 10 & 0x000f000f000f000fu;
    return tens | (twos - 10 * tens) << 8;
}

static char *put_digits(char *out, uint64_t digits, size_t count) {
    digits = (digits | 0x3030303030303030u) >> 8 * (8 - count);
    memcpy(out, &digits, sizeof digits);
    return out + count;
}

char *tlm_put_uint(char *out, uint64_t value) {
    const uint64_t block = 100000000;
    if (value >= block) {
        return put_digits(tlm_put_uint(out, value / block), eight_digits(value % block), 8);
    }
    // The zeros that lead are the lowest bytes. The last digit is written whatever it is.
    uint64_t digits = eight_digits(value), marked = digits | UINT64_C(1) << 56;
    size_t zeros = (size_t)(63 - tlm_leading_zeros(marked & (0 - marked))) / 8;
    return put_digits(out, digits, 8 - zeros);
}

char *tlm_put_int(char *out, int64_t value) {
    if (value >= 0) return tlm_put_uint(out, (uint64_t)value);
    *out = '-';
    return tlm_put_uint(out + 1, 0 - (uint64_t)value);
}

static char *put_zeros(char *out, int count) {
    return (char *)memset(out, '0', (size_t)count) + count;
}

/// Makes room for a point after `whole` digits. The digits start one place to the right of `out`.
static void insert_point(char *out, int whole) {
    for (int i = 0; i < whole; i++) out[i] = out[i + 1];
    out[whole] = '.';
}

static char *put_decimal(char *out, short_decimal decimal) {
    char *end = tlm_put_uint(out + 1, decimal.digits);
    int count = (int)(end - out - 1);
    int whole = count + decimal.exponent;
    if (whole > 0 && whole < count) {
        insert_point(out, whole);
        return end;
    }
    // From 10^15 on, padding with zeros would look like an exact integer and not be one.
    if (whole >= count && whole <= 15) {
        return put_zeros(tlm_put_uint(out, decimal.digits), decimal.exponent);
    }
    if (whole <= 0 && whole > -6) {
        return tlm_put_uint(put_zeros(TLM_PUT(out, "0."), -whole), decimal.digits);
    }
    insert_point(out, 1);
    if (count == 1) end = out + 1;
    *end = 'e';
    return tlm_put_int(end + 1, whole - 1);
}

// These two look at bits, which stay right when a game builds with -ffast-math.

char *tlm_put_double(char *out, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    if ((bits >> 52 & 0x7ff) == 0x7ff) return TLM_PUT(out, "null");
    if (bits << 1 == 0) return bits ? TLM_PUT(out, "-0.0") : TLM_PUT(out, "0");
    if (bits >> 63) *out++ = '-';
    return put_decimal(out, shortest_double(bits >> 63 ? -value : value));
}

char *tlm_put_float(char *out, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    if ((bits >> 23 & 0xff) == 0xff || bits << 1 == 0) return tlm_put_double(out, value);
    if (bits >> 31) *out++ = '-';
    return put_decimal(out, shortest_float(bits >> 31 ? -value : value));
}
