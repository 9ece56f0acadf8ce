#include "base/text.h"

#include "base/allocator.h"
#include "base/escape.h"
#include "base/number.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

telemetry_span tlm_span_within(telemetry_span text, size_t limit) {
    if (text.size > limit) text.size = tlm_utf8_cut(text.data, limit);
    return text;
}

void tlm_text_free(tlm_text *text) {
    tlm_release(text->allocator, text->data);
    *text = (tlm_text){.allocator = text->allocator};
}

void tlm_text_clear(tlm_text *text) {
    text->size = 0;
    text->failed = false;
}

static bool grow_text(tlm_text *text, size_t more) {
    if (more > SIZE_MAX / 4 || text->size > SIZE_MAX / 4) return false;
    size_t capacity = text->capacity ? text->capacity * 2 : 256;
    if (capacity < text->size + more) capacity = text->size + more;
    char *data = tlm_allocate(text->allocator, capacity);
    if (!data) return false;
    if (text->data) memcpy(data, text->data, text->size);
    tlm_release(text->allocator, text->data);
    text->data = data;
    text->capacity = capacity;
    return true;
}

char *tlm_text_room(tlm_text *text, size_t size) {
    bool fits = text->data && size <= text->capacity - text->size;
    if (!fits && !text->failed) text->failed = !grow_text(text, size);
    return text->failed ? NULL : text->data + text->size;
}

void tlm_text_add(tlm_text *text, const void *data, size_t size) {
    char *room = tlm_text_room(text, size);
    if (!room || size == 0) return;
    memcpy(room, data, size);
    text->size += size;
}

void tlm_text_add_string(tlm_text *text, const char *string) {
    tlm_text_add(text, string, strlen(string));
}

void tlm_text_printf(tlm_text *text, const char *format, ...) {
    for (size_t needed = 128; tlm_text_room(text, needed);) {
        size_t spare = text->capacity - text->size;
        va_list arguments;
        va_start(arguments, format);
        int length = vsnprintf(text->data + text->size, spare, format, arguments);
        va_end(arguments);
        if (length < 0) {
            text->failed = true;
        } else if ((size_t)length < spare) {
            text->size += (size_t)length;
            return;
        }
        needed = (size_t)length + 1;
    }
}

void tlm_text_add_json_string(tlm_text *text, const char *data, size_t size) {
    char *room = tlm_text_room(text, TLM_JSON_STRING_SIZE(size));
    if (room) tlm_text_end_at(text, tlm_put_json_string(room, data, size));
}

void tlm_text_add_double(tlm_text *text, double value) {
    char *room = tlm_text_room(text, TLM_NUMBER_SIZE);
    if (room) tlm_text_end_at(text, tlm_put_double(room, value));
}

const char *tlm_text_string(tlm_text *text) {
    char *end = tlm_text_room(text, 1);
    if (!end) return "";
    *end = '\0';
    return text->data;
}

// Streams

static int read_memory(void *self, void *data, size_t capacity, size_t *got) {
    telemetry_span *bytes = self;
    *got = bytes->size < capacity ? bytes->size : capacity;
    if (*got == 0) return 0;
    memcpy(data, bytes->data, *got);
    bytes->data += *got;
    bytes->size -= *got;
    return 0;
}

tlm_source tlm_memory_source(telemetry_span *bytes) {
    return (tlm_source){read_memory, bytes};
}

#define PAIR_BYTES 4

static tlm_encoding encoding_of(const uint8_t *bytes, size_t size) {
    if (size >= 2 && bytes[0] == 0xFF && bytes[1] == 0xFE) return TLM_ENCODING_UTF16_LITTLE;
    if (size >= 2 && bytes[0] == 0xFE && bytes[1] == 0xFF) return TLM_ENCODING_UTF16_BIG;
    if (size < PAIR_BYTES) return TLM_ENCODING_UTF8;
    if (bytes[0] && !bytes[1] && bytes[2] && !bytes[3]) return TLM_ENCODING_UTF16_LITTLE;
    if (!bytes[0] && bytes[1] && !bytes[2] && bytes[3]) return TLM_ENCODING_UTF16_BIG;
    return TLM_ENCODING_UTF8;
}

/// Reads until any one character is sure to be whole. Returns false when it has to wait.
static bool hold_a_character(tlm_decoder *decoder) {
    while (decoder->held < PAIR_BYTES && !decoder->ended) {
        size_t got = 0;
        int error = decoder->source.read(decoder->source.self, decoder->bytes + decoder->held,
                                         sizeof decoder->bytes - decoder->held, &got);
        if (error == EAGAIN) return false;
        decoder->error = error;
        decoder->ended = error || got == 0;
        if (!error) decoder->held += got;
    }
    return true;
}

static uint32_t unit_at(const tlm_decoder *decoder, size_t offset) {
    bool is_big = decoder->encoding == TLM_ENCODING_UTF16_BIG;
    return (uint32_t)decoder->bytes[offset + !is_big] << 8 | decoder->bytes[offset + is_big];
}

static size_t decode_utf16(tlm_decoder *decoder, char *text) {
    char *out = text;
    size_t used = 0;
    for (; decoder->held - used >= 2; used += 2) {
        uint32_t code = unit_at(decoder, used);
        if (tlm_is_high_surrogate(code)) {
            if (decoder->held - used < PAIR_BYTES) break;
            uint32_t low = unit_at(decoder, used + 2);
            if (tlm_is_low_surrogate(low)) {
                code = tlm_join_surrogates(code, low);
                used += 2;
            }
        }
        out = tlm_put_code_point(out, code);
    }
    decoder->held -= used;
    memmove(decoder->bytes, decoder->bytes + used, decoder->held);
    return (size_t)(out - text);
}

int tlm_decoder_read(tlm_decoder *decoder, char *text, size_t capacity, size_t *got) {
    if (decoder->encoding == TLM_ENCODING_UTF8 && !decoder->ended)
        return decoder->source.read(decoder->source.self, text, capacity, got);

    if (!hold_a_character(decoder)) return EAGAIN;
    if (decoder->encoding == TLM_ENCODING_UNKNOWN)
        decoder->encoding = encoding_of(decoder->bytes, decoder->held);
    if (decoder->encoding == TLM_ENCODING_UTF8) {
        memcpy(text, decoder->bytes, decoder->held);
        *got = decoder->held;
        decoder->held = 0;
    } else {
        *got = decode_utf16(decoder, text);
    }
    return *got ? 0 : decoder->error;
}

telemetry_span tlm_text_decode(tlm_text *text, telemetry_span bytes) {
    tlm_decoder decoder = {.source = tlm_memory_source(&bytes)};
    for (char *room; (room = tlm_text_room(text, TLM_DECODER_MIN_ROOM));) {
        size_t got = 0;
        tlm_decoder_read(&decoder, room, TLM_DECODER_MIN_ROOM, &got);
        if (got == 0) break;
        tlm_text_end_at(text, room + got);
    }
    telemetry_span all = tlm_text_span(text);
    bool has_mark = tlm_starts_with(all.data, all.data + all.size, TLM_BYTE_ORDER_MARK);
    size_t mark_size = has_mark ? TLM_BYTE_ORDER_MARK_SIZE : 0;
    return (telemetry_span){all.data + mark_size, all.size - mark_size};
}
