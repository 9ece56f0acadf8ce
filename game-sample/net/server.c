#include "game.h"

#include <telemetry/telemetry.h>

#include <string.h>

enum { LOCKSTEP_PATIENCE_MS = 200 };

static void greet(game *g, size_t peer) {
    welcome w = {.is_experiment = g->setup.variant >= 0};
    int32_t seat = host_admit(g, false, w.player_id);
    if (seat == NONE) {
        game_report_error(g, "network", "party_full", "turned a player away: the party is full");
        transport_dismiss(g->transport, peer);
        return;
    }
    w.seat = (uint8_t)seat;
    telemetry_session_id(g->telemetry, w.session_id);
    snapshot_take(&w.snapshot, &g->match);
    transport_send(g->transport, peer, &w, sizeof w);
    g->peer.server.remotes[peer] = (remote){.is_seated = true, .seat = seat};
}

static void see_off(game *g, remote *r, uint8_t how) {
    // This also calls off a join that has not happened yet.
    g->peer.host.next.seats[r->seat] = (seat_order){.change = how};
    r->is_seated = false;
}

static void take_intent(game *g, remote *r, telemetry_span bytes) {
    intent_message message;
    if (bytes.size != sizeof message) {
        game_report_error(g, "network", "bad_message",
                          "a client sent something other than an intent");
        return;
    }
    memcpy(&message, bytes.data, sizeof message);
    if (r->received - r->used == QUEUED_INTENTS) r->used++; // Too far behind: skip the oldest
    r->queue[r->received++ % QUEUED_INTENTS] = message.intent;
    r->cheats |= message.cheats;
    g->peer.host.next.cheats |= message.cheats;
    cheats_note(g, message.cheats);
}

/// A server that runs as fast as it can still lets each client keep up.
static uint32_t patience_ms(const game *g) {
    if (is_paced(g->options)) return 0;
    for (const remote *r = g->peer.server.remotes; r < g->peer.server.remotes + MAX_PEERS; r++)
        if (r->is_seated && r->used == r->received) return LOCKSTEP_PATIENCE_MS;
    return 0;
}

void server_receive(game *g) {
    delivery d;
    while (next_delivery(g->telemetry, g->transport, patience_ms(g), &d)) {
        remote *r = &g->peer.server.remotes[d.peer];
        if (d.what == PEER_ARRIVED) greet(g, d.peer);
        if (!r->is_seated) continue;
        if (d.what == PEER_SENT) take_intent(g, r, d.message);
        if (d.what == PEER_QUIT) see_off(g, r, SEAT_QUITS);
        if (d.what == PEER_LOST) see_off(g, r, SEAT_DISCONNECTS);
    }
}

void server_gather(game *g, orders *o) {
    for (remote *r = g->peer.server.remotes; r < g->peer.server.remotes + MAX_PEERS; r++) {
        if (!r->is_seated) continue;
        if (r->used != r->received) r->last = r->queue[r->used++ % QUEUED_INTENTS];
        o->seats[r->seat].intent = r->last;
    }
}

void server_announce(game *g, const orders *o) {
    tick_message tick = {.orders = *o};
    tick.world_hash = (uint32_t)hash_words(&g->match.world, sizeof g->match.world);
    for (size_t peer = 0; peer < MAX_PEERS; peer++) {
        remote *r = &g->peer.server.remotes[peer];
        if (!r->is_seated) continue;
        tick.intents_used = r->used;
        tick.others_cheats = (uint8_t)(o->cheats & ~r->cheats);
        r->cheats = 0;
        char bytes[MAX_MESSAGE_SIZE];
        transport_send(g->transport, peer, bytes, tick_pack(&tick, bytes));
    }
}
