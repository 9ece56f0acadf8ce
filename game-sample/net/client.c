#include "game.h"

#include "telemetry_events.h"

#include <string.h>

enum { WELCOME_PATIENCE_MS = 60000, TICK_PATIENCE_MS = 200 };
enum { VISIBLE_CORRECTION = 100, CORRECTION_WINDOW_TICKS = 30 * SECOND };

void client_adopt_session(game *g) {
    const client *c = &g->peer.client;
    if (c->is_experiment) note_variant(g->telemetry, g->match.variant);
    telemetry_set_player_id(g->telemetry, c->player_id);
    telemetry_begin_session(g->telemetry, c->session_id);
}

static void cut_off(game *g, const char *code, const char *message) {
    game_report_error(g, "network", code, message);
    g->peer.client.is_cut_off = true;
    g->has_failed = !is_replaying(g);
    game_ask_to_quit(g);
}

static void take_welcome(game *g, telemetry_span bytes) {
    client *c = &g->peer.client;
    welcome w = {0};
    if (bytes.size == sizeof w) memcpy(&w, bytes.data, sizeof w);
    if (w.seat >= MAX_PLAYERS || !snapshot_apply(&w.snapshot, &g->match)) {
        cut_off(g, "other_version", "the server runs another version of the game");
        return;
    }
    g->match.own_seat = w.seat;
    g->match.level = maps_enter(&g->maps, g->match.world.map);
    c->is_welcome = true;
    c->is_experiment = w.is_experiment;
    c->window_since = g->match.world.tick;
    memcpy(c->session_id, w.session_id, sizeof c->session_id - 1);
    memcpy(c->player_id, w.player_id, sizeof c->player_id - 1);
    client_adopt_session(g);
    cheats_note(g, g->match.world.cheats_used);
}

void client_send(game *g, intent wish) {
    client *c = &g->peer.client;
    if (!c->is_welcome || c->sent - c->used >= UNANSWERED_INTENTS) return;
    intent_message message = {wish, cheats_take(g)};
    transport_send(g->transport, 0, &message, sizeof message);
    c->unanswered[c->sent++ % UNANSWERED_INTENTS] = wish;
    c->predicted =
        walk(g->match.level, &g->match.world.players[g->match.own_seat], c->predicted, wish);
}

static void count_correction(game *g, int32_t size) {
    client *c = &g->peer.client;
    if (size >= VISIBLE_CORRECTION) {
        c->corrections++;
        if (size > c->worst_correction) c->worst_correction = size;
    }
    if (g->match.world.tick - c->window_since < CORRECTION_WINDOW_TICKS) return;
    telemetry_net_correction event = {
        .count = (uint64_t)c->corrections,
        .window_s = (float)CORRECTION_WINDOW_TICKS / SECOND,
        .worst_distance_m = (float)c->worst_correction / METRE,
    };
    telemetry_emit_net_correction(g->telemetry, &event);
    c->window_since = g->match.world.tick;
    c->corrections = c->worst_correction = 0;
}

static void predict_again(game *g, bool has_travelled) {
    client *c = &g->peer.client;
    const player *self = &g->match.world.players[g->match.own_seat];
    vec at = self->at;
    for (uint32_t i = c->used; i != c->sent; i++)
        at = walk(g->match.level, self, at, c->unanswered[i % UNANSWERED_INTENTS]);
    bool was_placed = has_travelled || self->life_since == g->match.world.tick;
    count_correction(g, was_placed ? 0 : distance(c->predicted, at));
    c->predicted = at;
}

static void take_tick(game *g, telemetry_span bytes) {
    client *c = &g->peer.client;
    const world *w = &g->match.world;
    tick_message tick;
    if (!tick_unpack(&tick, bytes) || c->sent - tick.intents_used > UNANSWERED_INTENTS) {
        cut_off(g, "bad_message", "the server sent something other than a tick");
        return;
    }
    bool has_travelled = tick.orders.map != w->map;
    cheats_note(g, tick.others_cheats);
    game_apply(g, &tick.orders);
    c->used = tick.intents_used;
    predict_again(g, has_travelled);
    if ((uint32_t)hash_words(w, sizeof *w) != tick.world_hash)
        cut_off(g, "out_of_step", "this world is no longer the same as the server's");
}

static void take_delivery(game *g, const delivery *d) {
    bool is_welcome = g->peer.client.is_welcome;
    if (d->what == PEER_SENT && is_welcome) take_tick(g, d->message);
    if (d->what == PEER_SENT && !is_welcome) take_welcome(g, d->message);
    if (d->what == PEER_QUIT && is_welcome) game_ask_to_quit(g);
    if (d->what == PEER_QUIT && !is_welcome) cut_off(g, "refused", "the server has no room");
    if (d->what == PEER_LOST) cut_off(g, "no_answer", "the server does not answer");
}

/// A headless client has no picture to keep moving, so it spends none of its frames on waiting.
static uint32_t patience_ms(const game *g, int32_t tick_before) {
    const client *c = &g->peer.client;
    if (g->window || g->is_closing) return 0;
    if (!c->is_welcome) return WELCOME_PATIENCE_MS;
    bool awaits_tick = c->sent != c->used && g->match.world.tick == tick_before;
    return awaits_tick && !is_paced(g->options) ? TICK_PATIENCE_MS : 0;
}

void client_receive(game *g) {
    int32_t tick_before = g->match.world.tick;
    delivery d;
    while (!g->peer.client.is_cut_off &&
           next_delivery(g->telemetry, g->transport, patience_ms(g, tick_before), &d))
        take_delivery(g, &d);
}
