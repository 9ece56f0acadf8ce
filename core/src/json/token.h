/// JSON's strings, numbers and words, shared by the parser and the envelope matcher. The usual
/// forms are read inline.
#ifndef TLM_JSON_TOKEN_H
#define TLM_JSON_TOKEN_H

#include "json/json.h"

// The two searches that reading spends its time in, 16 bytes at a step where the processor can.
// Each returns `end` when it finds nothing, and reads no byte at or past it.

/// The first byte that a string cannot simply hold: a quote, a backslash, or not printable ASCII.
static inline const char *tlm_find_special_scalar(const char *at, const char *end) {
    while (at < end && (uint8_t)*at >= ' ' && (uint8_t)*at <= '~' && *at != '"' && *at != '\\')
        at++;
    return at;
}

/// The first byte up to CR, which takes in NUL and LF.
static inline const char *tlm_find_break_scalar(const char *at, const char *end) {
    while (at < end && (uint8_t)*at > '\r') at++;
    return at;
}

#if defined(__GNUC__) && defined(__SSE2__)
#include <emmintrin.h>
#define TLM_SCAN_BITS_PER_BYTE 1

static inline uint64_t tlm_special_bits(const char *at) {
    __m128i bytes = _mm_loadu_si128((const __m128i *)(const void *)at);
    // Adding one turns DEL negative, so one signed comparison covers both ends of printable ASCII.
    __m128i unprintable = _mm_cmplt_epi8(_mm_add_epi8(bytes, _mm_set1_epi8(1)), _mm_set1_epi8('!'));
    __m128i marks = _mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('"')),
                                 _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\\')));
    return (uint32_t)_mm_movemask_epi8(_mm_or_si128(unprintable, marks));
}

static inline uint64_t tlm_break_bits(const char *at) {
    __m128i bytes = _mm_loadu_si128((const __m128i *)(const void *)at);
    __m128i low = _mm_cmpeq_epi8(_mm_min_epu8(bytes, _mm_set1_epi8('\r')), bytes);
    return (uint32_t)_mm_movemask_epi8(low);
}

#elif defined(__GNUC__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)
#include <arm_neon.h>
#define TLM_SCAN_BITS_PER_BYTE 4

static inline uint64_t tlm_neon_bits(uint8x16_t matches) {
    return vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(vreinterpretq_u16_u8(matches), 4)), 0);
}

static inline uint64_t tlm_special_bits(const char *at) {
    uint8x16_t bytes = vld1q_u8((const uint8_t *)at);
    uint8x16_t unprintable = vcgtq_u8(vsubq_u8(bytes, vdupq_n_u8(' ')), vdupq_n_u8('~' - ' '));
    uint8x16_t marks =
        vorrq_u8(vceqq_u8(bytes, vdupq_n_u8('"')), vceqq_u8(bytes, vdupq_n_u8('\\')));
    return tlm_neon_bits(vorrq_u8(unprintable, marks));
}

static inline uint64_t tlm_break_bits(const char *at) {
    return tlm_neon_bits(vcleq_u8(vld1q_u8((const uint8_t *)at), vdupq_n_u8('\r')));
}
#endif

static inline const char *tlm_find_special(const char *at, const char *end) {
#ifdef TLM_SCAN_BITS_PER_BYTE
    for (; end - at >= 16; at += 16) {
        uint64_t bits = tlm_special_bits(at);
        if (bits) return at + __builtin_ctzll(bits) / TLM_SCAN_BITS_PER_BYTE;
    }
#endif
    return tlm_find_special_scalar(at, end);
}

static inline const char *tlm_find_break(const char *at, const char *end) {
#ifdef TLM_SCAN_BITS_PER_BYTE
    for (; end - at >= 16; at += 16) {
        uint64_t bits = tlm_break_bits(at);
        if (bits) return at + __builtin_ctzll(bits) / TLM_SCAN_BITS_PER_BYTE;
    }
#endif
    return tlm_find_break_scalar(at, end);
}

// Tokens. Each function fills `node` and returns the token's end, or fills `error` and returns
// NULL.

typedef struct tlm_token_error {
    const char *cause;
    const char *at;
} tlm_token_error;

static inline const char *tlm_token_fail(tlm_token_error *error, const char *at,
                                         const char *cause) {
    *error = (tlm_token_error){cause, at};
    return NULL;
}

static inline const char *tlm_token_done(tlm_json *node, const char *start, const char *end,
                                         uint32_t tag) {
    *node = (tlm_json){start, (uint32_t)(end - start), tag | 1u << TLM_JSON_NODES_SHIFT};
    return end;
}

static inline bool tlm_is_digit(char c) {
    return (uint8_t)(c - '0') < 10;
}

/// For a string that starts at `start` and is plain up to `at`.
const char *tlm_token_string_rest(tlm_json *node, const char *start, const char *at,
                                  const char *end, tlm_token_error *error);

/// true, false, null, NaN, Infinity or -Infinity.
const char *tlm_token_word(tlm_json *node, const char *start, const char *end,
                           tlm_token_error *error);

/// `start` is at the opening quote.
static inline const char *tlm_token_string(tlm_json *node, const char *start, const char *end,
                                           tlm_token_error *error) {
    const char *at = tlm_find_special(start + 1, end);
    if (at < end && *at == '"') return tlm_token_done(node, start, at + 1, TLM_JSON_STRING);
    return tlm_token_string_rest(node, start, at, end, error);
}

static inline const char *tlm_token_digits(const char *at, const char *end,
                                           tlm_token_error *error) {
    if (at == end || !tlm_is_digit(*at)) return tlm_token_fail(error, at, "expected a digit");
    do at++;
    while (at < end && tlm_is_digit(*at));
    return at;
}

/// `start` is before `end`.
static inline const char *tlm_token_number(tlm_json *node, const char *start, const char *end,
                                           tlm_token_error *error) {
    const char *at = start + (*start == '-');
    if (at == end || !tlm_is_digit(*at)) return tlm_token_word(node, start, end, error);
    at = *at == '0' ? at + 1 : tlm_token_digits(at, end, error);
    const char *integer_end = at;
    if (at < end && *at == '.') at = tlm_token_digits(at + 1, end, error);
    if (at && at < end && (*at == 'e' || *at == 'E')) {
        bool has_sign = end - at > 1 && (at[1] == '+' || at[1] == '-');
        at = tlm_token_digits(at + 1 + has_sign, end, error);
    }
    if (!at) return NULL;
    return tlm_token_done(node, start, at,
                          TLM_JSON_NUMBER | (at == integer_end ? TLM_JSON_INTEGER : 0u));
}

/// Any value but an array or an object.
static inline const char *tlm_token_scalar(tlm_json *node, const char *start, const char *end,
                                           tlm_token_error *error) {
    if (start == end) return tlm_token_fail(error, end, "expected a value");
    if (*start == '"') return tlm_token_string(node, start, end, error);
    return tlm_token_number(node, start, end, error);
}

#endif
