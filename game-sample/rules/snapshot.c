#include "rules/snapshot.h"

#include <telemetry/telemetry.h>

#include <string.h>

_Static_assert(offsetof(world, items) + sizeof(item[MAX_ITEMS]) == sizeof(world),
               "padding would make equal worlds hash differently");

uint64_t hash_words(const void *bytes, size_t size) {
    uint64_t hash = size;
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word;
        memcpy(&word, (const char *)bytes + at, sizeof word);
        hash = ((hash << 29 | hash >> 35) ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return hash ^ hash >> 32;
}

static uint64_t checksum_of(const snapshot *s) {
    return hash_words((const char *)s + sizeof s->checksum, sizeof *s - sizeof s->checksum);
}

void snapshot_take(snapshot *s, const match *m) {
    s->version = RULES_VERSION;
    s->variant = m->variant;
    memcpy(s->ids, m->ids, sizeof s->ids);
    s->world = m->world;
    s->checksum = checksum_of(s);
}

// A snapshot may come from another machine, so each number that indexes a table is checked.

static bool is_index(int32_t value, int32_t count) {
    return value >= 0 && value < count;
}

static bool is_sound_thing(const thing *t) {
    return is_index(t->kind, ITEM_KIND_COUNT) && is_index(t->substance, SUBSTANCE_COUNT) &&
           is_index(t->charm, CHARM_COUNT);
}

static bool is_sound_player(const player *p) {
    return is_index(p->life, LIFE_COUNT) && is_index(p->class, CLASS_COUNT) &&
           is_index(p->downed_by, HARM_COUNT) && is_sound_thing(&p->held) &&
           is_sound_thing(&p->bench[PART_BLADE]) && is_sound_thing(&p->bench[PART_HILT]);
}

static bool is_sound_item(const item *i) {
    bool needs_no_owner = i->owner == NONE && i->place != PLACE_AIR;
    return is_sound_thing(&i->thing) && (needs_no_owner || is_index(i->owner, MAX_PLAYERS));
}

static bool is_sound_world(const world *w) {
    bool sound = is_index(w->map, MAP_COUNT) && is_index(w->next_map, MAP_COUNT) &&
                 is_index(w->anvil.owner, MAX_PLAYERS) && is_sound_thing(&w->anvil.work);
    for (int i = 0; i < MAX_PLAYERS; i++) sound = sound && is_sound_player(&w->players[i]);
    for (int i = 0; i < MAX_ITEMS; i++) sound = sound && is_sound_item(&w->items[i]);
    for (int i = 0; i < MAX_ENEMIES; i++)
        sound = sound && is_index(w->enemies[i].kind, ENEMY_KIND_COUNT);
    return sound;
}

bool snapshot_apply(const snapshot *s, match *m) {
    if (s->version != RULES_VERSION || s->checksum != checksum_of(s)) return false;
    if (!is_index(s->variant, VARIANT_COUNT) || !is_sound_world(&s->world)) return false;
    m->variant = s->variant;
    memcpy(m->ids, s->ids, sizeof m->ids);
    m->world = s->world;
    telemetry_set_map(m->telemetry, map_names[m->world.map]);
    telemetry_set_party_size(m->telemetry, (uint32_t)count_players(&m->world));
    telemetry_set_game_time(m->telemetry, (double)m->world.tick / SECOND);
    return true;
}
