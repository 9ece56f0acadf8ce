#include "support/test.h"

#include "game.h"
#include "rules/snapshot.h"
#include "telemetry_events.h"
#include "view/view.h"

#include <string.h>

static telemetry *subsystem_with_seed(uint64_t seed) {
    static telemetry_field autopilot;
    static const telemetry_journal_config journal = {
        .size = sizeof journal, .settings = &autopilot, .setting_count = 1};
    autopilot = telemetry_bool("autopilot", true);
    telemetry_config config = telemetry_config_default();
    config.journal = &journal;
    config.catalogue = &telemetry_game_catalogue;
    telemetry *t = telemetry_create(&config);
    telemetry_reseed(t, seed);
    return t;
}

static options headless(int64_t frames) {
    options o = options_default();
    o.headless = true;
    o.frames = frames;
    return o;
}

/// The hash of the world in which the game ends.
static uint64_t play(telemetry *t, const options *o) {
    game *g = game_create(t, o);
    assert_non_null(g);
    while (game_is_running(g)) game_run_frame(g);
    uint64_t hash = hash_words(&g->match.world, sizeof g->match.world);
    assert_int_equal(game_destroy(g), EXIT_SUCCESS);
    telemetry_destroy(t);
    return hash;
}

// A change to the rules changes this number, and RULES_VERSION with it.
static void a_seed_gives_the_same_world_on_every_platform(void **state) {
    (void)state;
    options o = headless(20000);
    assert_int_equal(play(subsystem_with_seed(1), &o), UINT64_C(0x6667b17f11e36ffd));
}

static void a_map_that_loaded_on_a_thread_replays_to_the_same_world(void **state) {
    test_path journal = path_in(*state, "journal.jsonl");
    options o = headless(20);
    o.realtime = true;
    o.exec = "wait 2; map mine; wait 1; map marsh";
    telemetry *t = subsystem_with_seed(2);
    assert_int_equal(telemetry_start_journal(t, journal.text), TELEMETRY_OK);
    uint64_t recorded = play(t, &o);

    t = subsystem_with_seed(3);
    assert_int_equal(telemetry_start_replay(t, journal.text), TELEMETRY_OK);
    assert_int_equal(play(t, &o), recorded);
}

static intent random_intent(uint64_t *seed) {
    intent wish;
    uint64_t bits = next_random(seed);
    memcpy(&wish, &bits, sizeof wish);
    return wish;
}

static void change_orders(orders *o, uint64_t *seed) {
    o->cheats = next_random(seed) % 3000 ? 0 : (uint8_t)next_random(seed);
    if (next_random(seed) % 2000 == 0) o->map = (uint8_t)(next_random(seed) % MAP_COUNT);
    for (seat_order *seat = o->seats; seat < o->seats + MAX_PLAYERS; seat++) {
        if (next_random(seed) % 20 == 0) seat->intent = random_intent(seed);
        seat->change =
            next_random(seed) % 300 ? SEAT_STAYS : (uint8_t)(next_random(seed) % SEAT_CHANGE_COUNT);
    }
}

static void any_orders_leave_a_world_that_can_be_saved_and_drawn(void **state) {
    (void)state;
    options o = headless(-1);
    game *g = game_create(NULL, &o);
    canvas *picture = malloc(sizeof *picture);
    assert_non_null(g);
    assert_non_null(picture);
    match_begin(&g->match, 4, 0);
    orders next = {0};
    uint64_t seed = 4;
    for (int32_t tick = 0; tick < 6000; tick++) {
        change_orders(&next, &seed);
        game_apply(g, &next);
        if (tick % 1000) continue;
        snapshot saved;
        snapshot_take(&saved, &g->match);
        assert_true(snapshot_apply(&saved, &g->match));
        g->peer.settings.values[SETTING_CAMERA] = tick / 1000 % CAMERA_COUNT;
        view_draw(picture, g);
    }
    assert_true(g->match.world.wave > 0);
    free(picture);
    game_destroy(g);
}

static void a_damaged_snapshot_changes_nothing(void **state) {
    (void)state;
    match source = {.world.tick = 7}, target = {.world.tick = 1};
    snapshot saved;
    snapshot_take(&saved, &source);
    assert_true(snapshot_apply(&saved, &(match){0}));
    saved.world.wave++;
    assert_false(snapshot_apply(&saved, &target));
    source.world.players[3].class = CLASS_COUNT;
    snapshot_take(&saved, &source);
    assert_false(snapshot_apply(&saved, &target));
    assert_int_equal(target.world.tick, 1);
}

static void a_tick_comes_back_from_its_bytes_and_not_from_fewer(void **state) {
    (void)state;
    tick_message sent = {.intents_used = 70000, .world_hash = 0xfedcba98, .orders.map = 2}, got;
    seat_order *last = &sent.orders.seats[MAX_PLAYERS - 1];
    *last = (seat_order){.intent = {-100, 5, 0, 1, BUTTON_USE}, .change = SEAT_JOINS};
    memset(&last->newcomer, 0xab, sizeof last->newcomer);
    char bytes[MAX_MESSAGE_SIZE];
    size_t size = tick_pack(&sent, bytes);

    assert_true(tick_unpack(&got, (telemetry_span){bytes, size}));
    assert_int_equal(got.intents_used, sent.intents_used);
    assert_int_equal(got.world_hash, sent.world_hash);
    assert_memory_equal(&got.orders, &sent.orders, sizeof got.orders);
    for (size_t cut = 1; cut <= sizeof *last; cut++)
        assert_false(tick_unpack(&got, (telemetry_span){bytes, size - cut}));
}

static void a_script_gives_each_command_on_its_frame(void **state) {
    (void)state;
    const char *script = " a 1 ;; WAIT 3\r\nb;wait soon";
    script_cursor cursor = {0};
    char command[CONSOLE_LINE_SIZE];
    assert_true(script_next(script, &cursor, 10, command));
    assert_string_equal(command, "a 1");
    assert_false(script_next(script, &cursor, 10, command));
    assert_false(script_next(script, &cursor, 12, command));
    assert_true(script_next(script, &cursor, 13, command));
    assert_string_equal(command, "b");
    assert_true(script_next(script, &cursor, 13, command));
    assert_string_equal(command, "wait soon");
    assert_false(script_next(script, &cursor, 14, command));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_gives_the_same_world_on_every_platform),
        test_in_folder(a_map_that_loaded_on_a_thread_replays_to_the_same_world),
        cmocka_unit_test(any_orders_leave_a_world_that_can_be_saved_and_drawn),
        cmocka_unit_test(a_damaged_snapshot_changes_nothing),
        cmocka_unit_test(a_tick_comes_back_from_its_bytes_and_not_from_fewer),
        cmocka_unit_test(a_script_gives_each_command_on_its_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
