// The tools' input: a made-up playtest of five sessions with four players each.
#include "bench.h"

#include <telemetry/sinks.h>

#include <stdio.h>

#define FILE_COUNT 20
#define OWN_EVENTS 2 ///< session_started and session_ended

typedef struct player {
    uint64_t random;
    uint64_t elapsed_ns;
} player;

static uint32_t below(player *who, uint32_t bound) {
    who->random = who->random * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(who->random >> 33) % bound;
}

static uint64_t steady_ns(void *who) {
    return ((player *)who)->elapsed_ns;
}

static int64_t wall_ns(void *who) {
    return INT64_C(1798000000000000000) + (int64_t)steady_ns(who);
}

static telemetry_field any_of(player *who, const char *key, const char *const choices[4]) {
    return telemetry_string(key, choices[below(who, 4)]);
}

static telemetry_field any_real(player *who, const char *key) {
    return telemetry_double(key, below(who, 10000) / 100.0);
}

static void emit_one(telemetry *t, player *who) {
    static const char *const enemies[] = {"slime", "goblin", "skeleton", "cave_troll"};
    static const char *const classes[] = {"warrior", "mage", "rogue", "smith"};
    static const char *const weapons[] = {"iron_sword", "war_axe", "oak_staff", "dagger"};
    static const char *const abilities[] = {"cleave", "fireball", "backstab", "basic_attack"};
    static const char *const names[] = {"enemy_killed", "enemy_killed", "ability_used",
                                        "player_damaged"};
    telemetry_field fields[5];
    fields[0] = any_of(who, "enemy", enemies);
    fields[1] = any_of(who, "killer_class", classes);
    fields[2] = any_of(who, "weapon", weapons);
    fields[3] = any_of(who, "ability", abilities);
    fields[4] = any_real(who, "time_to_kill_s");
    telemetry_emit(t, names[below(who, 4)], fields, 5);
}

static void write_file(const char *folder, unsigned number, size_t event_count) {
    player who = {.random = number};
    telemetry_config config = {.build = "0.4.1+a1b2c3d",
                               .directory = folder,
                               .wait_when_full = true,
                               .shutdown_ms = 60000,
                               .folder_bytes = UINT64_MAX,
                               .clock = {wall_ns, steady_ns, &who}};
    telemetry *t = telemetry_create(&config);
    telemetry_set_sink(t, telemetry_jsonl_sink(t, NULL));
    char text[32];
    snprintf(text, sizeof text, "player %u", number);
    telemetry_set_player_id(t, text);
    telemetry_set_party_size(t, 4);
    snprintf(text, sizeof text, "session %u", number / 4);
    telemetry_begin_session(t, text);
    for (size_t i = OWN_EVENTS; i < event_count; i++) {
        if (i % 5000 == OWN_EVENTS) telemetry_set_map(t, below(&who, 2) ? "gym" : "sunken_mine");
        who.elapsed_ns += below(&who, 100) * UINT64_C(1000000);
        emit_one(t, &who);
    }
    telemetry_destroy(t);
}

bench_path bench_event_folder(bench *b, size_t event_count) {
    char name[32];
    snprintf(name, sizeof name, "events_%zu", event_count);
    bench_path folder = bench_path_in(b->scratch, name);
    tlm_path_info info;
    if (tlm_path_stat(folder.text, &info) == 0) return folder;
    for (unsigned i = 0; i < FILE_COUNT; i++) {
        write_file(folder.text, i, event_count / FILE_COUNT + (i < event_count % FILE_COUNT));
    }
    if (bench_count_lines(folder.text) != event_count)
        bench_fail(b, "%s lacks events", folder.text);
    return folder;
}
