#include "rules/systems.h"

#include <string.h>

const char *const variant_names[VARIANT_COUNT] = {"control", "tough_slimes"};

static void join(match *m, player *p, const seat_order *order) {
    world *w = &m->world;
    *p = (player){.is_bot = order->change == SEAT_JOINS_AS_BOT, .joined = w->tick};
    p->class = roll(&w->spawns, 0, CLASS_COUNT - 1);
    m->ids[seat_of(m, p)] = order->newcomer;
    respawn(m, p);
    telemetry_set_party_size(m->telemetry, (uint32_t)count_players(w));
    telemetry_player_joined event = {
        .player = id_of(m, p),
        .class_ = class_names[p->class],
        .bot = p->is_bot,
    };
    telemetry_emit_player_joined(authority(m), &event);
    equip_club(m, p);
}

static void leave(match *m, player *p, telemetry_player_left_reason reason) {
    telemetry_player_left event = {
        .player = id_of(m, p),
        .reason = reason,
        .time_in_session_s = seconds_since(m, p->joined),
    };
    telemetry_emit_player_left(authority(m), &event);
    *p = (player){.life = LIFE_ABSENT};
    telemetry_set_party_size(m->telemetry, (uint32_t)count_players(&m->world));
}

static void change_seat(match *m, player *p, const seat_order *order) {
    if (p->life == LIFE_ABSENT) {
        if (order->change == SEAT_JOINS || order->change == SEAT_JOINS_AS_BOT) join(m, p, order);
    } else if (order->change == SEAT_QUITS) {
        leave(m, p, TELEMETRY_PLAYER_LEFT_REASON_QUIT);
    } else if (order->change == SEAT_DISCONNECTS) {
        leave(m, p, TELEMETRY_PLAYER_LEFT_REASON_DISCONNECTED);
    }
}

static void travel(match *m, int32_t map) {
    world *w = &m->world;
    w->map = w->next_map = map;
    w->anvil = (anvil){0};
    memset(w->enemies, 0, sizeof w->enemies);
    memset(w->items, 0, sizeof w->items);
    for (player *p = w->players; p < w->players + MAX_PLAYERS; p++)
        if (p->life != LIFE_ABSENT) place_at_start(m, p);
    telemetry_set_map(m->telemetry, map_names[map]);
}

static void apply_cheats(match *m, int32_t cheats) {
    world *w = &m->world;
    w->cheats_used |= cheats;
    if (cheats & CHEAT_GOD) w->is_god_mode = !w->is_god_mode;
    if (!(cheats & CHEAT_GIVE)) return;
    for (player *p = w->players; p < w->players + MAX_PLAYERS; p++)
        if (p->life != LIFE_ABSENT) equip_sword(m, p, ++w->last_id, WHOLE);
}

static void act(match *m, player *p, intent wish) {
    p->pressed = wish.buttons & ~p->buttons;
    p->buttons = wish.buttons;
    if (p->life == LIFE_DOWN && (p->pressed & BUTTON_USE)) use(m, p);
    if (p->life != LIFE_UP) return;
    move_player(m, p, wish);
    if (p->pressed & BUTTON_USE) use(m, p);
    if (p->pressed & BUTTON_DROP) hand_over_or_drop(m, p);
    if (p->pressed & BUTTON_THROW) throw_held(m, p);
    if (p->pressed & BUTTON_SPECIAL) use_special(m, p);
    if (p->buttons & BUTTON_ATTACK) swing(m, p);
}

void match_begin(match *m, uint64_t seed, int32_t map) {
    m->world = (world){
        .spawns = telemetry_make_stream(seed, "spawns"),
        .loot = telemetry_make_stream(seed, "loot"),
        .combat = telemetry_make_stream(seed, "combat"),
    };
    travel(m, map);
    begin_run(&m->world);
}

void match_tick(match *m, const orders *o) {
    world *w = &m->world;
    w->tick++;
    telemetry_set_game_time(m->telemetry, seconds(w->tick));

    if (o->map != w->map) travel(m, o->map);
    for (int32_t seat = 0; seat < MAX_PLAYERS; seat++)
        change_seat(m, &w->players[seat], &o->seats[seat]);
    apply_cheats(m, o->cheats);

    for (int32_t seat = 0; seat < MAX_PLAYERS; seat++) {
        player *p = &w->players[seat];
        if (p->life == LIFE_ABSENT) continue;
        act(m, p, o->seats[seat].intent);
        update_statuses(m, p);
        update_life(m, p);
    }
    update_anvil(m);
    update_items(m);
    update_enemies(m);
    update_waves(m);
}

void match_end(match *m) {
    if (!m->is_authority) return;
    for (player *p = m->world.players; p < m->world.players + MAX_PLAYERS; p++)
        if (p->life != LIFE_ABSENT) leave(m, p, TELEMETRY_PLAYER_LEFT_REASON_SESSION_ENDED);
}
