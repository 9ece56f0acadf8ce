/// Text: borrowed spans, a growing buffer, and reading a stream in UTF-8 or UTF-16.
#ifndef TLM_BASE_TEXT_H
#define TLM_BASE_TEXT_H

#include <telemetry/base.h>

#include <string.h>

#if defined(__MINGW32__)
#define TLM_PRINTF(format_index) __attribute__((format(gnu_printf, format_index, format_index + 1)))
#elif defined(__GNUC__)
#define TLM_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define TLM_PRINTF(format_index)
#endif

#define TLM_BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define TLM_BYTE_ORDER_MARK_SIZE 3

/// NULL is taken for "".
static inline telemetry_span tlm_span_of(const char *text) {
    return text ? (telemetry_span){text, strlen(text)} : (telemetry_span){"", 0};
}

static inline bool tlm_spans_equal(telemetry_span a, telemetry_span b) {
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

static inline bool tlm_starts_with(const char *at, const char *end, const char *literal) {
    size_t size = strlen(literal);
    return (size_t)(end - at) >= size && memcmp(at, literal, size) == 0;
}

/// As much of the text as fits in `limit` bytes without splitting a character.
telemetry_span tlm_span_within(telemetry_span text, size_t limit);

/// A growing buffer. A failed allocation sticks, so a writer checks once, at the end. All zeros is
/// an empty text on malloc.
typedef struct tlm_text {
    char *data;
    size_t size;
    size_t capacity;
    const telemetry_allocator *allocator;
    bool failed;
} tlm_text;

void tlm_text_free(tlm_text *text);

/// Empties the text and forgets a failure, keeping the memory.
void tlm_text_clear(tlm_text *text);

/// Where `size` more bytes can be written, or NULL. `tlm_text_end_at` then says how far they went.
char *tlm_text_room(tlm_text *text, size_t size);

static inline void tlm_text_end_at(tlm_text *text, const char *end) {
    text->size = (size_t)(end - text->data);
}

static inline telemetry_span tlm_text_span(const tlm_text *text) {
    return (telemetry_span){text->size ? text->data : "", text->size};
}

void tlm_text_add(tlm_text *text, const void *data, size_t size);
void tlm_text_add_string(tlm_text *text, const char *string);

/// Reals follow the locale here: use `tlm_text_add_double` for anything that is read back.
void tlm_text_printf(tlm_text *text, const char *format, ...) TLM_PRINTF(2);

/// As `tlm_put_json_string` and `tlm_put_double` write them.
void tlm_text_add_json_string(tlm_text *text, const char *data, size_t size);
void tlm_text_add_double(tlm_text *text, double value);

/// The text with a terminator, or "" after a failure.
const char *tlm_text_string(tlm_text *text);

// UTF-16 code units to UTF-8, for \u escapes and for files that a Windows shell saved.

static inline bool tlm_is_high_surrogate(uint32_t unit) {
    return unit >= 0xD800 && unit < 0xDC00;
}

static inline bool tlm_is_low_surrogate(uint32_t unit) {
    return unit >= 0xDC00 && unit < 0xE000;
}

static inline uint32_t tlm_join_surrogates(uint32_t high, uint32_t low) {
    return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

/// Writes up to four bytes and returns their end. Half of a surrogate pair becomes U+FFFD.
static inline char *tlm_put_code_point(char *out, uint32_t code) {
    if (code < 0x80) {
        *out = (char)code;
        return out + 1;
    }
    if (tlm_is_high_surrogate(code) || tlm_is_low_surrogate(code)) code = 0xFFFD;
    int trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    *out++ = (char)(0xFF80u >> trailing | code >> 6 * trailing);
    while (trailing--) *out++ = (char)(0x80 | (code >> 6 * trailing & 0x3F));
    return out;
}

/// A stream of bytes, whatever holds them: a file, a pipe, memory, an archive.
/// `read` returns 0 or an errno value, and sets `*got` to 0 only at the end.
/// EAGAIN says that there is nothing yet.
typedef struct tlm_source {
    int (*read)(void *self, void *data, size_t capacity, size_t *got);
    void *self;
} tlm_source;

/// Reading takes bytes off the start of `bytes`, which it borrows.
tlm_source tlm_memory_source(telemetry_span *bytes);

// A source's text as UTF-8. Its first four bytes say whether it is UTF-16, with or without a mark.

#define TLM_DECODER_BYTES 4096
#define TLM_DECODER_MIN_ROOM (TLM_DECODER_BYTES / 2 * 3)

typedef enum tlm_encoding {
    TLM_ENCODING_UNKNOWN,
    TLM_ENCODING_UTF8,
    TLM_ENCODING_UTF16_LITTLE,
    TLM_ENCODING_UTF16_BIG,
} tlm_encoding;

/// Set `source` and zero the rest.
typedef struct tlm_decoder {
    tlm_source source;
    tlm_encoding encoding;
    bool ended;
    int error;   ///< What ended the source; it is given once the bytes before it are
    size_t held; ///< Bytes that are read and not yet decoded
    uint8_t bytes[TLM_DECODER_BYTES];
} tlm_decoder;

/// As a source's `read`. `capacity` is at least TLM_DECODER_MIN_ROOM.
int tlm_decoder_read(tlm_decoder *decoder, char *text, size_t capacity, size_t *got);

/// Fills an empty text with a whole file's bytes as UTF-8, and gives them less any byte-order mark.
telemetry_span tlm_text_decode(tlm_text *text, telemetry_span bytes);

#endif
