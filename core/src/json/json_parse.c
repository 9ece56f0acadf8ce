#include "base/allocator.h"
#include "base/bytes.h"
#include "base/escape.h"
#include "json/json.h"
#include "json/token.h"

#include <string.h>

#define UNCLOSED "the string has no closing quote"

static const char *skip_escape(const char *at, const char *end, tlm_token_error *error) {
    if (++at == end) return tlm_token_fail(error, end, UNCLOSED);
    if (*at && strchr("\"\\/bfnrt", *at)) return at + 1;
    if (*at != 'u') return tlm_token_fail(error, at, "unknown escape after a backslash");
    for (int i = 0; i < 4; i++) {
        if (++at == end || tlm_hex_value(*at) < 0)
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

typedef struct parse {
    const char *end;
    tlm_json *next;          ///< The first free node
    const char *last_untidy; ///< Every container that holds this byte is untidy
    bool too_deep;
    tlm_token_error error;
} parse;

static bool is_space(char c) {
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

static const char *after_space(const char *at, const char *end) {
    while (at < end && is_space(*at)) at++;
    return at;
}

/// Moves to the next byte that is not white space and returns it, or 0 at the end.
static inline char peek(parse *p, const char **at) {
    if (*at < p->end && (uint8_t) * *at > ' ') return **at;
    const char *after = after_space(*at, p->end);
    if (after != *at) p->last_untidy = *at;
    *at = after;
    if (after == p->end) return '\0';
    return *after;
}

static inline const char *parse_scalar(parse *p, const char *at) {
    tlm_json *node = p->next++;
    const char *after = tlm_token_scalar(node, at, p->end, &p->error);
    if (after && (node->tag & TLM_JSON_UNTIDY)) p->last_untidy = at;
    return after;
}

static inline const char *parse_key(parse *p, const char *at) {
    if (peek(p, &at) != '"') return tlm_token_fail(&p->error, at, "expected a key in quotes");
    at = parse_scalar(p, at);
    if (!at) return NULL;
    if (peek(p, &at) != ':') return tlm_token_fail(&p->error, at, "expected ':' after the key");
    return at + 1;
}

static const char *parse_container(parse *p, const char *start, int levels);

static inline const char *parse_value(parse *p, const char *at, int levels) {
    char first = peek(p, &at);
    return first == '{' || first == '[' ? parse_container(p, at, levels) : parse_scalar(p, at);
}

/// Returns where the closing bracket is.
static inline const char *parse_items(parse *p, const char *at, bool is_object, int levels) {
    char closer = is_object ? '}' : ']';
    if (peek(p, &at) == closer) return at;
    for (;; at++) {
        if (is_object) at = parse_key(p, at);
        if (at) at = parse_value(p, at, levels);
        if (!at) return NULL;
        char separator = peek(p, &at);
        if (separator == closer) return at;
        if (separator != ',')
            return tlm_token_fail(&p->error, at,
                                  is_object ? "expected ',' or '}'" : "expected ',' or ']'");
    }
}

static const char *parse_container(parse *p, const char *start, int levels) {
    if (levels == 0) {
        p->too_deep = true;
        return tlm_token_fail(&p->error, start, "nested deeper than the limit of 64 levels");
    }
    tlm_json *node = p->next++;
    bool is_object = *start == '{';
    const char *closer = parse_items(p, start + 1, is_object, levels - 1);
    if (!closer) return NULL;

    uint32_t tag = is_object ? TLM_JSON_OBJECT : TLM_JSON_ARRAY;
    if (p->last_untidy > start) tag |= TLM_JSON_UNTIDY;
    tag |= (uint32_t)(p->next - node) << TLM_JSON_NODES_SHIFT;
    *node = (tlm_json){start, (uint32_t)(closer + 1 - start), tag};
    return closer + 1;
}

/// A node takes two bytes of text, but for brackets that are never closed. Room for the worst case
/// spares the parser a test per node, and pages that are never touched cost nothing.
static bool reserve_tape(tlm_json_parser *parser, size_t text_size) {
    size_t needed = text_size / 2 + TLM_JSON_MAX_LEVELS + 2;
    if (needed <= parser->capacity) return true;
    tlm_json_parser_free(parser);
    size_t capacity = needed + needed / 4;
    parser->tape = tlm_allocate(parser->allocator, capacity * sizeof(tlm_json));
    if (parser->tape) parser->capacity = capacity;
    return parser->tape != NULL;
}

static const tlm_json *refuse(tlm_json_parser *parser, tlm_json_failure failure, const char *cause,
                              size_t offset) {
    parser->error = (tlm_json_error){failure, cause, offset};
    return NULL;
}

static const tlm_json *parse_from(tlm_json_parser *parser, const char *text, size_t size,
                                  size_t offset, int levels) {
    if (size > TLM_JSON_MAX_BYTES)
        return refuse(parser, TLM_JSON_PAST_LIMIT, "longer than the limit of 16 MiB", 0);
    if (!reserve_tape(parser, size)) return refuse(parser, TLM_JSON_NO_MEMORY, "out of memory", 0);

    parse p = {.end = text + size, .next = parser->tape, .last_untidy = text};
    if (parse_value(&p, text + offset, levels)) return parser->tape;
    tlm_json_failure failure = p.too_deep            ? TLM_JSON_PAST_LIMIT
                               : p.error.at == p.end ? TLM_JSON_CUT
                                                     : TLM_JSON_MALFORMED;
    return refuse(parser, failure, p.error.cause, (size_t)(p.error.at - text));
}

const tlm_json *tlm_json_parse_member(tlm_json_parser *parser, const char *text, size_t size) {
    return parse_from(parser, text, size, 0, TLM_JSON_MAX_LEVELS - 1);
}

const tlm_json *tlm_json_parse_first(tlm_json_parser *parser, const char *text, size_t size) {
    if (size == 0) return refuse(parser, TLM_JSON_CUT, "expected a value", 0);
    bool has_mark = tlm_starts_with(text, text + size, TLM_BYTE_ORDER_MARK);
    return parse_from(parser, text, size, has_mark ? TLM_BYTE_ORDER_MARK_SIZE : 0,
                      TLM_JSON_MAX_LEVELS);
}

const tlm_json *tlm_json_parse(tlm_json_parser *parser, const char *text, size_t size) {
    const tlm_json *value = tlm_json_parse_first(parser, text, size);
    if (!value) return NULL;
    const char *rest = after_space(value->text + value->size, text + size);
    if (rest == text + size) return value;
    return refuse(parser, TLM_JSON_MALFORMED, "more text after the value", (size_t)(rest - text));
}

void tlm_json_parser_free(tlm_json_parser *parser) {
    tlm_release(parser->allocator, parser->tape);
    parser->tape = NULL;
    parser->capacity = 0;
}
