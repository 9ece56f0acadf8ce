#include "reader/json.h"

#include "format/number.h"
#include "reader/token.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#define MAX_EXACT_INTEGER (UINT64_C(1) << 53)
#define MAX_EXACT_POWER 22   // Of ten, in a double
#define MAX_POWER_OF_FIVE 27 // In 63 bits
#define MAX_SHORT_BYTES 15
#define MAX_DECIDING_DIGITS 768 // No point halfway between two doubles has more

/// The first digits of a number, times ten to `exponent`.
typedef struct decimal {
    char digits[MAX_DECIDING_DIGITS + 2 + TLM_NUMBER_SIZE];
    size_t count;
    uint64_t integer; ///< The digits' value, when there are at most 19
    int64_t exponent;
} decimal;

static int64_t read_exponent(const char *at, const char *end) {
    bool negative = *at == '-';
    int64_t exponent = 0;
    for (at += !tlm_is_digit(*at); at < end && exponent < INT32_MAX / 10; at++)
        exponent = exponent * 10 + (*at - '0');
    return negative ? -exponent : exponent;
}

static void read_decimal(decimal *number, const char *at, const char *end) {
    size_t count = 0;
    uint64_t integer = 0;
    int64_t exponent = 0;
    bool in_fraction = false;
    bool lost_digits = false;
    for (; at < end && *at != 'e' && *at != 'E'; at++) {
        if (*at == '.') {
            in_fraction = true;
            continue;
        }
        exponent -= in_fraction;
        if (count == MAX_DECIDING_DIGITS) {
            exponent++;
            lost_digits |= *at != '0';
        } else if (count || *at != '0') {
            number->digits[count++] = *at;
            integer = integer * 10 + (uint64_t)(*at - '0');
        }
    }
    if (lost_digits) {
        number->digits[count++] = '1'; // Only breaks a tie
        exponent--;
    }
    number->count = count;
    number->integer = integer;
    number->exponent = exponent + (at < end ? read_exponent(at + 1, end) : 0);
}

/// When both factors are exact doubles, one operation rounds correctly.
static bool scale_in_doubles(uint64_t integer, int64_t exponent, double *result) {
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (FLT_EVAL_METHOD != 0 || integer > MAX_EXACT_INTEGER) return false;
    if (exponent < -MAX_EXACT_POWER || exponent > MAX_EXACT_POWER) return false;
    *result =
        exponent < 0 ? (double)integer / powers[-exponent] : (double)integer * powers[exponent];
    return true;
}

/// For the 17 digits of a full double: a quotient of 63 bits or more, whose last bit also stands
/// for the remainder, rounds as the true one does.
static bool divide_in_integers(uint64_t integer, int64_t exponent, double *result) {
#ifdef __SIZEOF_INT128__
    __extension__ typedef unsigned __int128 wide;
    if (exponent > 0 || exponent < -MAX_POWER_OF_FIVE) return false;
    uint64_t divisor = 1;
    for (int64_t i = exponent; i < 0; i++) divisor *= 5;
    int integer_shift = __builtin_clzll(integer);
    int divisor_shift = __builtin_clzll(divisor);
    divisor <<= divisor_shift;
    wide dividend = (wide)(integer << integer_shift) << 63;
    uint64_t quotient = (uint64_t)(dividend / divisor);
    quotient |= (wide)quotient * divisor != dividend;
    *result = ldexp((double)quotient, (int)exponent + divisor_shift - integer_shift - 63);
    return true;
#else
    (void)integer, (void)exponent, (void)result;
    return false;
#endif
}

/// Most numbers are a few digits with a point, and need none of the care below.
static bool read_short(const char *at, const char *end, double *result) {
    if (end - at > MAX_SHORT_BYTES) return false;
    uint64_t integer = 0;
    for (; at < end && tlm_is_digit(*at); at++) integer = integer * 10 + (uint64_t)(*at - '0');
    const char *fraction = at += at < end && *at == '.';
    for (; at < end && tlm_is_digit(*at); at++) integer = integer * 10 + (uint64_t)(*at - '0');
    return at == end && scale_in_doubles(integer, fraction - end, result);
}

static double magnitude_of(const char *at, const char *end) {
    if (*at == 'N') return NAN;
    if (*at == 'I') return INFINITY;
    decimal number;
    read_decimal(&number, at, end);
    if (number.count == 0) return 0;

    double result;
    if (number.count <= 19 && (scale_in_doubles(number.integer, number.exponent, &result) ||
                               divide_in_integers(number.integer, number.exponent, &result)))
        return result;

    // With no decimal point in it, the text reads the same in every locale.
    number.digits[number.count] = 'e';
    *tlm_put_int(number.digits + number.count + 1, number.exponent) = '\0';
    return strtod(number.digits, NULL);
}

double tlm_json_double_or(const tlm_json *value, double fallback) {
    if (!tlm_json_is(value, TLM_JSON_NUMBER)) return fallback;
    bool negative = value->text[0] == '-';
    const char *at = value->text + negative, *end = value->text + value->size;
    double magnitude;
    if (!read_short(at, end, &magnitude)) magnitude = magnitude_of(at, end);
    return negative ? -magnitude : magnitude;
}

static bool whole_magnitude(const tlm_json *value, uint64_t *magnitude) {
    if (!tlm_json_is_integer(value)) {
        double real = fabs(tlm_json_double_or(value, NAN));
        if (!(real <= (double)MAX_EXACT_INTEGER) || real != floor(real)) return false;
        *magnitude = (uint64_t)real;
        return true;
    }
    uint64_t sum = 0;
    for (uint32_t i = value->text[0] == '-'; i < value->size; i++) {
        uint64_t digit = (uint64_t)(value->text[i] - '0');
        if (i >= 19 && sum > (UINT64_MAX - digit) / 10) return false;
        sum = sum * 10 + digit;
    }
    *magnitude = sum;
    return true;
}

bool tlm_json_uint64(const tlm_json *value, uint64_t *result) {
    uint64_t magnitude;
    if (!whole_magnitude(value, &magnitude) || (magnitude && value->text[0] == '-')) return false;
    *result = magnitude;
    return true;
}

bool tlm_json_int64(const tlm_json *value, int64_t *result) {
    uint64_t magnitude;
    if (!whole_magnitude(value, &magnitude)) return false;
    bool negative = magnitude && value->text[0] == '-';
    if (magnitude - negative > INT64_MAX) return false;
    *result = negative ? -(int64_t)(magnitude - 1) - 1 : (int64_t)magnitude;
    return true;
}
