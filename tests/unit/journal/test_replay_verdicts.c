/// What a replay compares, and what it says.
#include "rig.h"

#include "platform/thread.h"

/// On every tenth frame the player presses a key, and the game marks it with a roll of the dice.
static void play(rig *r, int frames) {
    const telemetry_input key = key_down("w");
    for (int i = 0; i < frames; i++) {
        begin_frame(r);
        telemetry_input input;
        if (next_input(r, r->clock.frame % 10 == 9 ? &key : NULL, &input)) {
            uint32_t roll = telemetry_random_below(telemetry_get_stream(r->t, "dice"), 100);
            telemetry_field fields[] = {telemetry_string("key", input.key),
                                        telemetry_uint("roll", roll)};
            telemetry_mark(r->t, "step", fields, 2);
        }
        end_frame(r, 16);
    }
}

static void record_fifty_frames(rig *r) {
    record(r, "-telemetry-seed=7");
    play(r, 50);
    quit(r);
}

static void a_replay_gives_one_line_and_changes_no_file(void **state) {
    rig *r = *state;
    record_fifty_frames(r);
    char *before = read_file(r->path.text, NULL);
    replay(r, NULL);
    play(r, 50);
    quit(r);
    assert_string_equal(tlm_text_string(&r->warnings),
                        "replay of run.jsonl: 5 marks, all as recorded\n");
    char *after = read_file(r->path.text, NULL);
    assert_string_equal(after, before);
    free(before);
    free(after);
}

static void replaying_twice_in_one_process_is_the_same_both_times(void **state) {
    rig *r = *state;
    record_fifty_frames(r);
    for (int subsystem = 0; subsystem < 2; subsystem++) {
        launch(r, NULL);
        for (int again = 0; again < 2; again++) {
            assert_int_equal(telemetry_start_replay(r->t, r->path.text), TELEMETRY_OK);
            play(r, 50);
            assert_int_equal(r->clock.time_ns, 800000000);
            assert_faithful(r, "5 marks, all as recorded");
        }
    }
}

/// Escape stops the world, but not the frames.
static void play_with_a_menu(rig *r, bool has_player) {
    const telemetry_input escape = key_down("<escape>");
    bool is_paused = false;
    uint64_t world_ns = 0;
    for (int frame = 0; frame < 160; frame++) {
        begin_frame(r);
        bool presses = has_player && (frame == 30 || frame == 130);
        is_paused ^= next_input(r, presses ? &escape : NULL, NULL);
        if (!is_paused) mark_number(r, "world", (int64_t)(world_ns += r->clock.delta_ns));
        end_frame(r, has_player ? 10 + frame % 7 : 1);
    }
}

static void a_pause_of_a_hundred_frames_in_a_menu_leaves_the_marks_matching(void **state) {
    rig *r = *state;
    record(r, NULL);
    play_with_a_menu(r, true);
    replay(r, NULL);
    play_with_a_menu(r, false);
    assert_faithful(r, "60 marks, all as recorded");
}

static void replay_edited(rig *r, const char *from, const char *to) {
    record_fifty_frames(r);
    edit_journal(r, from, to);
    replay(r, NULL);
    play(r, 50);
}

#define THIRD_INPUT "\"frame\":29,\"type\":\"keyboard\",\"key\":\"w\""

static void a_changed_input_names_the_first_mark_that_differs(void **state) {
    rig *r = *state;
    replay_edited(r, THIRD_INPUT, "\"frame\":29,\"type\":\"keyboard\",\"key\":\"s\"");
    assert_unfaithful(r, "2 of 5 marks as recorded, then step key=s roll=3 at frame 29 where "
                         "the recording has step key=w roll=3 at frame 29");
}

static void a_mark_that_comes_early_or_late_is_a_difference(void **state) {
    rig *r = *state;
    replay_edited(r, THIRD_INPUT, "\"frame\":28,\"type\":\"keyboard\",\"key\":\"w\"");
    assert_unfaithful(r, "2 of 5 marks as recorded, then step key=w roll=3 at frame 28 where "
                         "the recording has step key=w roll=3 at frame 29");
    replay_edited(r, THIRD_INPUT, "\"frame\":30,\"type\":\"keyboard\",\"key\":\"w\"");
    assert_unfaithful(r, "2 of 5 marks as recorded, then nothing where the recording has step "
                         "key=w roll=3 at frame 29");
}

static void a_changed_seed_names_the_first_mark_that_differs(void **state) {
    rig *r = *state;
    const char *difference = "0 of 5 marks as recorded, then step key=w roll=43 at frame 9 "
                             "where the recording has step key=w roll=34 at frame 9";
    record_fifty_frames(r);
    replay(r, "-telemetry-seed=8");
    play(r, 50);
    assert_unfaithful(r, difference);
    replay_edited(r, "\"seed\":\"7\"", "\"seed\":8");
    assert_contains(telemetry_get_replay_status(r->t).verdict, difference);
}

static void a_seed_changed_only_in_the_entropy_record_does_not_pass_unseen(void **state) {
    rig *r = *state;
    replay_edited(r, "\"seed\":\"7\",\"streams\"", "\"seed\":\"8\",\"streams\"");
    assert_unfaithful(r, "5 marks as recorded; not exact from frame 0, where the entropy's seed is "
                         "not the header's");
}

static void an_extra_mark_is_a_difference_and_is_shown_as_plain_text(void **state) {
    rig *r = *state;
    record_fifty_frames(r);
    replay(r, NULL);
    play(r, 50);
    mark_number(r, "\x1b[2Jextra\n", 1);
    assert_unfaithful(r, "5 of 5 marks as recorded, then ?[2Jextra? n=1 at frame 50 where the "
                         "recording has nothing");
}

static void a_missing_last_mark_is_a_difference(void **state) {
    rig *r = *state;
    record(r, NULL);
    idle(r, 3);
    mark_number(r, "saved", 1);
    replay(r, NULL);
    idle(r, 3);
    assert_unfaithful(
        r, "0 of 1 mark as recorded, then nothing where the recording has saved n=1 at frame 3");
}

static void a_replay_that_is_stopped_early_is_judged_only_so_far(void **state) {
    rig *r = *state;
    record_fifty_frames(r);
    replay(r, NULL);
    play(r, 25);
    mark_number(r, "shutting down", 0);
    assert_faithful(r, "2 of 5 marks as recorded; stopped at frame 25 of 50");
}

static void past_the_end_it_says_so_once_and_play_goes_on_live(void **state) {
    rig *r = *state;
    record_fifty_frames(r);
    replay(r, NULL);
    play(r, 80);
    assert_int_equal(telemetry_get_mode(r->t), TELEMETRY_MODE_LIVE);
    assert_int_equal(telemetry_get_stream(r->t, "dice")->position, 8);
    assert_true(telemetry_finish_replay(r->t));
    quit(r);
    assert_one_warning(
        r, "5 marks, all as recorded; the recording ends at frame 50 and play goes on live");
}

static void play_hashed(rig *r, int spoilt_frame) {
    for (int frame = 0; frame < 2000; frame++) {
        begin_frame(r);
        telemetry_check_state(r->t, (uint64_t)frame + (frame >= spoilt_frame));
        end_frame(r, frame < 1000 ? 16 : 1);
    }
}

static void the_state_hash_finds_the_first_frame_that_differs(void **state) {
    rig *r = *state;
    record(r, NULL);
    play_hashed(r, 2000);
    replay(r, NULL);
    play_hashed(r, 2000);
    assert_faithful(r, "0 marks, all as recorded");
    // In a state record, a full block, and the last block.
    const int frames[] = {0, 313, 314, 1400, 1999};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        replay(r, NULL);
        play_hashed(r, frames[i]);
        tlm_text verdict = {0};
        tlm_text_printf(&verdict, "0 marks as recorded; the state first differs at frame %d",
                        frames[i]);
        assert_unfaithful(r, tlm_text_string(&verdict));
        tlm_text_free(&verdict);
    }
}

static void mark_job(void *user) {
    mark_number(user, "job", 0);
}

static void play_with_a_worker(rig *r, int place, int first) {
    begin_frame(r);
    for (int i = 0; i < 3; i++) {
        tlm_thread worker;
        if (i == place && tlm_thread_start(&worker, "job", mark_job, r) == 0)
            tlm_thread_join(&worker);
        if (i < 2) mark_number(r, "game", first ^ i);
    }
    end_frame(r, 16);
}

static void only_a_workers_mark_may_move_within_its_frame(void **state) {
    rig *r = *state;
    record(r, NULL);
    play_with_a_worker(r, 1, 0);
    for (int place = 0; place < 3; place++) {
        replay(r, NULL);
        play_with_a_worker(r, place, 0);
        assert_faithful(r, "3 marks, all as recorded");
    }
    replay(r, NULL);
    play_with_a_worker(r, 1, 1);
    assert_false(telemetry_finish_replay(r->t));
}

typedef struct crew {
    rig *r;
    atomic_int hired;
    int jobs;
    bool is_backwards;
} crew;

static void do_jobs(void *user) {
    crew *c = user;
    int first = c->hired++ * c->jobs;
    for (int i = 0; i < c->jobs; i++)
        mark_number(c->r, "job", first + (c->is_backwards ? c->jobs - 1 - i : i));
}

static void play_a_busy_frame(rig *r, int jobs, bool is_backwards) {
    crew c = {r, 0, jobs, is_backwards};
    tlm_thread workers[3];
    begin_frame(r);
    for (int i = 0; i < 3; i++)
        assert_int_equal(tlm_thread_start(&workers[i], "job", do_jobs, &c), 0);
    for (int i = 0; i < jobs; i++) mark_number(r, "game", i);
    for (int i = 0; i < 3; i++) tlm_thread_join(&workers[i]);
    end_frame(r, 16);
}

static void workers_marks_match_in_any_order(void **state) {
    rig *r = *state;
    record(r, NULL);
    play_a_busy_frame(r, 100, false);
    for (int is_backwards = 0; is_backwards < 2; is_backwards++) {
        replay(r, NULL);
        play_a_busy_frame(r, 100, is_backwards);
        assert_faithful(r, "400 marks, all as recorded");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(a_replay_gives_one_line_and_changes_no_file),
        test_with_rig(replaying_twice_in_one_process_is_the_same_both_times),
        test_with_rig(a_pause_of_a_hundred_frames_in_a_menu_leaves_the_marks_matching),
        test_with_rig(a_changed_input_names_the_first_mark_that_differs),
        test_with_rig(a_mark_that_comes_early_or_late_is_a_difference),
        test_with_rig(a_changed_seed_names_the_first_mark_that_differs),
        test_with_rig(a_seed_changed_only_in_the_entropy_record_does_not_pass_unseen),
        test_with_rig(an_extra_mark_is_a_difference_and_is_shown_as_plain_text),
        test_with_rig(a_missing_last_mark_is_a_difference),
        test_with_rig(a_replay_that_is_stopped_early_is_judged_only_so_far),
        test_with_rig(past_the_end_it_says_so_once_and_play_goes_on_live),
        test_with_rig(the_state_hash_finds_the_first_frame_that_differs),
        test_with_rig(only_a_workers_mark_may_move_within_its_frame),
        test_with_rig(workers_marks_match_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
