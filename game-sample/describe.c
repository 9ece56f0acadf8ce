// The game's accounts of itself: its state for a journal to save, its sections for the overlay and
// the journal's samples, and its trace.
#include "game.h"

#include "rules/snapshot.h"

#include <string.h>

typedef struct saved_game {
    snapshot match;
    uint64_t peer_checksum;
    int64_t own_seat;
    peer_state peer;
} saved_game;

static size_t save_game(void *user, void *bytes, size_t capacity) {
    const game *g = user;
    saved_game saved = {.own_seat = g->match.own_seat};
    if (capacity < sizeof saved) return sizeof saved;
    snapshot_take(&saved.match, &g->match);
    memcpy(&saved.peer, &g->peer, sizeof saved.peer);
    saved.peer_checksum = hash_words(&saved.peer, sizeof saved.peer);
    memcpy(bytes, &saved, sizeof saved);
    return sizeof saved;
}

static bool restore_game(void *user, const void *bytes, size_t size) {
    game *g = user;
    saved_game saved;
    if (size != sizeof saved) return false;
    memcpy(&saved, bytes, sizeof saved);
    if (saved.peer_checksum != hash_words(&saved.peer, sizeof saved.peer)) return false;
    if (saved.own_seat < NONE || saved.own_seat >= MAX_PLAYERS) return false;
    if (!snapshot_apply(&saved.match, &g->match)) return false;
    g->match.own_seat = (int32_t)saved.own_seat;
    g->match.level = maps_enter(&g->maps, g->match.world.map);
    g->peer = saved.peer;
    if (g->peer.client.is_welcome) client_adopt_session(g);
    cheats_note(g, g->match.world.cheats_used);
    return true;
}

static void describe_frame(void *user, telemetry_section *section) {
    const game *g = user;
    telemetry_add_row(section, telemetry_uint("frame", g->clock.frame));
    telemetry_add_row(section, telemetry_float("frame ms", g->perf.last_ms));
    telemetry_add_row(section,
                      telemetry_uint("events", telemetry_get_counts(g->telemetry).emitted));
}

static void describe_world(void *user, telemetry_section *section) {
    const world *w = &((const game *)user)->match.world;
    telemetry_add_row(section, telemetry_string("map", map_names[w->map]));
    telemetry_add_row(section, telemetry_int("tick", w->tick));
    telemetry_add_row(section, telemetry_int("wave", w->wave));
    telemetry_add_row(section, telemetry_int("players", count_players(w)));
    telemetry_add_row(section, telemetry_int("enemies", count_enemies(w)));
}

static void describe_player(void *user, telemetry_section *section) {
    const match *m = &((const game *)user)->match;
    if (m->own_seat == NONE) return;
    const player *p = &m->world.players[m->own_seat];
    telemetry_add_row(section, telemetry_string("class", class_names[p->class]));
    telemetry_add_row(section, telemetry_int("health", p->health));
    telemetry_add_row(section, telemetry_int("x mm", p->at.x));
    telemetry_add_row(section, telemetry_int("y mm", p->at.y));
    telemetry_add_row(section, telemetry_string("weapon", weapon_family(&p->weapon)));
}

void game_describe(game *g, bool registered) {
    telemetry *t = g->telemetry;
    telemetry_saver saver = {sizeof saver, save_game, restore_game, g};
    telemetry_register_state(t, "game", registered ? &saver : NULL);
    telemetry_register_section(t, "Frame", registered ? describe_frame : NULL, g);
    telemetry_register_section(t, "World", registered ? describe_world : NULL, g);
    telemetry_register_section(t, "Player", registered ? describe_player : NULL, g);
}

void game_trace(const game *g) {
    if (!g->trace) return;
    const world *w = &g->match.world;
    telemetry_field x[MAX_PLAYERS], y[MAX_PLAYERS], health[MAX_PLAYERS];
    size_t count = 0;
    int64_t kills = 0, enemy_health = 0;
    for (const player *p = w->players; p < w->players + MAX_PLAYERS; p++) {
        if (p->life == LIFE_ABSENT) continue;
        x[count] = telemetry_int(NULL, p->at.x);
        y[count] = telemetry_int(NULL, p->at.y);
        health[count++] = telemetry_int(NULL, p->health);
        kills += p->kills;
    }
    for (int32_t i = 0; i < MAX_ENEMIES; i++) enemy_health += w->enemies[i].health;

    telemetry_field state[] = {
        telemetry_int("frame", w->tick),
        telemetry_int("wave", w->wave),
        telemetry_array("x", x, count),
        telemetry_array("y", y, count),
        telemetry_array("health", health, count),
        telemetry_int("kills", kills),
        telemetry_int("enemies", count_enemies(w)),
        telemetry_int("enemy_health", enemy_health),
    };
    telemetry_trace_write(g->trace, state, sizeof state / sizeof *state);
}
