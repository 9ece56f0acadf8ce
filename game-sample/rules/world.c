#include "rules/world.h"

const char *const class_names[CLASS_COUNT] = {"knight", "smith", "healer"};
const char *const status_names[STATUS_COUNT] = {"burning", "poisoned", "slowed"};
const char *const substance_names[SUBSTANCE_COUNT] = {"wood", "copper", "iron", "silver"};
const char *const part_names[PART_COUNT] = {"blade", "hilt"};
const char *const harm_names[HARM_COUNT] = {"slime",   "wolf",     "golem",
                                            "burning", "poisoned", "ally"};
const char *const prop_names[PROP_COUNT] = {"woodpile", "copper_vein", "iron_vein", "silver_vein",
                                            "furnace",  "anvil",       "altar",     "bench"};

int32_t part_of(const thing *t) {
    return t->substance == SUBSTANCE_WOOD ? PART_HILT : PART_BLADE;
}

const char *thing_name(const thing *t) {
    static const char *const names[ITEM_KIND_COUNT][PART_COUNT] = {
        {"ore", "log"}, {"ingot", "plank"}, {"blade", "hilt"}, {"potion", "potion"}};
    return names[t->kind][part_of(t)];
}

const char *weapon_family(const weapon *w) {
    return w->crafted ? "sword" : "club";
}

int32_t count_players(const world *w) {
    int32_t count = 0;
    for (int32_t i = 0; i < MAX_PLAYERS; i++) count += w->players[i].life != LIFE_ABSENT;
    return count;
}

int32_t count_enemies(const world *w) {
    int32_t count = 0;
    for (int32_t i = 0; i < MAX_ENEMIES; i++) count += w->enemies[i].health > 0;
    return count;
}

int32_t nearest_ally(const world *w, const player *p, int32_t life, int32_t reach) {
    nearest n = nearest_begin(p->at, reach);
    for (int32_t i = 0; i < MAX_PLAYERS; i++) {
        const player *other = &w->players[i];
        if (other != p && other->life == life) nearest_consider(&n, i, other->at);
    }
    return n.index;
}

int32_t nearest_enemy(const world *w, vec at, int32_t reach) {
    nearest n = nearest_begin(at, reach);
    for (int32_t i = 0; i < MAX_ENEMIES; i++)
        if (w->enemies[i].health > 0) nearest_consider(&n, i, w->enemies[i].at);
    return n.index;
}

int32_t nearest_item(const world *w, vec at, int32_t reach) {
    nearest n = nearest_begin(at, reach);
    for (int32_t i = 0; i < MAX_ITEMS; i++)
        if (w->items[i].place == PLACE_GROUND) nearest_consider(&n, i, w->items[i].at);
    return n.index;
}

int32_t anvil_phase(const world *w) {
    return (w->tick - w->anvil.since) % ANVIL_BEAT_TICKS;
}
