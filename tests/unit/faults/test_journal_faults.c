/// Whatever fails, the game goes on, and a replay never vouches for a run that it did not repeat.
#include "faults.h"

#include <telemetry/journal.h>

#define FRAMES 12
#define RECORD "-telemetry-journal=journal.jsonl"
#define REPLAY "-telemetry-replay=journal.jsonl"

typedef struct game {
    telemetry *t;
    telemetry_frame_clock clock;
    bool has_player; ///< A replay has none
    bool has_line, has_packet;
    uint64_t state, generator;
    telemetry_replay_status status;
    bool lacked_stream, is_vouched_for;
} game;

static bool poll_console(void *user, telemetry_input *input) {
    game *g = user;
    *input = (telemetry_input){.type = TELEMETRY_INPUT_COMMAND, .text = "say \"hello\""};
    bool has_line = g->has_line;
    g->has_line = false;
    return has_line;
}

static bool poll_packet(void *user, telemetry_span *data) {
    static const char packet[3000] = "packet";
    game *g = user;
    *data = (telemetry_span){packet, sizeof packet};
    bool has_packet = g->has_packet;
    g->has_packet = false;
    return has_packet;
}

static bool is_loaded(void *user) {
    const game *g = user;
    return !g->has_player || g->clock.frame >= 3;
}

static size_t save(void *word, void *bytes, size_t capacity) {
    if (capacity >= sizeof(uint64_t)) memcpy(bytes, word, sizeof(uint64_t));
    return sizeof(uint64_t);
}

static bool restore(void *word, const void *bytes, size_t size) {
    if (size == sizeof(uint64_t)) memcpy(word, bytes, size);
    return size == sizeof(uint64_t);
}

static void describe(void *user, telemetry_section *section) {
    telemetry_add_row(section, telemetry_int("state", (int64_t)((game *)user)->state));
}

static void mix(game *g, uint64_t value) {
    g->state ^= value + g->clock.frame;
    g->state = next_random(&g->state);
}

static void play_frame(game *g) {
    telemetry *t = g->t;
    g->has_line = g->has_player && g->clock.frame % 4 == 1;
    g->has_packet = g->has_player && g->clock.frame == 2;
    telemetry_begin_frame(t, &g->clock);
    for (telemetry_input input; telemetry_next_input(t, poll_console, g, &input);) {
        mix(g, strlen(input.text));
    }
    for (telemetry_span data; telemetry_next_data(t, "server", poll_packet, g, &data);) {
        mix(g, data.size);
    }
    if (g->clock.frame <= 3 && telemetry_load_landed(t, "level", is_loaded, g)) {
        telemetry_mark(t, "loaded", (telemetry_field[]){telemetry_bool("odd", g->state & 1)}, 1);
        telemetry_record_log(t, TELEMETRY_LEVEL_WARNING, "level", "no lights");
        telemetry_record_exception(t, "script", "nil index", NULL, false);
    }
    // A second pass through the gate, where a replay must not give the packet early.
    g->has_packet = g->has_player && g->clock.frame == 6;
    if (telemetry_next_data(t, "server", poll_packet, g, &(telemetry_span){0})) mix(g, 1);
    telemetry_stream *loot = telemetry_get_stream(t, "loot");
    g->lacked_stream |= !loot;
    mix(g, telemetry_random(loot) ^ next_random(&g->generator));
    emit_step(t, (int64_t)g->state);
    telemetry_check_state(t, g->state);
    telemetry_begin_phase(t, TELEMETRY_PHASE_DRAW);
    telemetry_end_frame(t, &g->clock);
}

/// With no flag, the journal begins in the middle.
static game play(const test_rig *rig, const char *flag, bool has_player) {
    telemetry_field mode = telemetry_string("mode", has_player ? "\"hard\"" : "easy");
    telemetry_journal_config journal = {.size = sizeof journal,
                                        .settings = &mode,
                                        .setting_count = 1,
                                        .variables = (const char *[]){"PATH", NULL},
                                        .state_ms = 100};
    telemetry_config config = rig->config;
    config.journal = &journal;
    game g = {.clock.step_ns = 20000000, .has_player = has_player, .generator = has_player};
    g.t = telemetry_launch(&config, flag ? 2 : 1, (char *[]){"game", (char *)flag});
    mix(&g, strlen(telemetry_setting(g.t, mode).as.string));
    telemetry_saver saver = {sizeof saver, save, restore, &g.generator};
    telemetry_register_generator(g.t, "own", &saver);
    telemetry_register_section(g.t, "World", describe, &g);
    saver.user = &g.state;
    telemetry_register_state(g.t, "world", &saver);
    while (g.clock.frame < FRAMES) {
        if (!flag && g.clock.frame == 4) telemetry_start_journal(g.t, "journal.jsonl");
        play_frame(&g);
    }
    g.status = telemetry_get_replay_status(g.t);
    g.is_vouched_for = g.status.at_end && telemetry_finish_replay(g.t);
    telemetry_destroy(g.t);
    return g;
}

static game recorded, replayed;

static void record(test_rig *rig) {
    recorded = play(rig, RECORD, true);
}

static void record_from_the_middle(test_rig *rig) {
    recorded = play(rig, NULL, true);
}

static void replay(test_rig *rig) {
    replayed = play(rig, REPLAY, false);
}

static void assert_honest(bool was_warned) {
    bool was_told = was_warned || recorded.lacked_stream || replayed.lacked_stream ||
                    strstr(replayed.status.verdict, "memory");
    if (!was_told && !replayed.is_vouched_for) fail_msg("%s", replayed.status.verdict);
    if (replayed.is_vouched_for) assert_int_equal(replayed.state, recorded.state);
}

static void check_recording(test_rig *rig) {
    bool was_warned = rig->trouble_count > 0;
    recover_folder(rig);
    rig_read(rig);
    replay(rig);
    assert_honest(was_warned);
}

static void a_recording_replays_or_the_game_is_warned(void **state) {
    (void)state;
    fail_each_call((trial){NULL, record, check_recording});
    fail_each_call((trial){NULL, record_from_the_middle, check_recording});
}

static void check_replay(test_rig *rig) {
    assert_honest(rig->trouble_count > 0);
}

static void a_replay_is_exact_or_says_that_it_is_not(void **state) {
    (void)state;
    fail_each_call((trial){record, replay, check_replay});
    fail_each_call((trial){record_from_the_middle, replay, check_replay});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_faults(a_recording_replays_or_the_game_is_warned),
        test_with_faults(a_replay_is_exact_or_says_that_it_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
