#include "support/rig.h"

#include <stdio.h>

static void keep_line(void *user, const char *line) {
    snprintf(user, 32768, "%s", line);
}

static void the_log_sink_gives_the_line_that_every_sink_writes(void **state) {
    test_rig *rig = *state;
    static char logged[32768];
    telemetry *t = rig_start_in_memory(rig);
    telemetry_set_sink(t, telemetry_tee_sink(t, telemetry_log_sink(t, keep_line, logged),
                                             telemetry_memory_sink(rig->memory)));
    emit_step(t, 1);
    assert_string_equal(logged, rig_last_line(rig));

    telemetry_field many[2000];
    for (int i = 0; i < 2000; i++) many[i] = telemetry_int(NULL, i);
    telemetry_emit(t, "long", (telemetry_field[]){telemetry_array("a", many, 2000)}, 1);
    assert_contains(logged, ",1999]}}");
    assert_string_equal(logged, rig_last_line(rig));
}

static void the_memory_sink_finds_lines_by_name_after_the_subsystem_is_gone(void **state) {
    test_rig *rig = *state;
    telemetry *t = rig_start_in_memory(rig);
    emit_step(t, 0);
    telemetry_emit(t, "jump", NULL, 0);
    emit_step(t, 1);
    rig_stop(rig);
    assert_int_equal(telemetry_memory_count(rig->memory, NULL), 3);
    assert_int_equal(telemetry_memory_count(rig->memory, "step"), 2);
    assert_contains(telemetry_memory_line(rig->memory, "step", 1), "{\"n\":1}");
    assert_null(telemetry_memory_line(rig->memory, "step", 2));
}

typedef struct picky_sink {
    int flushes, destroys;
} picky_sink;

static telemetry_status refuse_steps(void *self, const telemetry_envelope *envelope,
                                     const telemetry_event *event) {
    (void)self, (void)envelope;
    return strcmp(event->name.data, "step") == 0 ? TELEMETRY_REJECTED : TELEMETRY_OK;
}

static telemetry_status count_flush(void *self, uint32_t timeout_ms) {
    (void)timeout_ms;
    ((picky_sink *)self)->flushes++;
    return TELEMETRY_OK;
}

static void count_destroy(void *self, uint32_t timeout_ms) {
    (void)timeout_ms;
    ((picky_sink *)self)->destroys++;
}

static void a_tee_serves_both_sinks_and_counts_what_either_refuses(void **state) {
    test_rig *rig = *state;
    static const telemetry_sink_vtable vtable = {
        .emit = refuse_steps, .flush = count_flush, .destroy = count_destroy};
    picky_sink picky = {0};
    telemetry *t = rig_start_in_memory(rig);
    telemetry_set_sink(t, telemetry_tee_sink(t, (telemetry_sink){&vtable, &picky},
                                             telemetry_memory_sink(rig->memory)));
    emit_step(t, 0);
    telemetry_flush(t, 1000);
    assert_event_names(rig, "step events_dropped");
    assert_last_payload(rig, "{\"count\":1,\"reason\":\"rejected\"}");
    assert_true(picky.flushes > 0 && picky.destroys == 0);
    rig_stop(rig);
    assert_int_equal(picky.destroys, 1);
}

static telemetry_status refuse_all(void *self, const telemetry_envelope *envelope,
                                   const telemetry_event *event) {
    (void)self, (void)envelope, (void)event;
    return TELEMETRY_IO_ERROR;
}

static void a_broken_branch_does_not_inflate_the_counts_in_the_other(void **state) {
    test_rig *rig = *state;
    static const telemetry_sink_vtable vtable = {.emit = refuse_all};
    telemetry *t = rig_start_in_memory(rig);
    telemetry_set_sink(t, telemetry_tee_sink(t, (telemetry_sink){&vtable, NULL},
                                             telemetry_memory_sink(rig->memory)));
    for (int n = 0; n < 100; n++) emit_step(t, n);
    telemetry_flush(t, 1000);
    rig_stop(rig);
    rig_read(rig);
    assert_int_equal(rig_dropped(rig, "io_error"), 100);
}

static void calls_beyond_the_size_of_a_vtable_are_not_made(void **state) {
    test_rig *rig = *state;
    static const telemetry_sink_vtable vtable = {.size = offsetof(telemetry_sink_vtable, destroy),
                                                 .emit = refuse_steps,
                                                 .flush = count_flush,
                                                 .destroy = count_destroy};
    picky_sink picky = {0};
    telemetry_set_sink(rig_start_in_memory(rig), (telemetry_sink){&vtable, &picky});
    rig_stop(rig);
    assert_true(picky.flushes == 1 && picky.destroys == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(the_log_sink_gives_the_line_that_every_sink_writes),
        test_with_rig(the_memory_sink_finds_lines_by_name_after_the_subsystem_is_gone),
        test_with_rig(a_tee_serves_both_sinks_and_counts_what_either_refuses),
        test_with_rig(a_broken_branch_does_not_inflate_the_counts_in_the_other),
        test_with_rig(calls_beyond_the_size_of_a_vtable_are_not_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
