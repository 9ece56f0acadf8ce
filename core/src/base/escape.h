/// Strings as JSON text.
#ifndef TLM_BASE_ESCAPE_H
#define TLM_BASE_ESCAPE_H

#include "platform/cpu.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define TLM_JSON_STRING_SIZE(size) (6 * (size) + 2)

/// Writes the quoted string and returns its end. Bytes that are not UTF-8 become U+FFFD. Every
/// control character is escaped, DEL and U+0080 to U+009F too, so a line is safe on a terminal.
char *tlm_put_json_string(char *out, const char *data, size_t size);

/// The length of the well-formed character at `data`, or 0. `size` is at least 1.
size_t tlm_utf8_character_size(const char *data, size_t size);

/// The most of `data`, which is longer than `limit`, that fits without splitting a character.
size_t tlm_utf8_cut(const char *data, size_t limit);

/// Whether all 16 bytes are printable ASCII other than the quote and the backslash.
TLM_INLINE bool tlm_is_plain_16(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
#if defined(TLM_HAS_GNU_EXTENSIONS)
    typedef uint32_t words __attribute__((vector_size(16)));
    typedef signed char vector __attribute__((vector_size(16)));
    vector bytes = (vector)(words){a, b, c, d}; // Those beyond ASCII are negative.
    vector special = (bytes < ' ') | (bytes == '"') | (bytes == '\\') | (bytes == 0x7f);
    uint64_t halves[2];
    memcpy(halves, &special, sizeof halves);
    return (halves[0] | halves[1]) == 0;
#else
    uint32_t words[] = {a, b, c, d};
    bool is_plain = true;
    for (const signed char *at = (void *)words; at < (signed char *)(words + 4); at++)
        is_plain &= *at >= ' ' && *at != '"' && *at != '\\' && *at != 0x7f;
    return is_plain;
#endif
}

/// Copies four words, at these distances from the start, and tells whether they are plain.
TLM_INLINE bool tlm_copy_if_plain(char *out, const char *data, size_t second, size_t third,
                                  size_t last) {
    uint32_t a, b, c, d;
    memcpy(out, memcpy(&a, data, 4), 4);
    memcpy(out + second, memcpy(&b, data + second, 4), 4);
    memcpy(out + third, memcpy(&c, data + third, 4), 4);
    memcpy(out + last, memcpy(&d, data + last, 4), 4);
    return tlm_is_plain_16(a, b, c, d);
}

/// `tlm_put_json_string` with no call, and no branch on the size, for most keys and many values.
TLM_INLINE char *tlm_put_short_json_string(char *out, const char *data, size_t size) {
    size_t second = (size - 1) / 2 & 4;
    if (TLM_UNLIKELY(size < 4 || size > 16) ||
        TLM_UNLIKELY(!tlm_copy_if_plain(out + 1, data, second, size - 4 - second, size - 4)))
        return tlm_put_json_string(out, data, size);
    out[0] = out[size + 1] = '"';
    return out + size + 2;
}

#endif
