#include "query/width.h"

#include <stdint.h>

// The large blocks only. A character that is missed here shifts one line by one column.
static const struct {
    uint32_t first, last;
    uint8_t width;
} blocks[] = {
    {0x0300, 0x036f, 0},   // Combining accents
    {0x1100, 0x115f, 2},   // Hangul's leading letters
    {0x1160, 0x11ff, 0},   // The letters that join them
    {0x200b, 0x200f, 0},   // Joiners and marks of direction
    {0x2e80, 0x3098, 2},   // CJK signs and Hiragana
    {0x3099, 0x309a, 0},   // Kana's combining marks
    {0x309b, 0xa4cf, 2},   // Katakana, Han and Yi
    {0xac00, 0xd7a3, 2},   // Hangul
    {0xf900, 0xfaff, 2},   // More Han
    {0xfe00, 0xfe0f, 0},   // Variation selectors
    {0xfe30, 0xfe6f, 2},   // CJK forms
    {0xff01, 0xff60, 2},   // Full-width ASCII
    {0xffe0, 0xffe6, 2},   // Full-width signs
    {0x1f300, 0x1faff, 2}, // Emoji
    {0x20000, 0x3fffd, 2}, // Rare Han
};

static size_t width_of(uint32_t point) {
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks && point >= blocks[i].first; i++)
        if (point <= blocks[i].last) return blocks[i].width;
    return 1;
}

size_t display_width(const char *text, size_t size) {
    const uint8_t *at = (const uint8_t *)text, *end = at + size;
    size_t width = 0;
    while (at < end) {
        uint32_t point = *at++;
        if (point >= 0x80) point &= point >= 0xf0 ? 0x07 : point >= 0xe0 ? 0x0f : 0x1f;
        while (at < end && (*at & 0xc0) == 0x80) point = point << 6 | (*at++ & 0x3fu);
        width += width_of(point);
    }
    return width;
}
