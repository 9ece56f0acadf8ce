#include "rules/systems.h"

enum { BITE_REACH = 900, BITE_TICKS = 70, ELBOW_ROOM = 650, KNOCKBACK = 160 };

static const struct {
    int32_t health, speed, damage, inflicts;
} breeds[ENEMY_KIND_COUNT] = {
    [ENEMY_SLIME] = {60, 35, 4, STATUS_POISONED},
    [ENEMY_WOLF] = {80, 65, 7, NONE},
    [ENEMY_GOLEM] = {200, 28, 16, STATUS_SLOWED},
};

int32_t enemy_full_health(const match *m, int32_t kind) {
    bool is_tough = kind == ENEMY_SLIME && m->variant == VARIANT_TOUGH_SLIMES;
    return is_tough ? breeds[kind].health * 3 / 2 : breeds[kind].health;
}

static int32_t pick_kind(world *w) {
    int32_t danger = roll(&w->spawns, 0, 6 + w->wave);
    return danger < 6 ? ENEMY_SLIME : danger < 10 ? ENEMY_WOLF : ENEMY_GOLEM;
}

void spawn_enemy(match *m) {
    world *w = &m->world;
    enemy *e = w->enemies;
    while (e < w->enemies + MAX_ENEMIES && e->health > 0) e++;
    if (e == w->enemies + MAX_ENEMIES) {
        telemetry_error_logged event = {
            .category = "spawner",
            .code = "no_free_slot",
        };
        telemetry_emit_error_logged(authority(m), &event);
        return;
    }
    e->kind = pick_kind(w);
    e->health = enemy_full_health(m, e->kind);
    e->at = m->level->gates[roll(&w->spawns, 0, m->level->gate_count - 1)];
    telemetry_enemy_spawned event = {
        .enemy = harm_names[e->kind],
        .wave = (uint64_t)w->wave,
        .x = metres(e->at.x),
        .y = metres(e->at.y),
    };
    telemetry_emit_enemy_spawned(authority(m), &event);
}

static player *find_prey(world *w, const enemy *e) {
    nearest n = nearest_begin(e->at, ANY_DISTANCE);
    for (int32_t seat = 0; seat < MAX_PLAYERS; seat++)
        if (w->players[seat].life == LIFE_UP) nearest_consider(&n, seat, w->players[seat].at);
    return n.index == NONE ? NULL : &w->players[n.index];
}

// Later waves hit harder but have no more health, so that times to kill compare across waves.
static void bite(match *m, enemy *e, player *prey) {
    e->attacked_at = m->world.tick;
    prey->knockback = vec_resize(vec_between(e->at, prey->at), KNOCKBACK);
    hurt(m, prey, breeds[e->kind].damage * (4 + m->world.wave) / 5, e->kind);
    if (breeds[e->kind].inflicts != NONE)
        apply_status(m, prey, breeds[e->kind].inflicts, harm_names[e->kind]);
}

static void keep_apart(match *m, enemy *e) {
    for (const enemy *other = m->world.enemies; other < e; other++) {
        if (other->health <= 0 || !within(e->at, other->at, ELBOW_ROOM)) continue;
        e->at = level_slide(m->level, e->at, vec_resize(vec_between(other->at, e->at), 20));
    }
}

void update_enemies(match *m) {
    world *w = &m->world;
    for (enemy *e = w->enemies; e < w->enemies + MAX_ENEMIES; e++) {
        player *prey = e->health > 0 ? find_prey(w, e) : NULL;
        if (!prey) continue;
        if (!within(e->at, prey->at, BITE_REACH)) {
            vec heading = level_heading(m->level, e->at, prey->at);
            e->at = level_slide(m->level, e->at, vec_resize(heading, breeds[e->kind].speed));
        } else if (prey->air_ticks == 0 && w->tick - e->attacked_at >= BITE_TICKS) {
            bite(m, e, prey);
        }
        keep_apart(m, e);
    }
}
