/// The game itself: a world, and a tick that moves it by what the players mean to do. It knows
/// nothing of keys, packets or clocks, so the same orders give the same world on every peer.
#ifndef SAMPLE_RULES_RULES_H
#define SAMPLE_RULES_RULES_H

#include "rules/world.h"

#include <telemetry/field.h>

enum {
    BUTTON_ATTACK = 1 << 0,
    BUTTON_SPECIAL = 1 << 1,
    BUTTON_JUMP = 1 << 2,
    BUTTON_USE = 1 << 3,
    BUTTON_DROP = 1 << 4,
    BUTTON_THROW = 1 << 5,
};

/// Only the direction of `move` and `aim` counts. With no aim, a player faces the way they move.
typedef struct intent {
    int8_t move_x, move_y, aim_x, aim_y;
    uint8_t buttons;
} intent;

enum { SEAT_STAYS, SEAT_JOINS, SEAT_JOINS_AS_BOT, SEAT_QUITS, SEAT_DISCONNECTS, SEAT_CHANGE_COUNT };

typedef struct seat_order {
    intent intent;
    uint8_t change;
    telemetry_id newcomer;
} seat_order;

/// Bits. A cheat acts on the whole party.
enum { CHEAT_GOD = 1 << 0, CHEAT_GIVE = 1 << 1, CHEAT_TEST = 1 << 2, CHEAT_COUNT = 3 };

/// All that a tick takes from outside the rules.
typedef struct orders {
    seat_order seats[MAX_PLAYERS];
    uint8_t cheats;
    uint8_t map; ///< The party travels when this is not the map that it is on
} orders;

/// `tough_slimes` changes one rule: slimes have half as much health again.
enum { VARIANT_CONTROL, VARIANT_TOUGH_SLIMES, VARIANT_COUNT };
extern const char *const variant_names[VARIANT_COUNT];

typedef struct match {
    world world;
    const level *level; ///< Of the map in the orders
    int32_t variant;
    telemetry_id ids[MAX_PLAYERS]; ///< Minted anew in each run, so not a part of the world

    telemetry *telemetry;
    bool is_authority; ///< A server or a game of its own, and not a client
    int32_t own_seat;  ///< NONE on a server
} match;

/// Needs `level`, which is that of `map`.
void match_begin(match *m, uint64_t seed, int32_t map);

void match_tick(match *m, const orders *o);

/// Sees the remaining players out.
void match_end(match *m);

intent intent_of(vec move, vec aim, int32_t buttons);

/// Where a step from `from` would take the player, for a client to predict its own movement.
vec walk(const level *l, const player *p, vec from, intent wish);

/// The health with which an enemy of this kind arrives.
int32_t enemy_full_health(const match *m, int32_t kind);

#endif
