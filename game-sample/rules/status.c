#include "rules/systems.h"

static const struct {
    int32_t ticks, damage_per_s, harm;
} effects[STATUS_COUNT] = {
    [STATUS_BURNING] = {3 * SECOND, 4, HARM_BURNING},
    [STATUS_POISONED] = {5 * SECOND, 2, HARM_POISONED},
    [STATUS_SLOWED] = {2 * SECOND, 0, NONE},
};

static telemetry_status_blocked_reason find_defence(world *w, const player *p, int32_t kind) {
    if (p->statuses[kind].until) return TELEMETRY_STATUS_BLOCKED_REASON_ALREADY_ACTIVE;
    if (p->class == CLASS_SMITH && kind == STATUS_BURNING)
        return TELEMETRY_STATUS_BLOCKED_REASON_IMMUNE;
    if (p->class == CLASS_KNIGHT && roll(&w->combat, 0, 1))
        return TELEMETRY_STATUS_BLOCKED_REASON_RESISTED;
    return TELEMETRY_STATUS_BLOCKED_REASON_UNSET;
}

void apply_status(match *m, player *p, int32_t kind, const char *source) {
    if (p->life != LIFE_UP) return;
    telemetry_status_blocked_reason defence = find_defence(&m->world, p, kind);
    if (defence != TELEMETRY_STATUS_BLOCKED_REASON_UNSET) {
        telemetry_status_blocked event = {
            .player = id_of(m, p),
            .status = status_names[kind],
            .reason = defence,
        };
        telemetry_emit_status_blocked(authority(m), &event);
        return;
    }
    p->statuses[kind] = (status){m->world.tick, m->world.tick + effects[kind].ticks};
    telemetry_status_applied event = {
        .player = id_of(m, p),
        .status = status_names[kind],
        .source = source,
        .duration_s = (float)seconds(effects[kind].ticks),
    };
    telemetry_emit_status_applied(authority(m), &event);
}

static void remove_status(match *m, player *p, int32_t kind, telemetry_status_removed_reason why) {
    telemetry_status_removed event = {
        .player = id_of(m, p),
        .status = status_names[kind],
        .reason = why,
        .active_s = (float)seconds_since(m, p->statuses[kind].since),
    };
    telemetry_emit_status_removed(authority(m), &event);
    p->statuses[kind] = (status){0};
}

void clear_statuses(match *m, player *p, telemetry_status_removed_reason why) {
    for (int32_t kind = 0; kind < STATUS_COUNT; kind++)
        if (p->statuses[kind].until) remove_status(m, p, kind, why);
}

void update_statuses(match *m, player *p) {
    int32_t now = m->world.tick;
    for (int32_t kind = 0; kind < STATUS_COUNT; kind++) {
        const status *s = &p->statuses[kind];
        if (!s->until) continue;
        if (now >= s->until) {
            remove_status(m, p, kind, TELEMETRY_STATUS_REMOVED_REASON_EXPIRED);
        } else if (effects[kind].damage_per_s && (now - s->since) % SECOND == SECOND / 2) {
            hurt(m, p, effects[kind].damage_per_s, effects[kind].harm);
        }
    }
}
