#include "rules/systems.h"

enum { SWING_TICKS = 36, SPECIAL_TICKS = 10 * SECOND, FRIENDLY_REACH = 450, FRIENDLY_DAMAGE = 2 };
enum { MEND_HEALTH = 25, POTION_PERCENT = 12 };

void note_grief(match *m, const player *p, const player *victim,
                telemetry_grief_action_action what) {
    telemetry_grief_action event = {
        .player = id_of(m, p),
        .victim = id_of(m, victim),
        .action = what,
    };
    telemetry_emit_grief_action(authority(m), &event);
}

static void note_ability(match *m, const player *p, const char *ability, uint64_t targets) {
    telemetry_ability_used event = {
        .player = id_of(m, p),
        .ability = ability,
        .targets_hit = targets,
    };
    telemetry_emit_ability_used(authority(m), &event);
}

static void slay(match *m, player *p, enemy *e, const char *ability) {
    world *w = &m->world;
    telemetry_enemy_killed event = {
        .enemy = harm_names[e->kind],
        .player = id_of(m, p),
        .killer_class = class_names[p->class],
        .weapon = weapon_family(&p->weapon),
        .weapon_id = (uint64_t)p->weapon.id,
        .ability = ability,
        .time_to_kill_s = seconds_since(m, e->first_hit_at),
        .wave = (uint64_t)w->wave,
    };
    telemetry_emit_enemy_killed(authority(m), &event);
    p->kills++;
    if (roll(&w->loot, 1, 100) <= POTION_PERCENT)
        lay_down(w, new_thing(w, ITEM_POTION, 0, WHOLE), e->at, NONE);
    *e = (enemy){0};
}

void strike_enemy(match *m, player *p, enemy *e, int32_t damage, const char *ability) {
    if (!e->first_hit_at) e->first_hit_at = m->world.tick;
    e->hurt_at = m->world.tick;
    e->health -= damage;
    if (e->health <= 0) slay(m, p, e, ability);
}

static bool is_ready(const match *m, int32_t last_used, int32_t cooldown) {
    return last_used == 0 || m->world.tick - last_used >= cooldown;
}

static void graze_ally(match *m, player *p, vec blow) {
    for (player *ally = m->world.players; ally < m->world.players + MAX_PLAYERS; ally++) {
        if (ally == p || ally->life != LIFE_UP || !within(ally->at, blow, FRIENDLY_REACH)) continue;
        note_grief(m, p, ally, TELEMETRY_GRIEF_ACTION_ACTION_FRIENDLY_FIRE);
        hurt(m, ally, FRIENDLY_DAMAGE, HARM_ALLY);
    }
}

void swing(match *m, player *p) {
    world *w = &m->world;
    if (p->held.id || !is_ready(m, p->swung_at, SWING_TICKS)) return;
    p->swung_at = w->tick;
    vec blow = vec_add(p->at, vec_resize(p->facing, SWING_REACH / 2));
    int32_t target = nearest_enemy(w, blow, SWING_REACH * 2 / 3);
    if (target == NONE) {
        graze_ally(m, p, blow);
        return;
    }
    int32_t damage = p->weapon.damage * roll(&w->combat, 85, 115) / 100;
    strike_enemy(m, p, &w->enemies[target], damage, "swing");
    if (p->weapon.crafted && --p->weapon.hits_left <= 0) equip_club(m, p);
}

static void mend(match *m, player *p) {
    uint64_t healed = 0;
    for (player *ally = m->world.players; ally < m->world.players + MAX_PLAYERS; ally++) {
        if (ally->life != LIFE_UP || !within(ally->at, p->at, 2 * SPECIAL_REACH)) continue;
        heal(m, ally, MEND_HEALTH);
        healed++;
    }
    note_ability(m, p, "mend", healed);
}

static void sweep(match *m, player *p, const char *ability, int32_t damage) {
    uint64_t hit = 0;
    for (enemy *e = m->world.enemies; e < m->world.enemies + MAX_ENEMIES; e++) {
        if (e->health <= 0 || !within(e->at, p->at, SPECIAL_REACH)) continue;
        if (p->class == CLASS_SMITH) e->attacked_at = m->world.tick + SECOND; // Stunned
        strike_enemy(m, p, e, damage, ability);
        hit++;
    }
    note_ability(m, p, ability, hit);
}

void use_special(match *m, player *p) {
    if (!is_ready(m, p->special_at, SPECIAL_TICKS)) return;
    p->special_at = m->world.tick;
    if (p->class == CLASS_KNIGHT) sweep(m, p, "whirlwind", p->weapon.damage);
    if (p->class == CLASS_SMITH) sweep(m, p, "quake", p->weapon.damage / 2);
    if (p->class == CLASS_HEALER) mend(m, p);
}
