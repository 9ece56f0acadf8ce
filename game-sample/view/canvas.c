#include "view/canvas.h"

#include "art_files.h"
#include "rules/geometry.h"

#include <string.h>

colour blend(colour under, colour over, int32_t alpha) {
    uint32_t a = (uint32_t)clamp(alpha, 0, OPAQUE_ALPHA), rest = OPAQUE_ALPHA - a;
    uint32_t red_and_blue = ((under & 0xff00ff) * rest + (over & 0xff00ff) * a) >> 8;
    uint32_t green = ((under & 0x00ff00) * rest + (over & 0x00ff00) * a) >> 8;
    return (red_and_blue & 0xff00ff) | (green & 0x00ff00);
}

void shade(canvas *c, box b, colour paint, int32_t alpha) {
    int32_t left = clamp(b.x, 0, CANVAS_WIDTH), right = clamp(b.x + b.width, 0, CANVAS_WIDTH);
    int32_t top = clamp(b.y, 0, CANVAS_HEIGHT), bottom = clamp(b.y + b.height, 0, CANVAS_HEIGHT);
    for (int32_t y = top; y < bottom; y++)
        for (int32_t x = left; x < right; x++)
            c->pixels[y][x] = alpha == OPAQUE_ALPHA ? paint : blend(c->pixels[y][x], paint, alpha);
}

void fill(canvas *c, box b, colour paint) {
    shade(c, b, paint, OPAQUE_ALPHA);
}

void draw_bar(canvas *c, box b, int32_t value, int32_t full, colour paint) {
    fill(c, (box){b.x - 1, b.y - 1, b.width + 2, b.height + 2}, NIGHT);
    b.width = b.width * clamp(value, 0, full) / full;
    fill(c, b, paint);
}

const char *sheet_row(const sheet *s, int32_t cell, int32_t y) {
    const char *text = art_files[s->file].text;
    size_t line_size = strcspn(text, "\n") + 1;
    size_t line = (size_t)(cell / s->per_row) * (size_t)s->cell_height + (size_t)y;
    return text + line * line_size + (size_t)(cell % s->per_row) * ((size_t)s->cell_width + 1);
}

int32_t draw_text(canvas *c, int32_t x, int32_t y, colour paint, const char *text) {
    static const sheet font = {ART_FONT, 5, 9, 16};
    for (; *text && x < CANVAS_WIDTH; text++, x += LETTER_WIDTH) {
        int32_t glyph = (*text >= ' ' && *text <= '~' ? *text : '?') - ' ';
        for (int32_t row = 0; row < font.cell_height; row++) {
            const char *dots = sheet_row(&font, glyph, row);
            for (int32_t column = 0; column < font.cell_width; column++)
                if (dots[column] == '#') fill(c, (box){x + 2 * column, y + 2 * row, 2, 2}, paint);
        }
    }
    return x;
}

int32_t text_width(const char *text) {
    return (int32_t)strlen(text) * LETTER_WIDTH;
}
