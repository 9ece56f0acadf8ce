#include "base/bytes.h"
#include "base/escape.h"
#include "base/number.h"
#include "base/text.h"
#include "json/json.h"
#include "json/token.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *tlm_json_type_name(tlm_json_type type) {
    static const char names[][16] = {"nothing",  "null",     "a boolean", "a number",
                                     "a string", "an array", "an object"};
    return names[type];
}

size_t tlm_json_count(const tlm_json *container) {
    size_t count = 0;
    TLM_JSON_EACH(item, container) count++;
    return count;
}

const tlm_json *tlm_json_get_sized(const tlm_json *object, const char *key, size_t size) {
    if (!tlm_json_is(object, TLM_JSON_OBJECT)) return NULL;
    const tlm_json *found = NULL;
    TLM_JSON_EACH(member, object) {
        const tlm_json *name = tlm_json_key(member);
        bool may_match = (name->size - 2 == size && (size == 0 || name->text[1] == key[0])) ||
                         (name->tag & TLM_JSON_ESCAPED);
        if (may_match && tlm_json_string_is_sized(name, key, size)) found = member;
    }
    return found;
}

// Strings

static uint32_t read_unit(const char *hex) {
    uint32_t unit = 0;
    for (int i = 0; i < 4; i++) unit = unit << 4 | (uint32_t)tlm_hex_value(hex[i]);
    return unit;
}

/// Decodes the byte or the escape at `*at`, which the parser has found to be well formed.
static char *put_next(char *out, const char **at) {
    const char *in = *at;
    if (in[0] != '\\') {
        *at += 1;
        *out = in[0];
        return out + 1;
    }
    if (in[1] != 'u') {
        static const char letters[] = "\"\\/bfnrt";
        *at += 2;
        *out = "\"\\/\b\f\n\r\t"[strchr(letters, in[1]) - letters];
        return out + 1;
    }
    *at += 6;
    uint32_t code = read_unit(in + 2);
    if (tlm_is_high_surrogate(code) && in[6] == '\\' && in[7] == 'u' &&
        tlm_is_low_surrogate(read_unit(in + 8))) {
        *at += 6;
        code = tlm_join_surrogates(code, read_unit(in + 8));
    }
    return tlm_put_code_point(out, code);
}

static telemetry_span inside_quotes(const tlm_json *string) {
    return (telemetry_span){string->text + 1, string->size - 2};
}

char *tlm_json_put_string(char *out, const tlm_json *string) {
    telemetry_span inside = inside_quotes(string);
    if (!(string->tag & TLM_JSON_ESCAPED))
        return (char *)memcpy(out, inside.data, inside.size) + inside.size;
    for (const char *at = inside.data; *at != '"';) out = put_next(out, &at);
    return out;
}

telemetry_span tlm_json_string(const tlm_json *value, tlm_text *scratch) {
    if (!tlm_json_is(value, TLM_JSON_STRING)) return (telemetry_span){NULL, 0};
    if (!(value->tag & TLM_JSON_ESCAPED)) return inside_quotes(value);
    tlm_text_clear(scratch);
    char *room = tlm_text_room(scratch, value->size);
    if (!room) return (telemetry_span){"", 0};
    tlm_text_end_at(scratch, tlm_json_put_string(room, value));
    return (telemetry_span){scratch->data, scratch->size};
}

/// Gives a string's decoded bytes one at a time, with no memory to decode it into.
typedef struct byte_cursor {
    const char *at;
    char decoded[4];
    int size;
    int taken;
} byte_cursor;

/// -1 at the end.
static int next_byte(byte_cursor *cursor) {
    if (cursor->taken == cursor->size) {
        if (*cursor->at == '"') return -1;
        cursor->size = (int)(put_next(cursor->decoded, &cursor->at) - cursor->decoded);
        cursor->taken = 0;
    }
    return (uint8_t)cursor->decoded[cursor->taken++];
}

bool tlm_json_copy_string(const tlm_json *value, char *copy, size_t capacity) {
    if (capacity == 0) return false;
    if (tlm_json_is(value, TLM_JSON_STRING)) {
        byte_cursor cursor = {.at = value->text + 1};
        for (size_t size = 0; size < capacity; size++) {
            int byte = next_byte(&cursor);
            copy[size] = (char)(byte < 0 ? 0 : byte);
            if (byte < 0) return true;
        }
    }
    copy[0] = '\0';
    return false;
}

bool tlm_json_string_is_sized(const tlm_json *value, const char *expected, size_t size) {
    if (!tlm_json_is(value, TLM_JSON_STRING)) return false;
    if (!(value->tag & TLM_JSON_ESCAPED))
        return value->size - 2 == size && (!size || memcmp(value->text + 1, expected, size) == 0);
    byte_cursor cursor = {.at = value->text + 1};
    for (size_t i = 0; i < size; i++) {
        if (next_byte(&cursor) != (uint8_t)expected[i]) return false;
    }
    return next_byte(&cursor) < 0;
}

bool tlm_json_string_is(const tlm_json *value, const char *expected) {
    return tlm_json_string_is_sized(value, expected, strlen(expected));
}

static bool strings_equal(const tlm_json *a, const tlm_json *b) {
    if (!tlm_json_is(a, TLM_JSON_STRING) || !tlm_json_is(b, TLM_JSON_STRING)) return false;
    if (!(b->tag & TLM_JSON_ESCAPED)) return tlm_json_string_is_sized(a, b->text + 1, b->size - 2);
    byte_cursor left = {.at = a->text + 1};
    byte_cursor right = {.at = b->text + 1};
    for (;;) {
        int byte = next_byte(&left);
        if (byte != next_byte(&right)) return false;
        if (byte < 0) return true;
    }
}

// Numbers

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
#if defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD != 0
    return false; // x87 would round twice.
#endif
    if (integer > MAX_EXACT_INTEGER) return false;
    if (exponent < -MAX_EXACT_POWER || exponent > MAX_EXACT_POWER) return false;
    *result =
        exponent < 0 ? (double)integer / powers[-exponent] : (double)integer * powers[exponent];
    return true;
}

/// For the 17 digits of a full double: a quotient of 63 bits or more, whose last bit also stands
/// for the remainder, rounds as the true one does.
static bool divide_in_integers(uint64_t integer, int64_t exponent, double *result) {
#if defined(__SIZEOF_INT128__) && !defined(_MSC_VER) // Microsoft's runtime cannot divide them.
    __extension__ typedef unsigned __int128 wide;
    if (exponent > 0 || exponent < -MAX_POWER_OF_FIVE) return false;
    uint64_t divisor = 1;
    for (int64_t i = exponent; i < 0; i++) divisor *= 5;
    int integer_shift = tlm_leading_zeros(integer);
    int divisor_shift = tlm_leading_zeros(divisor);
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
        if (!(real <= (double)MAX_EXACT_INTEGER) || real != (double)(uint64_t)real) return false;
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

// Comparing

static bool numbers_equal(const tlm_json *a, const tlm_json *b) {
    double left = tlm_json_double_or(a, 0);
    double right = tlm_json_double_or(b, 0);
    // An integer has one spelling, zero aside, and two of them may share their nearest double.
    if (tlm_json_is_integer(a) && tlm_json_is_integer(b)) return left == 0 && right == 0;
    return left == right;
}

static bool items_equal(const tlm_json *a, const tlm_json *b) {
    const tlm_json *other = tlm_json_first(b);
    TLM_JSON_EACH(item, a) {
        if (!tlm_json_equal(item, other)) return false;
        other = tlm_json_next(b, other);
    }
    return !other;
}

static bool keys_are_in_step(const tlm_json *a, const tlm_json *b) {
    const tlm_json *other = tlm_json_first(b);
    TLM_JSON_EACH(member, a) {
        if (!other || !strings_equal(tlm_json_key(member), tlm_json_key(other))) return false;
        other = tlm_json_next(b, other);
    }
    return !other;
}

static const tlm_json *namesake_in(const tlm_json *object, const tlm_json *member) {
    const tlm_json *found = NULL;
    TLM_JSON_EACH(other, object) {
        if (strings_equal(tlm_json_key(other), tlm_json_key(member))) found = other;
    }
    return found;
}

static bool members_equal(const tlm_json *a, const tlm_json *b) {
    if (keys_are_in_step(a, b)) return items_equal(a, b);
    TLM_JSON_EACH(member, a) {
        if (namesake_in(a, member) == member && !tlm_json_equal(member, namesake_in(b, member)))
            return false;
    }
    TLM_JSON_EACH(member, b) {
        if (!namesake_in(a, member)) return false;
    }
    return true;
}

bool tlm_json_equal(const tlm_json *a, const tlm_json *b) {
    if (!a || !b) return a == b;
    if (tlm_json_type_of(a) != tlm_json_type_of(b)) return false;
    if (a->size == b->size && memcmp(a->text, b->text, a->size) == 0) return true;
    switch (tlm_json_type_of(a)) {
    case TLM_JSON_NUMBER: return numbers_equal(a, b);
    case TLM_JSON_STRING: return strings_equal(a, b);
    case TLM_JSON_ARRAY: return items_equal(a, b);
    case TLM_JSON_OBJECT: return members_equal(a, b);
    default: return false;
    }
}

// Writing

static void write_string(tlm_text *out, const tlm_json *string) {
    size_t escaped_size = TLM_JSON_STRING_SIZE((size_t)string->size);
    char *room = tlm_text_room(out, escaped_size + string->size);
    if (!room) return;
    char *decoded = room + escaped_size;
    size_t size = (size_t)(tlm_json_put_string(decoded, string) - decoded);
    tlm_text_end_at(out, tlm_put_json_string(room, decoded, size));
}

static void write_container(tlm_text *out, const tlm_json *container) {
    tlm_text_add(out, container->text, 1);
    TLM_JSON_EACH(item, container) {
        if (item != tlm_json_first(container)) tlm_text_add(out, ",", 1);
        if (tlm_json_is(container, TLM_JSON_OBJECT)) {
            tlm_json_write(out, tlm_json_key(item));
            tlm_text_add(out, ":", 1);
        }
        tlm_json_write(out, item);
    }
    tlm_text_add(out, container->text + container->size - 1, 1);
}

void tlm_json_write(tlm_text *out, const tlm_json *value) {
    if (tlm_json_is_tidy(value))
        tlm_text_add(out, value->text, value->size);
    else if (!value || tlm_json_is(value, TLM_JSON_NUMBER))
        tlm_text_add_string(out, "null");
    else if (tlm_json_is(value, TLM_JSON_STRING))
        write_string(out, value);
    else
        write_container(out, value);
}

telemetry_span tlm_json_compact(const tlm_json *value, tlm_text *scratch) {
    if (tlm_json_is_tidy(value)) return tlm_json_raw(value);
    tlm_text_clear(scratch);
    tlm_json_write(scratch, value);
    return scratch->failed ? tlm_span_of(NULL) : tlm_text_span(scratch);
}
