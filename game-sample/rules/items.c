#include "rules/systems.h"

enum { THROW_SPEED = 180, FLIGHT_TICKS = 35, HIT_REACH = 500, THROW_DAMAGE = 12 };
enum { ROT_TICKS = 60 * SECOND };

thing new_thing(world *w, int32_t kind, int32_t substance, int32_t quality) {
    return (thing){.id = ++w->last_id, .kind = kind, .substance = substance, .quality = quality};
}

item *lay_down(world *w, thing t, vec at, int32_t owner) {
    // A free slot's time is 0, so with none free, the item that has lain longest makes way.
    item *slot = w->items;
    for (item *i = w->items; i < w->items + MAX_ITEMS; i++)
        if (i->since < slot->since) slot = i;
    *slot = (item){.thing = t, .place = PLACE_GROUND, .at = at, .owner = owner, .since = w->tick};
    return slot;
}

void hold(match *m, player *p, thing t) {
    p->held = t;
    p->held_since = m->world.tick;
}

thing let_go(player *p) {
    thing t = p->held;
    p->held = (thing){0};
    return t;
}

void pick_up(match *m, player *p, item *i) {
    hold(m, p, i->thing);
    telemetry_object_picked_up event = {
        .player = id_of(m, p),
        .object = thing_name(&p->held),
    };
    telemetry_emit_object_picked_up(authority(m), &event);
    const player *owner = i->owner == NONE ? p : &m->world.players[i->owner];
    if (owner != p && owner->life != LIFE_ABSENT)
        note_grief(m, p, owner, TELEMETRY_GRIEF_ACTION_ACTION_STOLE_OBJECT);
    *i = (item){.place = PLACE_NOWHERE};
}

void drop(match *m, player *p) {
    if (!p->held.id) return;
    telemetry_object_dropped event = {
        .player = id_of(m, p),
        .object = thing_name(&p->held),
        .held_s = (float)seconds_since(m, p->held_since),
    };
    telemetry_emit_object_dropped(authority(m), &event);
    lay_down(&m->world, let_go(p), p->at, seat_of(m, p));
}

void hand_over_or_drop(match *m, player *p) {
    int32_t seat = nearest_ally(&m->world, p, LIFE_UP, USE_REACH);
    if (!p->held.id || seat == NONE || m->world.players[seat].held.id) {
        drop(m, p);
        return;
    }
    player *receiver = &m->world.players[seat];
    hold(m, receiver, let_go(p));
    telemetry_object_handed_over event = {
        .player = id_of(m, p),
        .receiver = id_of(m, receiver),
        .object = thing_name(&receiver->held),
    };
    telemetry_emit_object_handed_over(authority(m), &event);
}

void throw_held(match *m, player *p) {
    if (!p->held.id) return;
    item *i = lay_down(&m->world, let_go(p), p->at, seat_of(m, p));
    i->place = PLACE_AIR;
    i->thrown_from = p->at;
    i->velocity = vec_resize(p->facing, THROW_SPEED);
}

static bool hits_somebody(match *m, const item *i, player *thrower) {
    world *w = &m->world;
    int32_t target = nearest_enemy(w, i->at, HIT_REACH);
    if (target != NONE) {
        strike_enemy(m, thrower, &w->enemies[target], THROW_DAMAGE, "throw");
        return true;
    }
    for (player *p = w->players; p < w->players + MAX_PLAYERS; p++) {
        if (p == thrower || p->life != LIFE_UP || !within(p->at, i->at, HIT_REACH)) continue;
        note_grief(m, thrower, p, TELEMETRY_GRIEF_ACTION_ACTION_HIT_WITH_OBJECT);
        hurt(m, p, THROW_DAMAGE / 2, HARM_ALLY);
        return true;
    }
    return false;
}

static void fly(match *m, item *i) {
    player *thrower = &m->world.players[i->owner];
    vec aimed_at = vec_add(i->at, i->velocity);
    i->at = level_slide(m->level, i->at, i->velocity);
    bool is_spent = !within(i->at, aimed_at, 0) || m->world.tick - i->since >= FLIGHT_TICKS;
    // A hit can drop things, which may take this item's slot, so the rest works on a copy.
    item flown = *i;
    i->place = PLACE_GROUND;
    if (thrower->life == LIFE_ABSENT) return;
    if (!is_spent && !hits_somebody(m, &flown, thrower)) {
        i->place = PLACE_AIR;
        return;
    }
    telemetry_object_thrown event = {
        .player = id_of(m, thrower),
        .object = thing_name(&flown.thing),
        .distance_m = metres(distance(flown.thrown_from, flown.at)),
    };
    telemetry_emit_object_thrown(authority(m), &event);
}

void update_items(match *m) {
    for (item *i = m->world.items; i < m->world.items + MAX_ITEMS; i++) {
        if (i->place == PLACE_AIR) fly(m, i);
        if (i->place == PLACE_GROUND && m->world.tick - i->since > ROT_TICKS)
            *i = (item){.place = PLACE_NOWHERE};
    }
}
