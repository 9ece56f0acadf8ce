/// Strings as JSON text.
#ifndef TLM_FORMAT_ESCAPE_H
#define TLM_FORMAT_ESCAPE_H

#include <stddef.h>
#include <stdint.h>

#define TLM_JSON_STRING_SIZE(size) (6 * (size) + 2)

/// Writes the quoted string and returns its end. Bytes that are not UTF-8 become U+FFFD. Every
/// control character is escaped, DEL and U+0080 to U+009F too, so a line is safe on a terminal.
char *tlm_put_json_string(char *out, const char *data, size_t size);

/// The length of the well-formed character at `data`, or 0. `size` is at least 1.
size_t tlm_utf8_character_size(const char *data, size_t size);

/// The most of `data`, which is longer than `limit`, that fits without splitting a character.
size_t tlm_utf8_cut(const char *data, size_t limit);

#endif
