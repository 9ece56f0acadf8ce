#include "support/rig.h"

#include <stdatomic.h>

#define STEPS 5000

typedef struct crowd {
    telemetry *t;
    tlm_thread threads[100];
    int count;
    atomic_int finished;
} crowd;

static void start_crowd(crowd *all, int count, void (*run)(void *)) {
    all->count = count;
    for (int i = 0; i < count; i++) {
        assert_int_equal(tlm_thread_start(&all->threads[i], "player", run, all), 0);
    }
}

static void join_crowd(crowd *all) {
    for (int i = 0; i < all->count; i++) tlm_thread_join(&all->threads[i]);
}

static void emit_steps(void *argument) {
    crowd *all = argument;
    for (int n = 0; n < STEPS; n++) {
        emit_step(all->t, n);
        if (n % 256 == 0) tlm_thread_yield();
    }
    all->finished++;
}

static void no_event_is_lost_or_torn_while_the_sink_and_the_map_change(void **state) {
    test_rig *rig = *state;
    static const char *const maps[] = {"gym", "a_much_longer_name_than_the_gym"};
    crowd all = {.t = rig_start_with_file(rig)};
    telemetry_set_map(all.t, maps[0]);
    start_crowd(&all, 4, emit_steps);
    for (int change = 0; all.finished < 4; change++) {
        telemetry_set_map(all.t, maps[change % 2]);
        if (change % 64 == 0 && change < 64 * 50) {
            telemetry_set_sink(all.t, telemetry_jsonl_sink(all.t, NULL));
        }
    }
    join_crowd(&all);
    rig_stop(rig);

    static bool is_seen[4 * STEPS];
    size_t i;
    json_t *events = rig_read(rig), *event;
    assert_int_equal(json_array_size(events), 4 * STEPS);
    json_array_foreach(events, i, event) {
        const char *map = json_string_value(json_object_get(event, "map"));
        assert_true(strcmp(map, maps[0]) == 0 || strcmp(map, maps[1]) == 0);
        json_int_t seq = json_integer_value(json_object_get(event, "seq"));
        assert_true(seq < 4 * STEPS && !is_seen[seq]);
        is_seen[seq] = true;
    }
}

typedef struct meeting {
    atomic_int arrived, left;
    int left_when_destroyed;
} meeting;

static telemetry_status wait_for_a_hundred(void *self, const telemetry_envelope *envelope,
                                           const telemetry_event *event) {
    (void)envelope, (void)event;
    meeting *place = self;
    for (place->arrived++; place->arrived < 100;) tlm_thread_yield();
    place->left++;
    return TELEMETRY_OK;
}

static void close_meeting(void *self, uint32_t timeout_ms) {
    (void)timeout_ms;
    meeting *place = self;
    place->left_when_destroyed = place->left;
}

static void emit_once(void *argument) {
    emit_step(((crowd *)argument)->t, 0);
}

static void a_sink_outlives_a_hundred_threads_that_are_inside_it(void **state) {
    test_rig *rig = *state;
    static const telemetry_sink_vtable vtable = {.emit = wait_for_a_hundred,
                                                 .destroy = close_meeting};
    meeting place = {0};
    crowd all = {.t = rig_start_in_memory(rig)};
    telemetry_set_sink(all.t, (telemetry_sink){&vtable, &place});
    start_crowd(&all, 100, emit_once);
    while (place.arrived < 100) tlm_thread_yield();
    telemetry_set_sink(all.t, telemetry_null_sink());
    assert_int_equal(place.left_when_destroyed, 100);
    join_crowd(&all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(no_event_is_lost_or_torn_while_the_sink_and_the_map_change),
        test_with_rig(a_sink_outlives_a_hundred_threads_that_are_inside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
