/// The seed, the streams, and the generators and state that a game hands over.
#include "rig.h"

static uint64_t draw(rig *r, const char *name) {
    return telemetry_random(telemetry_get_stream(r->t, name));
}

/// The numbers were worked out apart from the library, from docs/journal-format.md.
static void a_stream_gives_the_same_numbers_on_every_platform(void **state) {
    (void)state;
    telemetry_stream loot = telemetry_make_stream(4242, "loot");
    assert_int_equal(telemetry_random(&loot), 0x72fd5cc21e76415bu);
    assert_int_equal(telemetry_random(&loot), 0xc531786da172aa23u);
    assert_int_equal(telemetry_random_below(&loot, 1000), 582);
    assert_true(telemetry_random_unit(&loot) == 0x1.859bd5efe3834p-3);
}

static void a_bounded_number_has_no_bias(void **state) {
    (void)state;
    telemetry_stream stream = telemetry_make_stream(1, "dice");
    // With this bound, a plain multiply would give multiples of 3 half of the time.
    int multiples = 0;
    for (int i = 0; i < 30000; i++) multiples += telemetry_random_below(&stream, 3u << 30) % 3 == 0;
    assert_in_range(multiples, 9600, 10400);
    assert_int_equal(telemetry_random_below(&stream, 0), 0);
    assert_int_equal(telemetry_random_below(NULL, 1), 0);
}

static void a_third_stream_does_not_disturb_the_first_two(void **state) {
    rig *r = *state;
    record(r, NULL);
    for (int i = 0; i < 50; i++) {
        mark_number(r, "loot", (int64_t)(draw(r, "loot") >> 1));
        mark_number(r, "bots", (int64_t)(draw(r, "bots") >> 1));
        idle(r, 1);
    }
    replay(r, NULL);
    for (int i = 0; i < 50; i++) {
        draw(r, "weather");
        mark_number(r, "loot", (int64_t)(draw(r, "loot") >> 1));
        draw(r, "weather");
        mark_number(r, "bots", (int64_t)(draw(r, "bots") >> 1));
        idle(r, 1);
    }
    assert_faithful(r, "100 marks, all as recorded");
}

static void sessions_differ_unless_the_seed_is_fixed(void **state) {
    rig *r = *state;
    launch(r, NULL);
    uint64_t first = draw(r, "loot");
    launch(r, NULL);
    assert_int_not_equal(draw(r, "loot"), first);
    launch(r, "-telemetry-seed=4242");
    assert_int_equal(draw(r, "loot"), 0x72fd5cc21e76415bu);
    assert_int_equal(draw(r, "loot"), 0xc531786da172aa23u);
    telemetry_reseed(r->t, 4242);
    assert_int_equal(draw(r, "loot"), 0x72fd5cc21e76415bu);
}

/// A world whose generator the library cannot reach but through a saver.
typedef struct world {
    uint64_t generator;
    uint64_t score;
} world;

static size_t save_number(void *user, void *bytes, size_t capacity) {
    // More than the first buffer that a saver is offered.
    enum { SIZE = 20000 };
    if (capacity >= SIZE) memcpy(memset(bytes, 0, SIZE), user, sizeof(uint64_t));
    return SIZE;
}

static bool restore_number(void *user, const void *bytes, size_t size) {
    assert_int_equal(size, 20000);
    memcpy(user, bytes, sizeof(uint64_t));
    return true;
}

static void hand_over(rig *r, world *w) {
    telemetry_saver saver = {sizeof saver, save_number, restore_number, &w->generator};
    telemetry_register_generator(r->t, "legacy", &saver);
    saver.user = &w->score;
    telemetry_register_state(r->t, "score", &saver);
}

static void play(rig *r, world *w, int frames) {
    for (int i = 0; i < frames; i++) {
        begin_frame(r);
        w->score += next_random(&w->generator) % 100 + draw(r, "loot") % 100;
        mark_number(r, "score", (int64_t)(w->score + r->clock.time_ns + r->clock.frame));
        end_frame(r, 16);
    }
}

static void a_registered_generator_is_put_back_even_for_setting_up(void **state) {
    rig *r = *state;
    for (uint64_t run = 0; run < 2; run++) {
        (run ? replay : record)(r, NULL);
        world w = {.generator = run};
        hand_over(r, &w);
        mark_number(r, "map", (int64_t)(next_random(&w.generator) % 1000));
        play(r, &w, 20);
    }
    assert_faithful(r, "21 marks, all as recorded");
}

static void a_reseed_from_the_wall_clock_replays(void **state) {
    rig *r = *state;
    for (uint64_t run = 0; run < 2; run++) {
        (run ? replay : record)(r, NULL);
        world w = {0};
        telemetry_reseed(r->t, 100 + run);
        play(r, &w, 5);
        telemetry_reseed(r->t, 200 + run);
        play(r, &w, 5);
    }
    assert_int_equal(telemetry_seed(r->t), 200);
    assert_faithful(r, "10 marks, all as recorded");
}

static void a_journal_begun_by_a_call_before_the_first_frame_replays(void **state) {
    rig *r = *state;
    for (uint64_t run = 0; run < 2; run++) {
        (run ? replay : launch)(r, NULL);
        world w = {.generator = run};
        hand_over(r, &w);
        mark_number(r, "early", (int64_t)(draw(r, "loot") % 100));
        if (!run) assert_int_equal(telemetry_start_journal(r->t, r->path.text), TELEMETRY_OK);
        play(r, &w, 20);
    }
    assert_faithful(r, "20 marks, all as recorded");
}

/// It begins inside a frame, as a menu item would begin it.
static void record_mid_session(rig *r) {
    launch(r, NULL);
    world w = {.generator = 1};
    hand_over(r, &w);
    play(r, &w, 100);
    begin_frame(r);
    assert_int_equal(telemetry_start_journal(r->t, r->path.text), TELEMETRY_OK);
    telemetry_input key = key_down("m");
    next_input(r, &key, NULL);
    mark_number(r, "menu", (int64_t)(draw(r, "loot") % 100));
    end_frame(r, 16);
    play(r, &w, 30);
    telemetry_stop_journal(r->t, NULL);
    play(r, &w, 5);
}

static void a_journal_begun_mid_session_replays_from_the_saved_state(void **state) {
    rig *r = *state;
    record_mid_session(r);
    replay(r, NULL);
    world w = {.generator = 2};
    hand_over(r, &w);
    mark_number(r, "setting up", 0);
    play(r, &w, 30);
    assert_int_equal(r->clock.frame, 131);
    assert_faithful(r, "30 marks, all as recorded");
}

static bool refuse(void *user, const void *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return false;
}

static void state_that_the_game_cannot_use_is_named(void **state) {
    rig *r = *state;
    record_mid_session(r);
    replay(r, NULL);
    telemetry_register_state(r->t, "score", &(telemetry_saver){.restore = refuse});
    begin_frame(r);
    assert_contains(tlm_text_string(&r->warnings), "the game could not use the saved \"score\"");
    assert_contains(tlm_text_string(&r->warnings), "has not registered the saved \"legacy\"");
    assert_false(telemetry_finish_replay(r->t));
    assert_contains(tlm_text_string(&r->warnings), "not exact from frame 0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stream_gives_the_same_numbers_on_every_platform),
        cmocka_unit_test(a_bounded_number_has_no_bias),
        test_with_rig(a_third_stream_does_not_disturb_the_first_two),
        test_with_rig(sessions_differ_unless_the_seed_is_fixed),
        test_with_rig(a_registered_generator_is_put_back_even_for_setting_up),
        test_with_rig(a_reseed_from_the_wall_clock_replays),
        test_with_rig(a_journal_begun_by_a_call_before_the_first_frame_replays),
        test_with_rig(a_journal_begun_mid_session_replays_from_the_saved_state),
        test_with_rig(state_that_the_game_cannot_use_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
