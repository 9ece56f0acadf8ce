#include "reader/token.h"

#include "format/escape.h"

#include <string.h>

#define UNCLOSED "the string has no closing quote"

int tlm_hex_digit(char c) {
    if (tlm_is_digit(c)) return c - '0';
    int letter = c | 0x20;
    return letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : -1;
}

static const char *skip_escape(const char *at, const char *end, tlm_token_error *error) {
    if (++at == end) return tlm_token_fail(error, end, UNCLOSED);
    if (*at && strchr("\"\\/bfnrt", *at)) return at + 1;
    if (*at != 'u') return tlm_token_fail(error, at, "unknown escape after a backslash");
    for (int i = 0; i < 4; i++) {
        if (++at == end || tlm_hex_digit(*at) < 0)
            return tlm_token_fail(error, at, "expected four hex digits after \\u");
    }
    return at + 1;
}

static bool is_cut_character(const char *at, const char *end) {
    uint8_t lead = (uint8_t)*at;
    if (lead < 0xC2 || end - at >= (lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2)) return false;
    while (++at < end) {
        if (((uint8_t)*at & 0xC0) != 0x80) return false;
    }
    return true;
}

static const char *skip_character(const char *at, const char *end, tlm_token_error *error) {
    if ((uint8_t)*at < ' ') return tlm_token_fail(error, at, "a control character in a string");
    size_t size = tlm_utf8_character_size(at, (size_t)(end - at));
    if (size) return at + size;
    if (is_cut_character(at, end)) return tlm_token_fail(error, end, UNCLOSED);
    return tlm_token_fail(error, at, "the text is not UTF-8; save the file as UTF-8");
}

/// DEL and U+0080 to U+009F, which JSON allows and a terminal obeys.
static bool is_high_control(const char *at, const char *end) {
    return *at == 0x7F || ((uint8_t)*at == 0xC2 && end - at > 1 && (uint8_t)at[1] < 0xA0);
}

const char *tlm_token_string_rest(tlm_json *node, const char *start, const char *at,
                                  const char *end, tlm_token_error *error) {
    uint32_t tag = TLM_JSON_STRING;
    for (; at < end; at = tlm_find_special(at, end)) {
        if (*at == '"') return tlm_token_done(node, start, at + 1, tag);
        if (*at == '\\') {
            tag |= TLM_JSON_ESCAPED | TLM_JSON_UNTIDY;
            at = skip_escape(at, end, error);
        } else {
            if (is_high_control(at, end)) tag |= TLM_JSON_UNTIDY;
            at = skip_character(at, end, error);
        }
        if (!at) return NULL;
    }
    return tlm_token_fail(error, end, UNCLOSED);
}

static inline const char *take_word(tlm_json *node, const char *start, const char *end,
                                    const char *word, uint32_t tag, tlm_token_error *error) {
    size_t size = strlen(word);
    size_t left = (size_t)(end - start);
    if (left >= size && memcmp(start, word, size) == 0)
        return tlm_token_done(node, start, start + size, tag);
    bool is_cut = left < size && memcmp(start, word, left) == 0;
    return tlm_token_fail(error, is_cut ? end : start, "expected a value");
}

const char *tlm_token_word(tlm_json *node, const char *start, const char *end,
                           tlm_token_error *error) {
    const uint32_t not_finite = TLM_JSON_NUMBER | TLM_JSON_UNTIDY;
    switch (*start) {
    case 't': return take_word(node, start, end, "true", TLM_JSON_BOOL, error);
    case 'f': return take_word(node, start, end, "false", TLM_JSON_BOOL, error);
    case 'n': return take_word(node, start, end, "null", TLM_JSON_NULL, error);
    case 'N': return take_word(node, start, end, "NaN", not_finite, error);
    case 'I': return take_word(node, start, end, "Infinity", not_finite, error);
    case '-': return take_word(node, start, end, "-Infinity", not_finite, error);
    default: return tlm_token_fail(error, start, "expected a value");
    }
}
