// A run is waves of enemies with time to craft between them. It ends when the whole party is dead.
#include "rules/systems.h"

#include <string.h>

enum { FIRST_REST_TICKS = 3 * SECOND, REST_TICKS = 25 * SECOND, SPAWN_TICKS = 40 };
enum { WAVES_PER_MAP = 3 };

void begin_run(world *w) {
    memset(w->enemies, 0, sizeof w->enemies);
    w->run_since = w->tick;
    w->wave = w->enemies_to_come = 0;
    w->wave_at = w->tick + FIRST_REST_TICKS;
}

static void raise_the_dead(match *m) {
    for (player *p = m->world.players; p < m->world.players + MAX_PLAYERS; p++)
        if (p->life == LIFE_DEAD) respawn(m, p);
}

static bool is_wiped(const world *w) {
    int32_t dead = 0;
    for (int32_t seat = 0; seat < MAX_PLAYERS; seat++) dead += w->players[seat].life == LIFE_DEAD;
    return dead == count_players(w);
}

static void wipe(match *m) {
    world *w = &m->world;
    telemetry_party_wiped event = {
        .wave = (uint64_t)w->wave,
        .enemies_alive = (uint64_t)count_enemies(w),
        .survived_s = seconds_since(m, w->run_since),
    };
    telemetry_emit_party_wiped(authority(m), &event);
    begin_run(w);
    raise_the_dead(m);
}

static void start_wave(world *w) {
    w->wave++;
    w->wave_at = 0;
    w->enemies_to_come = (w->wave + 1) * (count_players(w) + 1) / 2;
}

static void end_wave(match *m) {
    world *w = &m->world;
    w->wave_at = w->tick + REST_TICKS;
    if (w->wave % WAVES_PER_MAP == 0) w->next_map = (w->map + 1) % MAP_COUNT;
    raise_the_dead(m);
    for (player *p = w->players; p < w->players + MAX_PLAYERS; p++)
        if (p->life == LIFE_UP) heal(m, p, FULL_HEALTH / 2);
}

void update_waves(match *m) {
    world *w = &m->world;
    if (count_players(w) == 0) {
        begin_run(w);
    } else if (is_wiped(w)) {
        wipe(m);
    } else if (w->wave_at) {
        if (w->tick >= w->wave_at) start_wave(w);
    } else if (w->enemies_to_come > 0) {
        if (w->tick % SPAWN_TICKS != 0) return;
        w->enemies_to_come--;
        spawn_enemy(m);
    } else if (count_enemies(w) == 0) {
        end_wave(m);
    }
}
