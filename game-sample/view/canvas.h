/// The picture is drawn in software with whole numbers, so that a frame is the same on every
/// machine, with a window or without.
#ifndef SAMPLE_VIEW_CANVAS_H
#define SAMPLE_VIEW_CANVAS_H

#include <stdint.h>

enum { CANVAS_WIDTH = 960, CANVAS_HEIGHT = 540 };
enum { LETTER_WIDTH = 12, LINE_HEIGHT = 20, OPAQUE_ALPHA = 256 };

typedef uint32_t colour; ///< 0xRRGGBB

enum { INK = 0xf2e6d0, FAINT = 0xa5a9b8, GOLD = 0xffd94a, NIGHT = 0x14121a };
enum { SLATE = 0x5a5e70, LEAF = 0x9be84f, BLOOD = 0xe0403c, FLAME = 0xff9430, WHITE = 0xffffff };

typedef struct canvas {
    colour pixels[CANVAS_HEIGHT][CANVAS_WIDTH];
} canvas;

typedef struct box {
    int32_t x, y, width, height;
} box;

/// From `under` at an alpha of 0 to `over` at OPAQUE_ALPHA.
colour blend(colour under, colour over, int32_t alpha);

void fill(canvas *c, box b, colour paint);
void shade(canvas *c, box b, colour paint, int32_t alpha);

/// A bar that is filled to `value` out of `full`.
void draw_bar(canvas *c, box b, int32_t value, int32_t full, colour paint);

/// One line of ASCII. Returns the x at which it ends.
int32_t draw_text(canvas *c, int32_t x, int32_t y, colour paint, const char *text);
int32_t text_width(const char *text);

/// One of the text files in art/, where cells stand `per_row` abreast with a space between them.
typedef struct sheet {
    int32_t file, cell_width, cell_height, per_row;
} sheet;

enum { ART_FONT, ART_SPRITES };

/// The `y`th row of a cell.
const char *sheet_row(const sheet *s, int32_t cell, int32_t y);

#endif
