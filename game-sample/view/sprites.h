#ifndef SAMPLE_VIEW_SPRITES_H
#define SAMPLE_VIEW_SPRITES_H

#include "view/view.h"

/// In the order of art/sprites.txt.
enum {
    SPRITE_PLAYER,
    SPRITE_FALLEN,
    SPRITE_SLIME,
    SPRITE_WOLF,
    SPRITE_GOLEM,
    SPRITE_WOODPILE,
    SPRITE_VEIN,
    SPRITE_FURNACE,
    SPRITE_ANVIL,
    SPRITE_ALTAR,
    SPRITE_BENCH,
    SPRITE_GATE,
    SPRITE_LUMP,
    SPRITE_INGOT,
    SPRITE_BLADE,
    SPRITE_HILT,
    SPRITE_POTION,
    SPRITE_SWORD,
    SPRITE_CLUB,
    SPRITE_SLASH,
    SPRITE_MARKER,
};

typedef struct sprite {
    int32_t shape;
    colour tint; ///< For the letters T and t
    bool is_mirrored, is_flashing;
} sprite;

extern const colour substance_colours[SUBSTANCE_COUNT];

sprite sprite_of_thing(const thing *t);

/// Leaves out the columns in which a wall is nearer than `depth`. `walls` may be NULL.
void draw_sprite(canvas *c, sprite s, box to, const depths walls, int32_t depth);

#endif
