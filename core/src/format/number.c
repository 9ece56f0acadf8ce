#include "format/number.h"

#include "format/bytes.h"
#include "format/shortest.h"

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
    int count = 1 + (value >= 10) + (value >= 100) + (value >= 1000) + (value >= 10000) +
                (value >= 100000) + (value >= 1000000) + (value >= 10000000);
    return put_digits(out, eight_digits(value), (size_t)count);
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

static char *put_decimal(char *out, tlm_decimal decimal) {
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
    return put_decimal(out, tlm_shortest_double(bits >> 63 ? -value : value));
}

char *tlm_put_float(char *out, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    if ((bits >> 23 & 0xff) == 0xff || bits << 1 == 0) return tlm_put_double(out, value);
    if (bits >> 31) *out++ = '-';
    return put_decimal(out, tlm_shortest_float(bits >> 31 ? -value : value));
}
