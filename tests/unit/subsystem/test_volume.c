#include "support/rig.h"

#include <stdio.h>

/// Plays numbered sessions of three steps each, and notes which kept their steps.
static size_t play_sessions(test_rig *rig, double rate, bool *was_kept, size_t count) {
    telemetry *t = rig_start_in_memory(rig);
    telemetry_set_sample_rate(t, "step", rate);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "match %u", (unsigned)i);
        telemetry_begin_session(t, name);
        uint64_t before = telemetry_get_counts(t).emitted;
        for (int n = 0; n < 3; n++) emit_step(t, n);
        uint64_t steps = telemetry_get_counts(t).emitted - before;
        assert_true(steps == 0 || steps == 3);
        kept += was_kept[i] = steps == 3;
    }
    rig_stop(rig);
    return kept;
}

static void sampling_keeps_whole_sessions_and_every_peer_the_same_ones(void **state) {
    test_rig *rig = *state;
    bool on_server[1000], on_client[1000];
    assert_in_range(play_sessions(rig, 0.25, on_server, 1000), 200, 300);
    play_sessions(rig, 0.25, on_client, 1000);
    assert_memory_equal(on_server, on_client, sizeof on_server);
    assert_contains(telemetry_memory_line(rig->memory, "step", 0), "\"sample_rate\":0.25}");
    assert_int_equal(telemetry_memory_count(rig->memory, "events_dropped"), 0);
}

static void a_rate_can_change_in_play_and_spares_the_librarys_events(void **state) {
    test_rig *rig = *state;
    telemetry *t = rig_start_in_memory(rig);
    telemetry_set_sample_rate(t, "step", 0);
    telemetry_set_sample_rate(t, "session_started", 0);
    telemetry_begin_session(t, NULL);
    emit_step(t, 0);
    telemetry_set_sample_rate(t, "step", 1);
    telemetry_set_sample_rate(t, "step", -1);
    emit_step(t, 1);
    assert_event_names(rig, "session_started step");
    assert_last_payload(rig, "{\"n\":1}");
    assert_contains(rig->warning, "step: a sample rate is from 0 to 1");
}

static void a_rate_limit_counts_what_it_leaves_out_and_makes_no_gap(void **state) {
    test_rig *rig = *state;
    rig_take_clocks(rig);
    telemetry *t = rig_start_in_memory(rig);
    telemetry_set_rate_limit(t, "step", 10);
    for (int second = 0; second < 3; second++, rig->wall_ns += 1000000000) {
        for (int n = 0; n < 25; n++) emit_step(t, n);
    }
    telemetry_flush(t, 1000);
    assert_int_equal(json_array_size(rig_read(rig)), telemetry_get_counts(t).emitted);
    assert_int_equal(rig_count(rig, "step"), 30);
    assert_int_equal(rig_dropped(rig, "rate_limited"), 45);
}

static void a_clock_that_steps_back_does_not_shut_a_limited_event_out(void **state) {
    test_rig *rig = *state;
    rig_take_clocks(rig);
    telemetry *t = rig_start_in_memory(rig);
    telemetry_set_rate_limit(t, "step", 1);
    emit_step(t, 0);
    rig->wall_ns -= INT64_C(3600000000000);
    emit_step(t, 1);
    assert_event_names(rig, "step step");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(sampling_keeps_whole_sessions_and_every_peer_the_same_ones),
        test_with_rig(a_rate_can_change_in_play_and_spares_the_librarys_events),
        test_with_rig(a_rate_limit_counts_what_it_leaves_out_and_makes_no_gap),
        test_with_rig(a_clock_that_steps_back_does_not_shut_a_limited_event_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
