/// What generated code needs to pack an event with its keys compiled in. Gameplay code never calls
/// any of this. A function that returns false has met a string that is not short.
#ifndef TELEMETRY_PACKING_H
#define TELEMETRY_PACKING_H

#include <telemetry/field.h>

#include <string.h>

/// An event with no more fields than this, and no longer name, key or string, is within every limit
/// and fits the buffer that it is packed into. Any other takes a slower way.
#define TLM_SHORT_FIELDS 16
#define TLM_SHORT_TEXT_BYTES 63

/// A packed field is a tag, a key and the tag's value, in little-endian order. A key or a string is
/// its size in a byte, or 255 and the size in four, then its text. An array or an object is
/// followed by its items and a bare TLM_TAG_END.
typedef enum tlm_tag {
    TLM_TAG_END = 0,
    TLM_TAG_NULL = 1,
    TLM_TAG_FALSE = 2,
    TLM_TAG_TRUE = 3,
    TLM_TAG_INT32 = 4,
    TLM_TAG_INT64 = 5,
    TLM_TAG_UINT64 = 6,
    TLM_TAG_FLOAT = 7,
    TLM_TAG_DOUBLE = 8,
    TLM_TAG_STRING = 9,
    TLM_TAG_ID = 10,
    TLM_TAG_ARRAY = 11,
    TLM_TAG_OBJECT = 12,
} tlm_tag;

#if defined(__GNUC__)
#define TLM_PACKING static inline __attribute__((always_inline))
#else
#define TLM_PACKING static inline
#endif

#if defined(__GNUC__) && defined(__x86_64__) && defined(__SSE2__)
/// Copies 16 bytes in one move, and gives a bit for each that is zero. Like a C library's strlen,
/// it reads past a short string's end. It is assembly because C forbids that.
TLM_PACKING unsigned tlm_peek(char *out, const char *string) {
    typedef char vector __attribute__((vector_size(16)));
    vector bytes, zeros = {0};
    __asm__("{movdqu (%1), %0|movdqu %0, [%1]}" : "=x"(bytes) : "r"(string) : "memory");
    memcpy(out, &bytes, sizeof bytes);
    return (unsigned)__builtin_ia32_pmovmskb128((vector)(bytes == zeros));
}
#endif

/// Returns the string's length, and copies it unless that is over TLM_SHORT_TEXT_BYTES. NULL
/// counts as too long.
TELEMETRY_API size_t telemetry_copy_short_string(char *out, const char *string);

/// A string that starts 1 to `peek_limit` bytes into its page may be read past its end. That one
/// comparison also keeps NULL out.
TLM_PACKING bool tlm_copy_short(char *out, const char *string, uint32_t peek_limit, size_t *size) {
#if defined(__GNUC__) && defined(__x86_64__) && defined(__SSE2__)
    if (__builtin_expect((uint32_t)((uintptr_t)string - 1) % 4096 < peek_limit, 1)) {
        unsigned zeros = tlm_peek(out, string);
        if (__builtin_expect(zeros != 0, 1)) {
            *size = (size_t)__builtin_ctzll(zeros);
            return true;
        }
    }
#else
    (void)peek_limit; // Arm's memory tagging would trap such a read.
#endif
    *size = telemetry_copy_short_string(out, string);
    return *size <= TLM_SHORT_TEXT_BYTES;
}

/// Moves `*out` past the size and the text.
TLM_PACKING bool tlm_pack_short_text(char **out, const char *string, uint32_t peek_limit) {
    size_t size;
    if (!tlm_copy_short(*out + 1, string, peek_limit, &size)) return false;
    **out = (char)size;
    *out += 1 + size;
    return true;
}

/// The label of a 32-bit enum, or NULL.
TLM_PACKING const char *tlm_label(const char *const *labels, uint32_t count, const void *value) {
    uint32_t number;
    memcpy(&number, value, sizeof number);
    return number - 1 < count ? labels[number - 1] : NULL;
}

// A `head` is a literal that holds a field's tag and key. These move `*out` past the field.

TLM_PACKING void tlm_pack_literal(char **out, const char *head, size_t head_size) {
    memcpy(*out, head, head_size);
    *out += head_size;
}

TLM_PACKING void tlm_pack_number(char **out, const char *head, size_t head_size, const void *value,
                                 size_t size) {
    tlm_pack_literal(out, head, head_size);
    tlm_pack_literal(out, (const char *)value, size);
}

TLM_PACKING void tlm_pack_bool(char **out, const char *head, size_t head_size, bool value) {
    char *tag = *out;
    tlm_pack_literal(out, head, head_size);
    *tag = (char)(value ? TLM_TAG_TRUE : TLM_TAG_FALSE);
}

TLM_PACKING void tlm_pack_id(char **out, const char *head, size_t head_size,
                             const telemetry_id *id) {
    static const telemetry_id none = {{0}};
    char *tag = *out;
    tlm_pack_literal(out, head, head_size);
    if (memcmp(id, &none, sizeof none) == 0) {
        *tag = TLM_TAG_NULL;
    } else {
        tlm_pack_literal(out, (const char *)id->bytes, sizeof id->bytes);
    }
}

TLM_PACKING bool tlm_pack_string(char **out, const char *head, size_t head_size, const char *string,
                                 uint32_t peek_limit) {
    char *tag = *out;
    tlm_pack_literal(out, head, head_size);
    if (string) return tlm_pack_short_text(out, string, peek_limit);
    *tag = TLM_TAG_NULL;
    return true;
}

#endif
