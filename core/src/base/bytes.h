/// Short copies, which are most of what an event costs. Stored formats are little-endian.
#ifndef TLM_BASE_BYTES_H
#define TLM_BASE_BYTES_H

#include "platform/cpu.h"

#include <stdbool.h>
#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "only little-endian processors are supported"
#endif

/// Writes a string literal without its terminator, and gives the end.
#define TLM_PUT(out, literal)                                                                      \
    ((char *)memcpy(out, literal, sizeof(literal) - 1) + sizeof(literal) - 1)

/// Four moves of `width` bytes, which overlap as they must, cover any size from one width to four.
/// So the size decides no branch, where a game's strings would often have it mispredicted.
TLM_INLINE void tlm_move_four(char *out, const char *data, size_t size, size_t width) {
    size_t second = (size - 1) / 2 & width, last = size - width;
    memcpy(out, data, width);
    memcpy(out + second, data + second, width);
    memcpy(out + last - second, data + last - second, width);
    memcpy(out + last, data + last, width);
}

/// memcpy that returns the end, and makes no call for up to 64 bytes.
TLM_INLINE char *tlm_put_bytes(char *out, const char *data, size_t size) {
    if (size >= 16) {
        if (size > 64) return (char *)memcpy(out, data, size) + size;
        tlm_move_four(out, data, size, 16);
    } else if (size >= 4) {
        tlm_move_four(out, data, size, 4);
    } else if (size > 0) {
        out[0] = data[0];
        out[size / 2] = data[size / 2];
        out[size - 1] = data[size - 1];
    }
    return out + size;
}

/// The same where most sizes are from 32 to 128 bytes.
TLM_INLINE char *tlm_put_many_bytes(char *out, const char *data, size_t size) {
    if (TLM_UNLIKELY(size < 32 || size > 128)) return tlm_put_bytes(out, data, size);
    tlm_move_four(out, data, size, 32);
    return out + size;
}

/// The upper bound is where strnlen has just branched, which predicts this branch too.
TLM_INLINE bool tlm_is_short_string(size_t size) {
    return size >= 3 && size < 32;
}

/// Copies a short string with no branch, and reads nothing beyond its terminator. Returns the end
/// of the text, and may write five zeros there.
TLM_INLINE char *tlm_put_short_string(char *out, const char *string, size_t size) {
    // Moves of eight bytes are too wide for the shortest, and then move zeros instead.
    static const char zeros[8];
    uintptr_t is_wide = 0 - (uintptr_t)(size >= 7);
    uintptr_t source = (uintptr_t)zeros + (((uintptr_t)string - (uintptr_t)zeros) & is_wide);
    tlm_move_four(out, (const char *)source, ((size - 7) & is_wide) + 8, 8);
    memcpy(out, string, 4);
    memcpy(out + size - 3, string + size - 3, 4);
    return out + size;
}

TLM_INLINE void tlm_copy_masked_16(char *out, const char *data, const uint64_t mask[2]) {
    uint64_t halves[2];
    memcpy(halves, data, sizeof halves);
    halves[0] &= mask[0];
    halves[1] &= mask[1];
    memcpy(out, halves, sizeof halves);
}

/// Writes two lower-case digits for each byte.
static inline char *tlm_put_hex(char *out, const uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        *out++ = "0123456789abcdef"[bytes[i] >> 4];
        *out++ = "0123456789abcdef"[bytes[i] & 15];
    }
    return out;
}

/// The value of a digit in either case, or -1.
static inline int tlm_hex_value(char digit) {
    if (digit >= '0' && digit <= '9') return digit - '0';
    int letter = digit | 0x20;
    return letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : -1;
}

static inline int tlm_is_zero_16(const uint8_t bytes[16]) {
    uint64_t halves[2];
    memcpy(halves, bytes, sizeof halves);
    return (halves[0] | halves[1]) == 0;
}

#endif
