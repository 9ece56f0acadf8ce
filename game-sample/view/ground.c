// Floors and walls, from above or by casting rays.
#include "view/view.h"

enum { TEXEL = 100, TEXELS = METRE / TEXEL, BLOCK = 3 };
enum { WALL_HEIGHT = 1800, RAY_STEP = 25, FOG_DISTANCE = 26 * METRE };

static const struct {
    colour floor, fleck, wall;
} themes[MAP_COUNT] = {
    {0x4f7a45, 0x6a9453, 0x7c7f8c},
    {0x54463f, 0x6d5c4e, 0x6b5f66},
    {0x39594f, 0x4c7560, 0x5f6b62},
};

static int32_t noise(int32_t x, int32_t y) {
    uint32_t h = (uint32_t)x * 0x9e3779b1u ^ (uint32_t)y * 0x85ebca77u;
    return (int32_t)((h ^ h >> 15) * 0xc2b2ae3du >> 24);
}

static colour brick_colour(int32_t map, int32_t along, int32_t up) {
    int32_t shifted = along + up / 3 % 2 * 2;
    bool is_mortar = up % 3 == 2 || shifted % 5 == 4;
    return blend(themes[map].wall, NIGHT, is_mortar ? 150 : 60 + noise(shifted / 5, up / 3) / 5);
}

static colour floor_colour(const match *m, vec at) {
    int32_t map = m->world.map, x = at.x / TEXEL, y = at.y / TEXEL;
    char tile = level_tile(m->level, at);
    if (tile == TILE_EMBERS) {
        int32_t glow = (noise(x, y) + m->world.tick * 3) % 256;
        return noise(x / 2, y / 2) < 110
                   ? 0x3a1f1c
                   : blend(0xb8321a, 0xffb03a, glow < 128 ? 2 * glow : 511 - 2 * glow);
    }
    if (tile == TILE_BRAMBLES && noise(x, y) < 170)
        return (x + y) % 4 && (x + 3 * y) % 5 ? 0x22382a : 0x80586e;
    colour base = noise(x, y) < 9 ? themes[map].fleck : themes[map].floor;
    return blend(base, NIGHT,
                 (x / TEXELS + y / TEXELS) % 2 * 8 + noise(x / TEXELS, y / TEXELS) / 24);
}

static colour colour_from_above(const match *m, vec at) {
    const level *l = m->level;
    if (level_tile(l, at) != TILE_WALL) {
        bool is_in_shadow = level_tile(l, (vec){at.x - TEXEL, at.y - 2 * TEXEL}) == TILE_WALL;
        return blend(floor_colour(m, at), NIGHT, is_in_shadow ? 70 : 0);
    }
    if (level_tile(l, (vec){at.x, at.y + 6 * TEXEL}) != TILE_WALL)
        return brick_colour(m->world.map, at.x / TEXEL, at.y / TEXEL % TEXELS + 2);
    return blend(themes[m->world.map].wall, NIGHT, noise(at.x / 500, at.y / 500) / 12);
}

static void draw_from_above(canvas *c, const match *m, const camera *view) {
    for (int32_t y = 0; y < CANVAS_HEIGHT; y += BLOCK)
        for (int32_t x = 0; x < CANVAS_WIDTH; x += BLOCK)
            fill(c, (box){x, y, BLOCK, BLOCK},
                 colour_from_above(m, camera_to_world(view, (vec){x + 1, y + 1})));
}

static vec along_ray(const camera *view, vec ray, int32_t depth) {
    return (vec){view->at.x + ray.x * depth / METRE, view->at.y + ray.y * depth / METRE};
}

static colour in_fog(colour paint, int32_t depth) {
    return blend(paint, NIGHT, depth * OPAQUE_ALPHA / FOG_DISTANCE);
}

/// Returns the depth of the wall that the ray meets.
static int32_t draw_column(canvas *c, const match *m, const camera *view, int32_t x, vec ray) {
    int32_t depth = RAY_STEP;
    while (depth < FOG_DISTANCE && level_tile(m->level, along_ray(view, ray, depth)) != TILE_WALL)
        depth += RAY_STEP;
    vec hit = along_ray(view, ray, depth);
    bool faces_across = along_ray(view, ray, depth - RAY_STEP).x / METRE != hit.x / METRE;

    for (int32_t y = 0; y < CANVAS_HEIGHT; y += BLOCK) {
        int32_t below = y + 1 - CANVAS_HEIGHT / 2;
        int32_t height = view->eye_height - below * depth / FOCAL_PIXELS;
        colour paint = blend(0x2c3a5c, NIGHT, y);
        if (height < 0) {
            int32_t floor_depth = view->eye_height * FOCAL_PIXELS / below;
            paint = in_fog(floor_colour(m, along_ray(view, ray, floor_depth)), floor_depth);
        } else if (height < WALL_HEIGHT) {
            paint =
                brick_colour(m->world.map, (faces_across ? hit.y : hit.x) / TEXEL, height / TEXEL);
            paint = in_fog(paint, depth + faces_across * 4 * METRE);
        }
        fill(c, (box){x, y, BLOCK, BLOCK}, paint);
    }
    return depth;
}

void draw_ground(canvas *c, const match *m, const camera *view, depths walls) {
    for (int32_t x = 0; x < CANVAS_WIDTH; x++) walls[x] = INT32_MAX;
    if (view->mode != CAMERA_FIRST_PERSON) {
        draw_from_above(c, m, view);
        return;
    }
    vec ahead = vec_resize(view->heading, METRE);
    for (int32_t x = 0; x < CANVAS_WIDTH; x += BLOCK) {
        int32_t right = x - CANVAS_WIDTH / 2;
        vec ray = {ahead.x - ahead.y * right / FOCAL_PIXELS,
                   ahead.y + ahead.x * right / FOCAL_PIXELS};
        int32_t depth = draw_column(c, m, view, x, ray);
        for (int32_t i = 0; i < BLOCK; i++) walls[x + i] = depth;
    }
}
