#include "base/escape.h"

#include "base/bytes.h"

static bool is_continuation(char byte) {
    return ((uint8_t)byte & 0xc0) == 0x80;
}

size_t tlm_utf8_character_size(const char *data, size_t size) {
    uint8_t lead = (uint8_t)data[0];
    if (lead < 0x80) return 1;
    size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (lead < 0xc2 || lead > 0xf4 || length > size) return 0;

    // The second byte's range rules out overlong forms, surrogates, and anything past U+10FFFF.
    uint8_t lowest = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    uint8_t highest = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    if ((uint8_t)data[1] < lowest || (uint8_t)data[1] > highest) return 0;
    for (size_t i = 2; i < length; i++) {
        if (!is_continuation(data[i])) return 0;
    }
    return length;
}

size_t tlm_utf8_cut(const char *data, size_t limit) {
    for (size_t back = 0; back <= 3 && back <= limit; back++) {
        if (!is_continuation(data[limit - back])) return limit - back;
    }
    return limit;
}

static char *put_escape(char *out, uint8_t code) {
    static const char codes[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    const char *named = memchr(codes, code, sizeof codes - 1);
    *out++ = '\\';
    if (!named) return tlm_put_hex(TLM_PUT(out, "u00"), &code, 1);
    *out++ = letters[named - codes];
    return out;
}

TLM_NOINLINE static char *put_characters(char *out, const char *data, const char *end) {
    while (data < end) {
        uint8_t lead = (uint8_t)data[0];
        size_t length = tlm_utf8_character_size(data, (size_t)(end - data));
        if (length == 0) {
            out = TLM_PUT(out, "\xef\xbf\xbd");
        } else if (lead < 0x20 || lead == '"' || lead == '\\' || lead == 0x7f) {
            out = put_escape(out, lead);
        } else if (lead == 0xc2 && (uint8_t)data[1] < 0xa0) {
            out = put_escape(out, (uint8_t)data[1]);
        } else {
            out = tlm_put_bytes(out, data, length);
        }
        data += length ? length : 1;
    }
    return out;
}

/// Copies a string that needs no escape, as nearly all do.
TLM_INLINE bool copy_all_if_plain(char *out, const char *data, size_t size) {
    if (size > 16) {
        for (size_t at = 0; at + 16 < size; at += 16) {
            if (!tlm_copy_if_plain(out + at, data + at, 4, 8, 12)) return false;
        }
        return tlm_copy_if_plain(out + size - 16, data + size - 16, 4, 8, 12);
    }
    size_t second = (size - 1) / 2 & 4;
    if (size >= 4) return tlm_copy_if_plain(out, data, second, size - 4 - second, size - 4);
    if (size == 0) return true;
    tlm_put_bytes(out, data, size);
    uint32_t first = (uint8_t)data[0], middle = (uint8_t)data[size / 2];
    uint32_t word = first << 24 | first << 16 | middle << 8 | (uint8_t)data[size - 1];
    return tlm_is_plain_16(word, word, word, word);
}

char *tlm_put_json_string(char *out, const char *data, size_t size) {
    *out++ = '"';
    out = TLM_LIKELY(copy_all_if_plain(out, data, size)) ? out + size
                                                         : put_characters(out, data, data + size);
    *out++ = '"';
    return out;
}
