// The anvil's small game: strike in the middle of each beat, or hold the button for a safe, dull
// result.
#include "rules/systems.h"

#include <stdlib.h>

enum { HELD_SCORE = 400, FAULT_SCORE = 300 };

static void strike(anvil *a, int32_t seat, int32_t score) {
    a->struck_this_beat |= 1 << seat;
    a->strikes++;
    a->strikes_by[seat]++;
    a->score += score;
    a->faults += score < FAULT_SCORE;
}

static bool may_strike(const anvil *a, int32_t seat) {
    return a->strikes < ANVIL_STRIKES && !(a->struck_this_beat & 1 << seat);
}

void use_anvil(match *m, player *p) {
    anvil *a = &m->world.anvil;
    int32_t seat = seat_of(m, p);
    if (!a->work.id) {
        *a = (anvil){.work = let_go(p), .owner = seat, .since = m->world.tick};
        note_use(m, p, PROP_ANVIL, "forge");
    } else if (p->held.id) {
        refuse(m, p, prop_names[PROP_ANVIL], TELEMETRY_INTERACTION_REFUSED_REASON_BUSY);
    } else if (may_strike(a, seat)) {
        int32_t miss = abs(anvil_phase(&m->world) - ANVIL_BEAT_TICKS / 2);
        strike(a, seat, clamp(WHOLE - miss * 70, 0, WHOLE));
    }
}

static void note_activity(match *m) {
    const anvil *a = &m->world.anvil;
    telemetry_id operators[MAX_PLAYERS];
    float shares[MAX_PLAYERS];
    size_t count = 0;
    for (int32_t seat = 0; seat < MAX_PLAYERS; seat++) {
        if (!a->strikes_by[seat]) continue;
        operators[count] = m->ids[seat];
        shares[count++] = share(a->strikes_by[seat] * WHOLE / ANVIL_STRIKES);
    }
    telemetry_activity_completed event = {
        .activity = "anvil",
        .operators = count,
        .quality = share(a->score / ANVIL_STRIKES),
        .auto_play = a->held_strikes * 2 > ANVIL_STRIKES,
        .faults = (uint64_t)a->faults,
        .contribution_by_player = {operators, shares, count},
    };
    telemetry_emit_activity_completed(authority(m), &event);
}

static thing finish_piece(match *m, const player *owner) {
    const anvil *a = &m->world.anvil;
    thing piece = a->work;
    piece.kind = ITEM_PIECE;
    piece.quality = (piece.quality + 3 * a->score / ANVIL_STRIKES) / 4;
    note_activity(m);
    telemetry_piece_shaped event = {
        .player = id_of(m, owner),
        .piece_id = (uint64_t)piece.id,
        .part = part_names[part_of(&piece)],
        .substance = substance_names[piece.substance],
        .quality = share(piece.quality),
    };
    telemetry_emit_piece_shaped(authority(m), &event);
    return piece;
}

void update_anvil(match *m) {
    world *w = &m->world;
    anvil *a = &w->anvil;
    if (!a->work.id) return;
    player *owner = &w->players[a->owner];
    vec at = m->level->props[PROP_ANVIL];

    if (owner->life != LIFE_UP || owner->held.id || !within(owner->at, at, 2 * USE_REACH)) {
        lay_down(w, a->work, at, a->owner);
        *a = (anvil){0};
    } else if (a->strikes == ANVIL_STRIKES) {
        hold(m, owner, finish_piece(m, owner));
        *a = (anvil){0};
    } else if (anvil_phase(w) == ANVIL_BEAT_TICKS - 1) {
        if ((owner->buttons & BUTTON_USE) && may_strike(a, a->owner)) {
            strike(a, a->owner, HELD_SCORE);
            a->held_strikes++;
        }
        a->struck_this_beat = 0;
    }
}
