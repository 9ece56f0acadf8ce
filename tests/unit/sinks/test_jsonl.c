#include "platform/clock.h"
#include "support/rig.h"

#include <stdatomic.h>
#include <stdio.h>

#define NEVER_MS 3600000

static uint64_t size_of(const char *path) {
    tlm_path_info info;
    assert_int_equal(tlm_path_stat(path, &info), 0);
    return info.size;
}

static void wait_for_a_write(test_rig *rig) {
    test_path file;
    assert_int_equal(rig_find_files(rig, ".jsonl", &file), 1);
    for (uint64_t deadline_ns = tlm_deadline_ns(60000); size_of(file.text) == 0; tlm_sleep_ms(1)) {
        assert_true(tlm_remaining_ms(deadline_ns) > 0);
    }
}

static void the_file_is_named_by_time_and_instance_and_a_clean_exit_leaves_no_spool(void **state) {
    test_rig *rig = *state;
    rig_take_clocks(rig);
    emit_step(rig_start_with_file(rig), 0);
    assert_int_equal(rig_find_files(rig, ".spool", NULL), 1);
    rig_stop(rig);

    test_path file;
    char name[64];
    assert_int_equal(rig_find_files(rig, "", &file), 1);
    json_t *instance = json_object_get(json_array_get(rig_read(rig), 0), "instance_id");
    snprintf(name, sizeof name, "session_20261225T045426Z_%.8s.jsonl", json_string_value(instance));
    assert_string_equal(tlm_path_name(file.text), name);
}

static void map_change_does_not_relabel_queued_events(void **state) {
    test_rig *rig = *state;
    rig->config.drain_ms = NEVER_MS;
    telemetry *t = rig_start_with_file(rig);
    char map[] = "map0";
    for (; map[3] < '3'; map[3]++) {
        telemetry_set_map(t, map);
        emit_step(t, 0);
    }
    assert_int_equal(telemetry_flush(t, 60000), TELEMETRY_OK);
    json_t *events = rig_read(rig);
    for (size_t i = 0; i < 3; i++) {
        map[3] = (char)('0' + i);
        assert_string_equal(json_string_value(json_object_get(json_array_get(events, i), "map")),
                            map);
    }
}

static void the_thread_writes_on_its_timer(void **state) {
    test_rig *rig = *state;
    rig->config.drain_ms = 5;
    emit_step(rig_start_with_file(rig), 0);
    wait_for_a_write(rig);
}

static void the_thread_writes_when_the_ring_is_half_full(void **state) {
    test_rig *rig = *state;
    rig->config.drain_ms = NEVER_MS;
    rig->config.ring_bytes = 128 << 10;
    telemetry *t = rig_start_with_file(rig);
    telemetry_field text = telemetry_sized_string("s", (char[250]){0}, 250);
    for (int n = 0; n < 270; n++) telemetry_emit(t, "e", &text, 1);
    wait_for_a_write(rig);
}

static void events_of_any_size_survive_many_laps_of_the_ring(void **state) {
    test_rig *rig = *state;
    rig->config.ring_bytes = 128 << 10;
    rig->config.wait_when_full = true;
    telemetry *t = rig_start_with_file(rig);
    telemetry_field items[1000];
    for (int i = 0; i < 1000; i++) items[i] = telemetry_string(NULL, "0123456789");
    uint64_t seed = 6;
    for (int n = 0; n < 3000; n++) {
        size_t count = next_random(&seed) % (n % 50 ? 20 : 1000);
        telemetry_field fields[] = {telemetry_int("n", n), telemetry_array("a", items, count)};
        telemetry_emit(t, "step", fields, 2);
    }
    rig_stop(rig);
    assert_int_equal(json_array_size(rig_read(rig)), 3000);
    assert_steps(rig, 3000);
}

static void *count_allocation(void *count, size_t size) {
    atomic_fetch_add((atomic_int *)count, 1);
    return malloc(size);
}

static void release(void *count, void *block) {
    (void)count;
    free(block);
}

static void emit_allocates_nothing(void **state) {
    test_rig *rig = *state;
    static atomic_int allocations;
    rig->config.allocator = (telemetry_allocator){count_allocation, release, &allocations};
    telemetry *t = rig_start_with_file(rig);
    int at_start = allocations;
    for (int n = 0; n < 10000; n++) emit_step(t, n);
    assert_true(at_start > 0);
    assert_int_equal(allocations, at_start);
}

static void a_full_folder_stays_under_its_cap_and_loses_nothing_uncounted(void **state) {
    test_rig *rig = *state;
    rig->config.folder_bytes = 1 << 20;
    rig->config.wait_when_full = true;
    test_path earlier = path_in(rig->folder, "earlier.dat"), file, spool;
    static const char filler[100000];
    write_file(earlier.text, filler, sizeof filler);
    telemetry *t = rig_start_with_file(rig);
    telemetry_begin_session(t, NULL);
    for (int n = 0; n < 10000; n++) emit_step(t, n);
    telemetry_flush(t, 60000);
    rig_find_files(rig, ".spool", &spool);
    uint64_t others = size_of(spool.text) + size_of(earlier.text);
    rig_stop(rig);

    rig_find_files(rig, ".jsonl", &file);
    assert_in_range(others + size_of(file.text), 900 << 10, 1 << 20);
    rig_read(rig);
    assert_int_equal(rig_count(rig, "step") + rig_dropped(rig, "folder_full"), 10000);
    assert_int_equal(rig_count(rig, "session_ended"), 1);
    assert_int_equal(rig->warning_count, 1);
    assert_contains(rig->warning, "has reached its cap of 1 MiB");
}

static void two_subsystems_in_one_second_have_a_file_each(void **state) {
    test_rig *rig = *state;
    rig_take_clocks(rig);
    rig->config.drain_ms = NEVER_MS;
    telemetry *first = rig_start_with_file(rig);
    emit_step(first, 0);
    emit_step(rig_start_with_file(rig), 0);
    rig_stop(rig); // By now it has looked for dead spools.
    assert_int_equal(rig_find_files(rig, ".spool", NULL), 1);
    telemetry_destroy(first);
    assert_event_names(rig, "step step");
    assert_int_equal(rig_find_files(rig, "", NULL), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(the_file_is_named_by_time_and_instance_and_a_clean_exit_leaves_no_spool),
        test_with_rig(map_change_does_not_relabel_queued_events),
        test_with_rig(the_thread_writes_on_its_timer),
        test_with_rig(the_thread_writes_when_the_ring_is_half_full),
        test_with_rig(events_of_any_size_survive_many_laps_of_the_ring),
        test_with_rig(emit_allocates_nothing),
        test_with_rig(a_full_folder_stays_under_its_cap_and_loses_nothing_uncounted),
        test_with_rig(two_subsystems_in_one_second_have_a_file_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
