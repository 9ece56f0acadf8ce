#include "view/sprites.h"

enum { SIDE = 12 };

const colour substance_colours[SUBSTANCE_COUNT] = {0xb07a44, 0xe8824a, 0x8fb4d6, 0xf4f4ff};

sprite sprite_of_thing(const thing *t) {
    static const int32_t shapes[ITEM_KIND_COUNT] = {SPRITE_LUMP, SPRITE_INGOT, SPRITE_BLADE,
                                                    SPRITE_POTION};
    bool is_hilt = t->kind == ITEM_PIECE && part_of(t) == PART_HILT;
    return (sprite){.shape = is_hilt ? SPRITE_HILT : shapes[t->kind],
                    .tint = substance_colours[t->substance]};
}

static colour colour_of(char letter, colour tint) {
    switch (letter) {
    case 'T': return tint;
    case 't': return blend(tint, 0, 80);
    case 'w': return WHITE;
    case 'l': return 0xc9ced9;
    case 'm': return 0x8d92a3;
    case 'd': return SLATE;
    case 's': return 0xf0c39a;
    case 'B': return 0xb07a44;
    case 'b': return 0x6e4628;
    case 'g': return LEAF;
    case 'G': return 0x4fae3c;
    case 'r': return BLOOD;
    case 'o': return FLAME;
    case 'y': return GOLD;
    case 'p': return 0xb878f0;
    case 'P': return 0x40203f;
    default: return NIGHT;
    }
}

void draw_sprite(canvas *c, sprite s, box to, const depths walls, int32_t depth) {
    static const sheet art = {ART_SPRITES, SIDE, SIDE, 7};
    for (int32_t y = clamp(to.y, 0, CANVAS_HEIGHT); y < to.y + to.height && y < CANVAS_HEIGHT;
         y++) {
        const char *row = sheet_row(&art, s.shape, (y - to.y) * SIDE / to.height);
        for (int32_t x = clamp(to.x, 0, CANVAS_WIDTH); x < to.x + to.width && x < CANVAS_WIDTH;
             x++) {
            int32_t column = (x - to.x) * SIDE / to.width;
            char letter = row[s.is_mirrored ? SIDE - 1 - column : column];
            if (letter == '.' || (walls && walls[x] < depth)) continue;
            c->pixels[y][x] = blend(colour_of(letter, s.tint), WHITE, s.is_flashing ? 170 : 0);
        }
    }
}
