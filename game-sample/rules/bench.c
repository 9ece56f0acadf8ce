// Where a blade and a hilt become a sword. Each player has a place of their own on the bench.
#include "rules/systems.h"

#include <stdio.h>

enum { CLUB_DAMAGE = 8, SWORD_DAMAGE = 8, DAMAGE_FOR_QUALITY = 28, SWORD_HITS = 45 };
enum { LOWEST_QUALITY = 250 };

static const int32_t substance_worth[SUBSTANCE_COUNT] = {100, 300, 700, WHOLE};

static void equip(match *m, player *p, weapon w) {
    p->weapon = w;
    telemetry_weapon_equipped event = {
        .player = id_of(m, p),
        .weapon_id = (uint64_t)w.id,
        .family = weapon_family(&w),
        .crafted = w.crafted,
        .damage = (float)w.damage,
        .quality = share(w.quality),
    };
    telemetry_emit_weapon_equipped(authority(m), &event);
}

void equip_club(match *m, player *p) {
    equip(m, p, (weapon){.id = ++m->world.last_id, .damage = CLUB_DAMAGE});
}

void equip_sword(match *m, player *p, int32_t id, int32_t quality) {
    equip(m, p,
          (weapon){
              .id = id,
              .crafted = true,
              .quality = quality,
              .damage = SWORD_DAMAGE + DAMAGE_FOR_QUALITY * quality / WHOLE,
              .hits_left = SWORD_HITS,
          });
}

static void reject(match *m, const player *p, telemetry_assembly_rejected_reason why,
                   int32_t part) {
    telemetry_assembly_rejected event = {
        .player = id_of(m, p),
        .family = "sword",
        .reason = why,
        .part = part_names[part],
    };
    telemetry_emit_assembly_rejected(authority(m), &event);
}

static void put_piece(match *m, player *p) {
    int32_t part = part_of(&p->held);
    if (p->bench[part].id) {
        reject(m, p, TELEMETRY_ASSEMBLY_REJECTED_REASON_DUPLICATE_PART, part);
    } else if (p->held.quality < LOWEST_QUALITY) {
        reject(m, p, TELEMETRY_ASSEMBLY_REJECTED_REASON_LOW_QUALITY, part);
        let_go(p); // It breaks
    } else {
        if (!p->bench[PART_BLADE].id && !p->bench[PART_HILT].id) p->bench_since = m->world.tick;
        p->bench[part] = let_go(p);
        note_use(m, p, PROP_BENCH, "place");
    }
}

static int32_t synergy_of(const thing *blade, const thing *hilt) {
    if (blade->charm == CHARM_NONE || hilt->charm == CHARM_NONE) return WHOLE / 2;
    return blade->charm == hilt->charm ? WHOLE : 0;
}

static void assemble(match *m, player *p) {
    static const char *const grades[] = {"crude", "plain", "fine", "master"};
    const thing *blade = &p->bench[PART_BLADE], *hilt = &p->bench[PART_HILT];
    int32_t id = ++m->world.last_id;
    int32_t synergy = synergy_of(blade, hilt);
    int32_t worth = substance_worth[blade->substance];
    int32_t quality = (6 * blade->quality + 2 * hilt->quality + worth + synergy) / 10;

    char name[32];
    snprintf(name, sizeof name, "%s_%s_sword", grades[clamp((quality - 250) / 175, 0, 3)],
             substance_names[blade->substance]);
    uint64_t pieces[] = {(uint64_t)blade->id, (uint64_t)hilt->id};
    note_use(m, p, PROP_BENCH, "assemble");
    telemetry_item_assembled event = {
        .player = id_of(m, p),
        .weapon_id = (uint64_t)id,
        .family = "sword",
        .piece_ids = {pieces, PART_COUNT},
        .name = name,
        .quality = share(quality),
        .synergy = share(synergy),
        .substance_value = share(worth + substance_worth[hilt->substance]),
        .time_at_bench_s = seconds_since(m, p->bench_since),
    };
    telemetry_emit_item_assembled(authority(m), &event);
    p->bench[PART_BLADE] = p->bench[PART_HILT] = (thing){0};
    equip_sword(m, p, id, quality);
}

void use_bench(match *m, player *p) {
    int32_t missing = !p->bench[PART_BLADE].id  ? PART_BLADE
                      : !p->bench[PART_HILT].id ? PART_HILT
                                                : NONE;
    if (p->held.id) {
        put_piece(m, p);
    } else if (missing != NONE) {
        reject(m, p, TELEMETRY_ASSEMBLY_REJECTED_REASON_MISSING_PART, missing);
    } else {
        assemble(m, p);
    }
}
