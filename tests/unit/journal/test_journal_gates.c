/// Time, input, data and loads: what a game got from each gate, it gets again.
#include "rig.h"

#define NOTHING ((telemetry_span){NULL, 0})

static void with_no_subsystem_the_gates_only_pass_things_on(void **state) {
    rig *r = *state;
    r->clock.step_ns = 1000;
    telemetry_input live = key_down("w"), input;
    telemetry_span data;
    begin_frame(r);
    assert_true(next_input(r, &live, &input));
    assert_string_equal(input.key, "w");
    assert_true(next_data(r, "server", (telemetry_span){"hi", 2}, &data));
    assert_int_equal(data.size, 2);
    assert_true(telemetry_load_landed(NULL, "map", NULL, NULL));
    end_frame(r, 16);
    assert_int_equal(r->clock.time_ns, 1000);
    assert_int_equal(telemetry_get_mode(NULL), TELEMETRY_MODE_LIVE);
}

static void the_clock_does_not_drift_from_the_wall(void **state) {
    rig *r = *state;
    launch(r, NULL);
    for (int i = 0; i < 10000; i++) {
        begin_frame(r);
        end_frame(r, 16.666667);
    }
    assert_in_range(r->now_ns - r->clock.time_ns, 0, 9999);
}

static void a_replay_moves_by_the_recorded_durations_even_with_a_fixed_step(void **state) {
    rig *r = *state;
    enum { FRAMES = 1500 };
    uint64_t times[FRAMES], seed = 1;
    record(r, NULL);
    for (int i = 0; i < FRAMES; i++) {
        begin_frame(r);
        end_frame(r, i == 700 ? 3600000 : (double)(next_random(&seed) % 40000) / 1000);
        times[i] = r->clock.time_ns;
    }
    replay(r, NULL);
    r->clock.step_ns = 16666667;
    for (int i = 0; i < FRAMES; i++) {
        idle(r, 1);
        assert_int_equal(r->clock.time_ns, times[i]);
    }
    assert_faithful(r, "0 marks, all as recorded");
}

static void recording_leaves_a_fixed_step_in_place_and_its_replay_follows(void **state) {
    rig *r = *state;
    record(r, NULL);
    r->clock.step_ns = 16666667;
    idle(r, 10);
    r->clock.step_ns = 7;
    idle(r, 10);
    assert_int_equal(r->clock.time_ns, 166666740);
    replay(r, NULL);
    begin_frame(r);
    assert_int_equal(r->clock.delta_ns, 16666667);
    end_frame(r, 1);
    idle(r, 19);
    assert_int_equal(r->clock.time_ns, 166666740);
}

static float any_real(uint64_t *seed) {
    uint64_t bits = next_random(seed);
    if (bits >> 63) return (float)(bits % 4000) - 100;
    uint32_t finite = (uint32_t)bits & ~(1u << 23);
    float value;
    memcpy(&value, &finite, sizeof value);
    return value;
}

static telemetry_input any_input(uint64_t *seed) {
    float a = any_real(seed), b = any_real(seed);
    int32_t n = (int32_t)next_random(seed);
    bool down = n & 1;
    const telemetry_input all[] = {
        {TELEMETRY_INPUT_KEYBOARD, (uint32_t)n, "<escape>", .down = down},
        {TELEMETRY_INPUT_KEYPRESS, .key = "\"\\\n€ and the longest of keys."},
        {TELEMETRY_INPUT_MOUSE_BUTTON, 5, .button = n, .down = down, .x = a, .y = b},
        {TELEMETRY_INPUT_MOUSE_MOVE, .x = a, .y = -0.0f, .dx = b, .dy = -0.0f},
        {TELEMETRY_INPUT_WHEEL, .dx = a, .dy = b, .x = 1, .y = 2},
        {TELEMETRY_INPUT_RESIZE, .width = n, .height = 720},
        {TELEMETRY_INPUT_GAMEPAD_BUTTON, .device = down, .button = n, .down = down},
        {TELEMETRY_INPUT_GAMEPAD_AXIS, .device = 2, .axis = n, .value = a},
        {TELEMETRY_INPUT_COMMAND, .text = "say \"héllo\"\t!"},
        {.type = TELEMETRY_INPUT_QUIT},
    };
    return all[next_random(seed) % COUNT_OF(all)];
}

static void assert_same_input(const telemetry_input *a, const telemetry_input *b) {
    assert_string_equal(a->text ? a->text : "none", b->text ? b->text : "none");
    assert_memory_equal(a, b, offsetof(telemetry_input, text));
    assert_memory_equal(&a->device, &b->device,
                        offsetof(telemetry_input, down) + 1 - offsetof(telemetry_input, device));
}

/// Polls twice a frame. A replay's platform has other input, which must not get through.
static void play_inputs(rig *r, bool is_replay) {
    const telemetry_input stray = key_down("stray");
    uint64_t seed = 4;
    for (int frame = 0; frame < 2000; frame++) {
        begin_frame(r);
        for (int poll = 0; poll < 2; poll++) {
            for (uint64_t left = next_random(&seed) % 3; left > 0; left--) {
                telemetry_input sent = any_input(&seed), given;
                assert_true(next_input(r, is_replay ? &stray : &sent, &given));
                assert_same_input(&given, &sent);
            }
            assert_false(next_input(r, is_replay ? &stray : NULL, NULL));
        }
        end_frame(r, 16);
    }
}

static void every_input_comes_back_bit_for_bit_at_the_same_poll(void **state) {
    rig *r = *state;
    record(r, NULL);
    play_inputs(r, false);
    replay(r, NULL);
    play_inputs(r, true);
    assert_faithful(r, "0 marks, all as recorded");
}

static void closing_the_window_gets_through_a_replay_and_is_no_difference(void **state) {
    rig *r = *state;
    record(r, NULL);
    idle(r, 10);
    replay(r, NULL);
    idle(r, 4);
    begin_frame(r);
    assert_true(next_input(r, &(telemetry_input){.type = TELEMETRY_INPUT_QUIT}, NULL));
    mark_number(r, "goodbye", 0);
    end_frame(r, 16);
    assert_faithful(r, "0 marks, all as recorded; stopped at frame 4 of 10");
}

static void expect_data(rig *r, const char *channel, telemetry_span sent, bool is_replay) {
    telemetry_span given;
    assert_true(next_data(r, channel, is_replay ? NOTHING : sent, &given));
    assert_int_equal(given.size, sent.size);
    assert_memory_equal(given.data, sent.data, sent.size);
}

static void play_data(rig *r, const char *bytes, bool is_replay) {
    const size_t sizes[] = {0, 1, 2, 3, 1200, 12288, 12289, 1 << 20};
    telemetry_span given;
    expect_data(r, "settings.ini", (telemetry_span){"fov=90", 6}, is_replay);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        begin_frame(r);
        assert_false(next_data(r, "server", NOTHING, &given));
        expect_data(r, "voice", (telemetry_span){bytes + i, 5}, is_replay);
        expect_data(r, "server", (telemetry_span){bytes, sizes[i]}, is_replay);
        assert_false(next_data(r, "server", NOTHING, &given));
        end_frame(r, 16);
    }
}

static void packets_and_files_come_back_with_no_source_even_if_larger_than_the_ring(void **state) {
    rig *r = *state;
    static char bytes[1 << 20];
    uint64_t seed = 2;
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (char)next_random(&seed);
    r->config.ring_bytes = 128 << 10;
    record(r, NULL);
    play_data(r, bytes, false);
    replay(r, NULL);
    play_data(r, bytes, true);
    assert_faithful(r, "0 marks, all as recorded");
}

static bool count_down(void *user) {
    int *questions_left = user;
    return (*questions_left)-- <= 0;
}

/// Returns the frame on which a load lands that is ready after so many questions.
static uint64_t play_load(rig *r, int questions) {
    uint64_t landed = UINT64_MAX;
    for (int frame = 0; frame < 10; frame++) {
        begin_frame(r);
        if (landed == UINT64_MAX && telemetry_load_landed(r->t, "map", count_down, &questions)) {
            assert_true(questions < 0);
            landed = r->clock.frame;
        }
        end_frame(r, 16);
    }
    return landed;
}

static void a_load_is_held_when_early_and_awaited_when_late(void **state) {
    rig *r = *state;
    record(r, NULL);
    assert_int_equal(play_load(r, 5), 5);
    replay(r, NULL);
    assert_int_equal(play_load(r, 0), 5);
    replay(r, NULL);
    assert_int_equal(play_load(r, 30), 5);
    assert_faithful(r, "0 marks, all as recorded");
}

static void a_load_that_never_finishes_does_not_hang_a_replay(void **state) {
    rig *r = *state;
    r->options.load_wait_ms = 20;
    record(r, NULL);
    play_load(r, 5);
    replay(r, NULL);
    assert_int_equal(play_load(r, INT32_MAX), UINT64_MAX);
    assert_unfaithful(
        r, "0 marks as recorded; not exact from frame 5, where a load did not finish in time");
}

static void a_replay_gives_back_the_settings_of_the_recording(void **state) {
    rig *r = *state;
    telemetry_field settings[] = {telemetry_int("bots", -4), telemetry_string("map", "gym \"2\""),
                                  telemetry_bool("hard", true), telemetry_float("fov", 0.1f),
                                  telemetry_uint("id", UINT64_MAX)};
    r->options =
        (telemetry_journal_config){.settings = settings, .setting_count = 5, .window_width = 640};
    record(r, NULL);
    assert_int_equal(telemetry_setting(r->t, telemetry_int("bots", 1)).as.int64, 1);
    replay(r, NULL);
    assert_int_equal(telemetry_setting(r->t, telemetry_int("bots", 1)).as.int64, -4);
    assert_string_equal(telemetry_setting(r->t, telemetry_string("map", "")).as.string,
                        "gym \"2\"");
    assert_true(telemetry_setting(r->t, telemetry_bool("hard", false)).as.boolean);
    assert_true(telemetry_setting(r->t, telemetry_float("fov", 9)).as.float32 == 0.1f);
    assert_int_equal(telemetry_setting(r->t, telemetry_uint("id", 0)).as.uint64, UINT64_MAX);
    assert_int_equal(telemetry_setting(r->t, telemetry_int("window_width", 1)).as.int64, 640);
    assert_int_equal(telemetry_setting(r->t, telemetry_int("newer", 3)).as.int64, 3);
    assert_int_equal(telemetry_setting(r->t, telemetry_int("map", 3)).as.int64, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(with_no_subsystem_the_gates_only_pass_things_on),
        test_with_rig(the_clock_does_not_drift_from_the_wall),
        test_with_rig(a_replay_moves_by_the_recorded_durations_even_with_a_fixed_step),
        test_with_rig(recording_leaves_a_fixed_step_in_place_and_its_replay_follows),
        test_with_rig(every_input_comes_back_bit_for_bit_at_the_same_poll),
        test_with_rig(closing_the_window_gets_through_a_replay_and_is_no_difference),
        test_with_rig(packets_and_files_come_back_with_no_source_even_if_larger_than_the_ring),
        test_with_rig(a_load_is_held_when_early_and_awaited_when_late),
        test_with_rig(a_load_that_never_finishes_does_not_hang_a_replay),
        test_with_rig(a_replay_gives_back_the_settings_of_the_recording),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
