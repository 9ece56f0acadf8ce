#include "rules/level.h"

#include "map_files.h"

#include <string.h>

static const char prop_letters[PROP_COUNT] = {'w', 'c', 'i', 's', 'F', 'A', 'E', 'B'};
static const int32_t sides[4] = {-1, 1, -MAP_WIDTH, MAP_WIDTH};

const char *const map_names[MAP_COUNT] = {"gym", "mine", "marsh"};

static int32_t tile_index(vec at) {
    return clamp(at.y / METRE, 0, MAP_HEIGHT - 1) * MAP_WIDTH +
           clamp(at.x / METRE, 0, MAP_WIDTH - 1);
}

static vec tile_centre(int32_t tile) {
    return (vec){tile % MAP_WIDTH * METRE + METRE / 2, tile / MAP_WIDTH * METRE + METRE / 2};
}

static void read_tiles(level *l, const char *text) {
    l->gate_count = 0;
    for (int32_t tile = 0; tile < MAP_TILES; tile++) {
        text += strspn(text, "\r\n");
        char letter = l->tiles[tile] = *text++;
        if (letter == TILE_START) l->start = tile_centre(tile);
        if (letter == TILE_GATE && l->gate_count < MAX_GATES)
            l->gates[l->gate_count++] = tile_centre(tile);
        for (int prop = 0; prop < PROP_COUNT; prop++)
            if (letter == prop_letters[prop]) l->props[prop] = tile_centre(tile);
    }
}

// A breadth-first search. The wall around every map keeps it in bounds.
static void count_steps_to(level *l, int32_t goal) {
    uint8_t *steps = l->steps[goal];
    memset(steps, UINT8_MAX, MAP_TILES);
    if (l->tiles[goal] == TILE_WALL) return;
    int32_t queue[MAP_TILES], count = 0;
    steps[goal] = 0;
    queue[count++] = goal;
    for (int32_t i = 0; i < count; i++) {
        for (int side = 0; side < 4; side++) {
            int32_t next = queue[i] + sides[side];
            if (l->tiles[next] == TILE_WALL || steps[next] != UINT8_MAX) continue;
            steps[next] = (uint8_t)(steps[queue[i]] + 1);
            queue[count++] = next;
        }
    }
}

void level_build(level *l, int32_t map) {
    read_tiles(l, map_files[map].text);
    for (int32_t goal = 0; goal < MAP_TILES; goal++) count_steps_to(l, goal);
}

char level_tile(const level *l, vec at) {
    return l->tiles[tile_index(at)];
}

static bool body_fits(const level *l, vec at) {
    for (int32_t y = -BODY_RADIUS; y <= BODY_RADIUS; y += 2 * BODY_RADIUS)
        for (int32_t x = -BODY_RADIUS; x <= BODY_RADIUS; x += 2 * BODY_RADIUS)
            if (level_tile(l, vec_add(at, (vec){x, y})) == TILE_WALL) return false;
    return true;
}

vec level_slide(const level *l, vec from, vec step) {
    if (body_fits(l, (vec){from.x + step.x, from.y})) from.x += step.x;
    if (body_fits(l, (vec){from.x, from.y + step.y})) from.y += step.y;
    return from;
}

vec level_heading(const level *l, vec from, vec to) {
    const uint8_t *steps = l->steps[tile_index(to)];
    int32_t here = tile_index(from);
    if (steps[here] <= 1 || steps[here] == UINT8_MAX) return vec_between(from, to);
    int32_t across = steps[here - 1] < steps[here] ? -1 : steps[here + 1] < steps[here] ? 1 : 0;
    int32_t down = steps[here - MAP_WIDTH] < steps[here]   ? -MAP_WIDTH
                   : steps[here + MAP_WIDTH] < steps[here] ? MAP_WIDTH
                                                           : 0;
    if (across && steps[here + across + down] >= steps[here + across]) down = 0;
    return vec_between(from, tile_centre(here + across + down));
}
