/// What never changes on a map: its tiles, its props, and the way from each tile to every other.
#ifndef SAMPLE_RULES_LEVEL_H
#define SAMPLE_RULES_LEVEL_H

#include "rules/geometry.h"

enum { MAP_COUNT = 3, MAP_WIDTH = 32, MAP_HEIGHT = 18, MAP_TILES = MAP_WIDTH * MAP_HEIGHT };
enum { MAX_GATES = 4, BODY_RADIUS = 300 };

/// As maps/*.txt draw them. Each tile is a metre square.
enum { TILE_WALL = '#', TILE_EMBERS = '~', TILE_BRAMBLES = '^', TILE_START = 'P', TILE_GATE = 'x' };

/// Each map has one of each. The first four give the substance of the same number.
enum {
    PROP_WOODPILE,
    PROP_COPPER_VEIN,
    PROP_IRON_VEIN,
    PROP_SILVER_VEIN,
    PROP_FURNACE,
    PROP_ANVIL,
    PROP_ALTAR,
    PROP_BENCH,
    PROP_COUNT
};

typedef struct level {
    char tiles[MAP_TILES];
    vec props[PROP_COUNT];
    vec start;
    vec gates[MAX_GATES];
    int32_t gate_count;
    uint8_t steps[MAP_TILES][MAP_TILES]; ///< [to][from]
} level;

extern const char *const map_names[MAP_COUNT];

/// Slow enough to belong on another thread.
void level_build(level *l, int32_t map);

/// Outside the map, the wall at its edge.
char level_tile(const level *l, vec at);

/// Where a body ends up after a step, sliding along walls.
vec level_slide(const level *l, vec from, vec step);

/// The direction in which to walk.
vec level_heading(const level *l, vec from, vec to);

#endif
