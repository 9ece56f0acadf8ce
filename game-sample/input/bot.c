#include "input/bot.h"

enum { PRESS_TICKS = 18, ARM_REACH = USE_REACH - 300, ALARM_REACH = 4 * METRE };

typedef struct thought {
    brain *brain;
    const world *world;
    const level *level;
    const player *self;
    telemetry_stream *whims;
    vec move, aim;
    int32_t buttons;
} thought;

static int32_t pick_below(thought *t, int32_t bound) {
    return (int32_t)telemetry_random_below(t->whims, (uint32_t)bound);
}

static bool one_in(thought *t, int32_t odds) {
    return pick_below(t, odds) == 0;
}

static void press(thought *t, int32_t button) {
    if (t->world->tick < t->brain->next_press) return;
    t->brain->next_press = t->world->tick + PRESS_TICKS;
    t->buttons |= button;
}

/// Returns whether it is there.
static bool go_to(thought *t, vec goal, int32_t reach) {
    if (within(t->self->at, goal, reach)) return true;
    t->move = level_heading(t->level, t->self->at, goal);
    char ahead = level_tile(t->level, vec_add(t->self->at, vec_resize(t->move, 400)));
    bool is_hazard = ahead == TILE_EMBERS || ahead == TILE_BRAMBLES;
    if (one_in(t, is_hazard ? 6 : 900)) t->buttons |= BUTTON_JUMP;
    return false;
}

static void go_and_use(thought *t, vec goal) {
    bool is_hasty = within(t->self->at, goal, 2 * USE_REACH) && one_in(t, 100);
    if (go_to(t, goal, ARM_REACH) || is_hasty) press(t, BUTTON_USE);
}

static void fight(thought *t, const enemy *foe) {
    t->aim = vec_between(t->self->at, foe->at);
    if (t->self->held.id) {
        if (t->self->held.kind == ITEM_POTION) press(t, BUTTON_USE);
        press(t, one_in(t, 2) ? BUTTON_THROW : BUTTON_DROP);
    } else if (go_to(t, foe->at, SWING_REACH - 200)) {
        t->buttons |= BUTTON_ATTACK | (one_in(t, 90) ? BUTTON_SPECIAL : 0);
    } else if (within(t->self->at, foe->at, 2 * SWING_REACH) && one_in(t, 200)) {
        t->buttons |= BUTTON_ATTACK;
    }
}

static void share_potion(thought *t) {
    int32_t seat = nearest_ally(t->world, t->self, LIFE_UP, 2 * ALARM_REACH);
    const player *ally = seat == NONE ? t->self : &t->world->players[seat];
    if (ally->health >= t->self->health || ally->held.id) {
        press(t, BUTTON_USE);
    } else if (go_to(t, ally->at, ARM_REACH)) {
        press(t, BUTTON_DROP);
    }
}

static void hammer(thought *t) {
    brain *b = t->brain;
    int32_t phase = anvil_phase(t->world);
    if (phase == 1) {
        int32_t spread = 2 + (WHOLE - b->skill) / 55;
        b->strike_phase = ANVIL_BEAT_TICKS / 2 + pick_below(t, 2 * spread + 1) - spread;
    }
    if (go_to(t, t->level->props[PROP_ANVIL], ARM_REACH) &&
        (b->holds_anvil || phase == b->strike_phase))
        t->buttons |= BUTTON_USE;
}

static void plan_errand(thought *t) {
    brain *b = t->brain;
    b->errand_for = t->self->held.id;
    b->metal = SUBSTANCE_COPPER + pick_below(t, SUBSTANCE_COUNT - SUBSTANCE_COPPER);
    b->holds_anvil = pick_below(t, WHOLE * 3 / 2) > b->skill + WHOLE / 2;
    b->visits_altar = one_in(t, 2);
}

static void carry(thought *t) {
    const thing *held = &t->self->held;
    const vec *props = t->level->props;
    if (t->brain->errand_for != held->id) plan_errand(t);
    if (held->kind == ITEM_POTION) {
        share_potion(t);
    } else if (held->kind == ITEM_RAW) {
        go_and_use(t, props[PROP_FURNACE]);
    } else if (held->kind == ITEM_STOCK) {
        bool is_waiting =
            t->world->anvil.work.id && within(t->self->at, props[PROP_ANVIL], ARM_REACH);
        if (!is_waiting || one_in(t, 300)) go_and_use(t, props[PROP_ANVIL]);
    } else if (t->brain->visits_altar && held->charm == CHARM_NONE) {
        go_and_use(t, props[PROP_ALTAR]);
    } else {
        go_and_use(t, props[PROP_BENCH]);
    }
}

static void fetch(thought *t) {
    const player *self = t->self;
    const vec *props = t->level->props;
    if (self->bench[PART_BLADE].id && self->bench[PART_HILT].id) {
        go_and_use(t, props[PROP_BENCH]);
    } else if (within(self->at, props[PROP_BENCH], USE_REACH) && one_in(t, 60)) {
        t->buttons |= BUTTON_USE; // In hope
    } else {
        go_and_use(t, props[self->bench[PART_BLADE].id ? PROP_WOODPILE : t->brain->metal]);
    }
}

static bool is_wanted(const thought *t, const thing *found) {
    return found->kind == ITEM_POTION || !t->self->bench[part_of(found)].id;
}

static void work(thought *t) {
    const world *w = t->world;
    const player *self = t->self;
    int32_t loose = nearest_item(w, self->at, 2 * ALARM_REACH);
    bool is_own_work = &w->players[w->anvil.owner] == self;
    bool is_passing = within(self->at, t->level->props[PROP_ANVIL], ALARM_REACH);
    if (self->held.id && !is_wanted(t, &self->held)) {
        press(t, BUTTON_THROW);
    } else if (self->held.id) {
        carry(t);
    } else if (w->anvil.work.id && (is_own_work || (is_passing && !t->brain->holds_anvil))) {
        hammer(t);
    } else if (loose != NONE && is_wanted(t, &w->items[loose].thing)) {
        go_and_use(t, w->items[loose].at);
    } else {
        fetch(t);
    }
}

static void decide(thought *t) {
    const world *w = t->world;
    const player *self = t->self;
    int32_t threat = nearest_enemy(w, self->at, SWING_REACH);
    int32_t fallen = nearest_ally(w, self, LIFE_DOWN, ANY_DISTANCE);
    bool is_armed = self->weapon.crafted && !self->held.id;
    int32_t foe = nearest_enemy(w, self->at, is_armed ? ANY_DISTANCE : ALARM_REACH);
    if (self->life != LIFE_UP) {
        if (one_in(t, 5 * SECOND)) press(t, BUTTON_USE);
    } else if (fallen != NONE && threat == NONE) {
        if (go_to(t, w->players[fallen].at, ARM_REACH)) t->buttons |= BUTTON_USE;
    } else if (foe != NONE) {
        fight(t, &w->enemies[foe]);
    } else {
        work(t);
    }
}

intent bot_think(brain *b, const match *m, int32_t seat, telemetry_stream *whims) {
    thought t = {b, &m->world, m->level, &m->world.players[seat], whims, {0, 0}, {0, 0}, 0};
    if (b->skill == 0) {
        b->skill = 100 + pick_below(&t, WHOLE - 100);
        plan_errand(&t);
    }
    decide(&t);
    return intent_of(t.move, t.aim, t.buttons);
}
