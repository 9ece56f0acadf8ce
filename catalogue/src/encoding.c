#include "encoding.h"

#include <stdlib.h>
#include <string.h>

static bool starts_with(telemetry_span text, const char *mark) {
    return text.size >= strlen(mark) && memcmp(text.data, mark, strlen(mark)) == 0;
}

static uint32_t unit_at(const char *data, bool big_endian) {
    return (uint32_t)(uint8_t)data[!big_endian] << 8 | (uint8_t)data[big_endian];
}

static char *put_utf8(char *out, uint32_t point) {
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    int trailing = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    *out++ = (char)(leads[trailing] | point >> (6 * trailing));
    while (trailing--) *out++ = (char)(0x80 | (point >> (6 * trailing) & 0x3F));
    return out;
}

telemetry_span text_as_utf8(telemetry_span text, char **copy) {
    if (starts_with(text, "\xEF\xBB\xBF")) return (telemetry_span){text.data + 3, text.size - 3};
    bool big_endian = starts_with(text, "\xFE\xFF");
    if (!big_endian && !starts_with(text, "\xFF\xFE")) return text;

    char *out = *copy = malloc(text.size / 2 * 3);
    if (!out) return (telemetry_span){0};
    for (size_t i = 2; i + 2 <= text.size; i += 2) {
        uint32_t point = unit_at(text.data + i, big_endian);
        uint32_t next = i + 4 <= text.size ? unit_at(text.data + i + 2, big_endian) : 0;
        // Half a pair goes through as it is, and the JSON parser then names its line.
        if ((point & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            point = 0x10000 + ((point & 0x3FF) << 10 | (next & 0x3FF));
            i += 2;
        }
        out = put_utf8(out, point);
    }
    return (telemetry_span){*copy, (size_t)(out - *copy)};
}
