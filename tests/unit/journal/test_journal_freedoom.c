/// Two recordings of people playing Freedoom, fed in as a gamepad's input.
#include "rig.h"

enum { HEADER_BYTES = 13, TIC_BYTES = 4, AXES = 3, BUTTONS = 8, END_MARKER = 0x80 };

/// Forward, sideways and turn as signed bytes, then the buttons.
typedef struct pad {
    uint8_t held[TIC_BYTES];
    const uint8_t *wanted;
} pad;

static void apply(uint8_t held[TIC_BYTES], const telemetry_input *input) {
    if (input->type == TELEMETRY_INPUT_GAMEPAD_AXIS) {
        float steps = input->value * 127;
        held[input->axis] = (uint8_t)(int)(steps + (steps < 0 ? -0.5f : 0.5f));
    } else {
        held[AXES] = (uint8_t)((held[AXES] & ~(1 << input->button)) | input->down << input->button);
    }
}

/// Reports each change, as a driver does.
static bool poll_pad(void *user, telemetry_input *input) {
    pad *p = user;
    for (int axis = 0; axis < AXES && !input->type; axis++) {
        if (p->held[axis] == p->wanted[axis]) continue;
        *input = (telemetry_input){TELEMETRY_INPUT_GAMEPAD_AXIS, .axis = axis,
                                   .value = (float)(int8_t)p->wanted[axis] / 127};
    }
    for (int button = 0; button < BUTTONS && !input->type; button++) {
        if (!((p->held[AXES] ^ p->wanted[AXES]) >> button & 1)) continue;
        *input = (telemetry_input){TELEMETRY_INPUT_GAMEPAD_BUTTON, .button = button,
                                   .down = p->wanted[AXES] >> button & 1};
    }
    if (input->type) apply(p->held, input);
    return input->type != 0;
}

/// With no `poll`, nothing but the journal can bring the game to the demo's tics.
static void play(rig *r, const uint8_t *tics, size_t count, telemetry_poll_input_fn *poll) {
    pad device = {0};
    uint8_t seen[TIC_BYTES] = {0};
    for (size_t tic = 0; tic < count; tic++) {
        device.wanted = tics + tic * TIC_BYTES;
        begin_frame(r);
        for (telemetry_input input; telemetry_next_input(r->t, poll, &device, &input);)
            apply(seen, &input);
        assert_memory_equal(seen, device.wanted, TIC_BYTES);
        end_frame(r, poll ? 1000.0 / 35 : 1);
    }
}

static void check_demo(rig *r, const char *path, size_t count) {
    if (tlm_path_stat(path, &(tlm_path_info){0}) != 0) skip();
    size_t size;
    uint8_t *demo = (uint8_t *)read_file(path, &size);
    assert_int_equal(size, HEADER_BYTES + count * TIC_BYTES + 1);
    assert_int_equal(demo[size - 1], END_MARKER);

    record(r, NULL);
    play(r, demo + HEADER_BYTES, count, poll_pad);
    uint64_t played_ns = r->clock.time_ns;
    replay(r, NULL);
    play(r, demo + HEADER_BYTES, count, NULL);
    assert_int_equal(r->clock.time_ns, played_ns);
    assert_true(telemetry_get_replay_status(r->t).at_end);
    assert_true(telemetry_finish_replay(r->t));
    free(demo);
}

static void the_first_player_comes_back_tic_for_tic(void **state) {
    check_demo(*state, TEST_DATA_DIR "/freedoom/demo1_p1.lmp", 7117);
}

static void the_second_player_comes_back_tic_for_tic(void **state) {
    check_demo(*state, TEST_DATA_DIR "/freedoom/demo1_p2.lmp", 2664);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(the_first_player_comes_back_tic_for_tic),
        test_with_rig(the_second_player_comes_back_tic_for_tic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
