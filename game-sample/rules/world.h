/// All that changes in a match, as plain whole numbers with no pointer and no padding, so that it
/// can be hashed, saved and sent as it is. Times are ticks; shares and qualities are thousandths.
#ifndef SAMPLE_RULES_WORLD_H
#define SAMPLE_RULES_WORLD_H

#include "rules/level.h"

#include <telemetry/random.h>

enum { SECOND = 60, WHOLE = 1000, NONE = -1 };
enum { MAX_PLAYERS = 16, MAX_ENEMIES = 32, MAX_ITEMS = 40 };
enum { FULL_HEALTH = 100, JUMP_TICKS = 30, REVIVE_TICKS = 2 * SECOND };
enum { USE_REACH = 1200, SWING_REACH = 1500, SPECIAL_REACH = 2500 };
enum { ANVIL_BEAT_TICKS = 40, ANVIL_STRIKES = 5 };

enum { CLASS_KNIGHT, CLASS_SMITH, CLASS_HEALER, CLASS_COUNT };
enum { LIFE_ABSENT, LIFE_UP, LIFE_DOWN, LIFE_DEAD, LIFE_COUNT };
enum { STATUS_BURNING, STATUS_POISONED, STATUS_SLOWED, STATUS_COUNT };
enum { SUBSTANCE_WOOD, SUBSTANCE_COPPER, SUBSTANCE_IRON, SUBSTANCE_SILVER, SUBSTANCE_COUNT };
enum { ITEM_RAW, ITEM_STOCK, ITEM_PIECE, ITEM_POTION, ITEM_KIND_COUNT };
enum { PLACE_NOWHERE, PLACE_GROUND, PLACE_AIR };
enum { PART_BLADE, PART_HILT, PART_COUNT };
enum { CHARM_NONE, CHARM_FLAME, CHARM_FROST, CHARM_COUNT };
enum { ENEMY_SLIME, ENEMY_WOLF, ENEMY_GOLEM, ENEMY_KIND_COUNT };

/// What hurts a player. The enemies come first, under their own numbers.
enum { HARM_BURNING = ENEMY_KIND_COUNT, HARM_POISONED, HARM_ALLY, HARM_COUNT };

/// Something to carry.
typedef struct thing {
    int32_t id; ///< 0 for nothing
    int32_t kind, substance, quality, charm;
} thing;

/// A thing that nobody holds.
typedef struct item {
    thing thing;
    int32_t place;
    vec at, velocity, thrown_from;
    int32_t owner; ///< The seat that let go of it, or NONE
    int32_t since;
} item;

typedef struct weapon {
    int32_t id, crafted, quality, damage, hits_left;
} weapon;

typedef struct status {
    int32_t since, until; ///< Active while `until` is not 0
} status;

typedef struct player {
    int32_t life, life_since, downed_by, revival;
    int32_t class, is_bot, joined;
    vec at, facing, velocity, knockback;
    int32_t air_ticks, health, hurt_at;
    int32_t buttons, pressed; ///< Those held, and those of them that are new this tick
    int32_t swung_at, special_at;
    status statuses[STATUS_COUNT];
    weapon weapon;
    thing held;
    int32_t held_since;
    thing bench[PART_COUNT];
    int32_t bench_since;
    int32_t known_substances; ///< A bit for each
    int32_t kills;
} player;

typedef struct enemy {
    int32_t kind, health; ///< The slot is free without health
    vec at;
    int32_t first_hit_at, hurt_at, attacked_at;
} enemy;

/// The piece that is being hammered, by its owner and whoever lends a hand.
typedef struct anvil {
    thing work;
    int32_t owner, since;
    int32_t strikes, held_strikes, faults, score;
    int32_t strikes_by[MAX_PLAYERS];
    int32_t struck_this_beat; ///< A bit for each seat
} anvil;

typedef struct world {
    telemetry_stream spawns, loot, combat; ///< Apart, so that a new draw from one moves no other
    int32_t tick, last_id, run_since;
    int32_t map, next_map;
    int32_t wave, wave_at, enemies_to_come;
    int32_t cheats_used, is_god_mode;
    anvil anvil;
    player players[MAX_PLAYERS];
    enemy enemies[MAX_ENEMIES];
    item items[MAX_ITEMS];
} world;

extern const char *const class_names[CLASS_COUNT];
extern const char *const status_names[STATUS_COUNT];
extern const char *const substance_names[SUBSTANCE_COUNT];
extern const char *const part_names[PART_COUNT];
extern const char *const prop_names[PROP_COUNT];
extern const char *const harm_names[HARM_COUNT];

const char *thing_name(const thing *t);
const char *weapon_family(const weapon *w);

/// Wood becomes a hilt, and metal a blade.
int32_t part_of(const thing *t);

int32_t count_players(const world *w);
int32_t count_enemies(const world *w);

/// Each gives the index of the nearest within `reach`, or NONE.
int32_t nearest_ally(const world *w, const player *p, int32_t life, int32_t reach);
int32_t nearest_enemy(const world *w, vec at, int32_t reach);
int32_t nearest_item(const world *w, vec at, int32_t reach);

/// How far the anvil is into its beat. The middle is the moment to strike.
int32_t anvil_phase(const world *w);

#endif
