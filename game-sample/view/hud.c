// What a player needs to know, in a strip above the world and a strip below it.
#include "view/sprites.h"

#include <inttypes.h>

enum { STRIP_HEIGHT = 27, MARGIN = 12, TEXT_DROP = 6, HELP_TICKS = 20 * SECOND };

static void draw_wave(canvas *c, const world *w) {
    char text[64];
    if (w->wave_at) {
        snprintf(text, sizeof text, "Wave %" PRId32 " in %" PRId32 " s", w->wave + 1,
                 (w->wave_at - w->tick) / SECOND + 1);
    } else {
        snprintf(text, sizeof text, "Wave %" PRId32 ": %" PRId32 " left", w->wave,
                 count_enemies(w) + w->enemies_to_come);
    }
    draw_text(c, CANVAS_WIDTH - MARGIN - text_width(text), TEXT_DROP, GOLD, text);
}

static void draw_belongings(canvas *c, const player *p) {
    char text[64];
    int32_t x = draw_text(c, MARGIN, TEXT_DROP, class_colours[p->class], class_names[p->class]);
    draw_bar(c, (box){x + MARGIN, 8, 120, 11}, p->health, FULL_HEALTH, LEAF);
    snprintf(text, sizeof text, "%s, damage %" PRId32, weapon_family(&p->weapon), p->weapon.damage);
    x = draw_text(c, x + 120 + 2 * MARGIN, TEXT_DROP, INK, text);
    for (int32_t kind = 0; kind < STATUS_COUNT; kind++)
        if (p->statuses[kind].until)
            x = draw_text(c, x + MARGIN, TEXT_DROP, FLAME, status_names[kind]);
}

static const char *advice_for(const player *p) {
    static const char *const with_thing[ITEM_KIND_COUNT] = {
        [ITEM_RAW] = "Take it to the furnace: E.  Q drops or hands over, R throws",
        [ITEM_STOCK] = "Hammer it at the anvil: E",
        [ITEM_PIECE] = "Enchant it at the altar, or lay it on the bench: E",
        [ITEM_POTION] = "E drinks.  Q hands it to a friend",
    };
    if (p->life == LIFE_DOWN) return "You are down. A friend can hold E to help you up";
    if (p->life == LIFE_DEAD) return "You come back when the wave ends";
    if (p->held.id) return with_thing[p->held.kind];
    if (!p->bench[PART_BLADE].id) return "A sword needs a blade: mine ore with E";
    return p->bench[PART_HILT].id ? "Make your sword at the bench: E"
                                  : "A sword needs a hilt: take wood with E";
}

static void draw_anvil_beat(canvas *c, const world *w) {
    enum {
        STEP = 8,
        WIDTH = ANVIL_BEAT_TICKS * STEP,
        LEFT = (CANVAS_WIDTH - WIDTH) / 2,
        TOP = CANVAS_HEIGHT - 2 * STRIP_HEIGHT
    };
    draw_bar(c, (box){LEFT, TOP, WIDTH, 14}, 1, 1, SLATE);
    fill(c, (box){LEFT + WIDTH / 2 - 3 * STEP, TOP, 6 * STEP, 14}, GOLD);
    fill(c, (box){LEFT + anvil_phase(w) * STEP - 2, TOP - 4, 4, 22}, WHITE);
    draw_bar(c, (box){LEFT, TOP - 10, WIDTH, 4}, w->anvil.strikes, ANVIL_STRIKES, FLAME);
}

static void draw_advice(canvas *c, const match *m, const player *p) {
    const world *w = &m->world;
    const char *advice = advice_for(p);
    if (w->tick - p->joined < HELP_TICKS && !p->held.id)
        advice = "WASD move  Click hit  E use  Space jump  C camera  Esc menu  ` console";
    if (w->anvil.work.id && within(p->at, m->level->props[PROP_ANVIL], 2 * USE_REACH)) {
        advice = "Press E on the gold, or hold E for a plain piece";
        draw_anvil_beat(c, w);
    }
    draw_text(c, (CANVAS_WIDTH - text_width(advice)) / 2, CANVAS_HEIGHT - STRIP_HEIGHT + TEXT_DROP,
              FAINT, advice);
}

static void draw_own_hand(canvas *c, const player *p) {
    sprite arms = {.shape = p->weapon.crafted ? SPRITE_SWORD : SPRITE_CLUB};
    box corner = {CANVAS_WIDTH - 340, CANVAS_HEIGHT - (p->held.id ? 290 : 220), 264, 264};
    draw_sprite(c, p->held.id ? sprite_of_thing(&p->held) : arms, corner, NULL, 0);
}

void draw_hud(canvas *c, const game *g) {
    const match *m = &g->match;
    const player *p = m->own_seat == NONE ? NULL : &m->world.players[m->own_seat];
    if (p && p->life == LIFE_UP && view_camera(g).mode == CAMERA_FIRST_PERSON) draw_own_hand(c, p);
    shade(c, (box){0, 0, CANVAS_WIDTH, STRIP_HEIGHT}, NIGHT, 225);
    shade(c, (box){0, CANVAS_HEIGHT - STRIP_HEIGHT, CANVAS_WIDTH, STRIP_HEIGHT}, NIGHT, 225);
    if (!p && !m->is_authority) {
        draw_text(c, MARGIN, TEXT_DROP, INK, "Connecting...");
        return;
    }
    draw_wave(c, &m->world);
    if (!p) return;
    draw_belongings(c, p);
    draw_advice(c, m, p);
}
