// All that stands on the ground, drawn from the back to the front.
#include "view/sprites.h"

#include <stdlib.h>

enum { FIGURE_SIZE = 1200, NEAREST_DEPTH = 350, FLASH_TICKS = 6, SLASH_TICKS = 8, RING_TICKS = 15 };
enum {
    RING_SLASHES = 8,
    MAX_FIGURES =
        PROP_COUNT + MAX_GATES + MAX_ITEMS + MAX_ENEMIES + (4 + RING_SLASHES) * MAX_PLAYERS + 1
};

typedef struct figure {
    sprite sprite;
    box box;
    int32_t depth, order;
    int32_t bar, full_bar; ///< No bar when `full_bar` is 0
    colour bar_colour;
} figure;

typedef struct scene {
    const game *game;
    const camera *view;
    figure figures[MAX_FIGURES];
    int32_t count;
} scene;

static figure *add(scene *s, sprite what, vec at, int32_t lift) {
    const camera *view = s->view;
    vec offset = vec_between(view->at, at), feet;
    int32_t scale = view->pixels_per_metre, depth = -at.y;
    if (view->mode == CAMERA_FIRST_PERSON) {
        vec ahead = vec_resize(view->heading, METRE);
        depth = (int32_t)(vec_dot(offset, ahead) / METRE);
        scale = depth < NEAREST_DEPTH ? 0 : FOCAL_PIXELS * METRE / depth;
        feet =
            (vec){(int32_t)(vec_dot(offset, (vec){-ahead.y, ahead.x}) / METRE), view->eye_height};
    } else {
        feet = (vec){offset.x, offset.y + BODY_RADIUS};
    }
    int32_t size = FIGURE_SIZE * scale / METRE;
    box b = {CANVAS_WIDTH / 2 + feet.x * scale / METRE - size / 2,
             CANVAS_HEIGHT / 2 + (feet.y - lift) * scale / METRE - size, size, size};
    s->figures[s->count] = (figure){.sprite = what, .box = b, .depth = depth, .order = s->count};
    return &s->figures[s->count++];
}

static void add_bar(const scene *s, figure *f, int32_t value, int32_t full, colour paint) {
    if (!s->game->peer.settings.values[SETTING_HEALTH_BARS] || value == full) return;
    f->bar = value;
    f->full_bar = full;
    f->bar_colour = paint;
}

static bool is_recent(const scene *s, int32_t tick, int32_t ticks) {
    return tick && s->game->match.world.tick - tick < ticks;
}

static void add_scenery(scene *s) {
    static const int32_t shapes[PROP_COUNT] = {SPRITE_WOODPILE, SPRITE_VEIN,    SPRITE_VEIN,
                                               SPRITE_VEIN,     SPRITE_FURNACE, SPRITE_ANVIL,
                                               SPRITE_ALTAR,    SPRITE_BENCH};
    const level *l = s->game->match.level;
    const world *w = &s->game->match.world;
    for (int32_t prop = 0; prop < PROP_COUNT; prop++)
        add(s, (sprite){.shape = shapes[prop], .tint = substance_colours[prop % SUBSTANCE_COUNT]},
            l->props[prop], 0);
    for (int32_t gate = 0; gate < l->gate_count; gate++)
        add(s, (sprite){.shape = SPRITE_GATE}, l->gates[gate], 0);
    if (w->anvil.work.id) add(s, sprite_of_thing(&w->anvil.work), l->props[PROP_ANVIL], 700);
    for (const item *i = w->items; i < w->items + MAX_ITEMS; i++)
        if (i->place != PLACE_NOWHERE)
            add(s, sprite_of_thing(&i->thing), i->at, i->place == PLACE_AIR ? 600 : 0);
}

static void add_enemy(scene *s, const enemy *e) {
    const match *m = &s->game->match;
    const player nobody = {.at = e->at};
    int32_t prey = nearest_ally(&m->world, &nobody, LIFE_UP, ANY_DISTANCE);
    sprite look = {
        .shape = SPRITE_SLIME + e->kind,
        .is_mirrored = prey != NONE && m->world.players[prey].at.x < e->at.x,
        .is_flashing = is_recent(s, e->hurt_at, FLASH_TICKS),
    };
    figure *f = add(s, look, e->at, (m->world.tick + e->at.x / 100) / 12 % 2 * 100);
    add_bar(s, f, e->health, enemy_full_health(m, e->kind), BLOOD);
}

static void add_slash(scene *s, vec at, vec towards, int32_t reach) {
    sprite slash = {.shape = SPRITE_SLASH, .is_mirrored = towards.x < 0};
    add(s, slash, vec_add(at, vec_resize(towards, reach)), 0);
}

static void add_effects(scene *s, const player *p, vec at) {
    static const vec ring[RING_SLASHES] = {{1000, 0},  {700, 700},   {0, 1000},  {-700, 700},
                                           {-1000, 0}, {-700, -700}, {0, -1000}, {700, -700}};
    if (is_recent(s, p->swung_at, SLASH_TICKS)) add_slash(s, at, p->facing, SWING_REACH / 2);
    if (!is_recent(s, p->special_at, RING_TICKS)) return;
    int32_t reach = SPECIAL_REACH * (s->game->match.world.tick - p->special_at) / RING_TICKS;
    for (int32_t i = 0; i < RING_SLASHES; i++) add_slash(s, at, ring[i], reach);
}

static void add_player(scene *s, const player *p, bool is_own) {
    vec at = is_own ? view_own_position(s->game) : p->at;
    if (p->life == LIFE_UP) add_effects(s, p, at);
    if (is_own && s->view->mode == CAMERA_FIRST_PERSON) return;

    bool is_walking = p->velocity.x || p->velocity.y;
    int32_t lift = lift_of(p) + (is_walking ? s->game->match.world.tick / 8 % 2 * 100 : 0);
    sprite body = {
        .shape = p->life == LIFE_UP ? SPRITE_PLAYER : SPRITE_FALLEN,
        .tint = p->life == LIFE_DEAD ? SLATE : class_colours[p->class],
        .is_flashing = is_recent(s, p->hurt_at, FLASH_TICKS),
    };
    figure *f = add(s, body, at, lift);
    if (p->life == LIFE_DOWN) add_bar(s, f, p->revival, REVIVE_TICKS, GOLD);
    if (is_own)
        add(s, (sprite){.shape = SPRITE_MARKER}, at, lift + FIGURE_SIZE + (p->held.id ? 600 : 300));
    if (p->life != LIFE_UP) return;

    add_bar(s, f, p->health, FULL_HEALTH, LEAF);
    sprite arms = {.shape = p->weapon.crafted ? SPRITE_SWORD : SPRITE_CLUB,
                   .is_mirrored = p->facing.x < 0};
    if (p->held.id) add(s, sprite_of_thing(&p->held), at, lift + FIGURE_SIZE);
    if (!p->held.id) add(s, arms, (vec){at.x + (arms.is_mirrored ? -550 : 550), at.y}, lift + 100);
}

static int back_to_front(const void *a, const void *b) {
    const figure *f = a, *g = b;
    return f->depth != g->depth ? g->depth - f->depth : f->order - g->order;
}

static void draw_figure(canvas *c, const figure *f, const depths walls) {
    box b = f->box;
    if (b.width == 0) return;
    draw_sprite(c, f->sprite, b, walls, f->depth);
    if (f->full_bar && walls[clamp(b.x + b.width / 2, 0, CANVAS_WIDTH - 1)] >= f->depth)
        draw_bar(c, (box){b.x + b.width / 8, b.y - 6, b.width * 3 / 4, 3}, f->bar, f->full_bar,
                 f->bar_colour);
}

void draw_figures(canvas *c, const game *g, const camera *view, const depths walls) {
    const world *w = &g->match.world;
    scene s = {.game = g, .view = view};
    add_scenery(&s);
    for (const enemy *e = w->enemies; e < w->enemies + MAX_ENEMIES; e++)
        if (e->health > 0) add_enemy(&s, e);
    for (int32_t seat = 0; seat < MAX_PLAYERS; seat++)
        if (w->players[seat].life != LIFE_ABSENT)
            add_player(&s, &w->players[seat], seat == g->match.own_seat);

    qsort(s.figures, (size_t)s.count, sizeof *s.figures, back_to_front);
    for (int32_t i = 0; i < s.count; i++) draw_figure(c, &s.figures[i], walls);
}
