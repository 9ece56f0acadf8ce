/// Whatever fails, the game goes on, and no event is lost unannounced, torn or written twice.
#include "faults.h"

#include <telemetry/consent.h>
#include <telemetry/crash.h>

#include <sys/wait.h>
#include <unistd.h>

#define STEPS 20

static telemetry_counts counts;

static telemetry *launch(test_rig *rig) {
    return telemetry_launch(&rig->config, 2, (char *[]){"game", "-telemetry"});
}

static void play_with_files(test_rig *rig) {
    telemetry_config config = rig->config;
    config.directory = ".";
    telemetry *t = telemetry_launch(&config, 2, (char *[]){"game", "-telemetry"});
    telemetry_install_crash_handler(t);
    telemetry_begin_session(t, NULL);
    telemetry_set_player_id(t, "player");
    telemetry_set_context(t, (telemetry_field[]){telemetry_string("variant", "b")}, 1);
    telemetry_set_rate_limit(t, "step", 1000);
    for (int i = 0; i < STEPS; i++) {
        emit_step(t, i);
        if (i == 5) telemetry_flush(t, rig->config.shutdown_ms);
        if (i == 10) telemetry_set_sink(t, telemetry_jsonl_sink(t, NULL));
    }
    telemetry_end_session(t);
    counts = telemetry_get_counts(t);
    telemetry_destroy(t);
}

static void check_files(test_rig *rig) {
    recover_folder(rig);
    uint64_t numbers = 0;
    size_t i;
    json_t *events = rig_read(rig), *event;
    json_array_foreach(events, i, event) {
        uint64_t number = UINT64_C(1) << json_integer_value(json_object_get(event, "seq"));
        assert_false(numbers & number);
        numbers |= number;
    }
    // With neither a spool nor a file to write, all that is left to do is to warn.
    if (current_fault_span() != FAULT_EVERYTHING) {
        assert_int_equal(json_array_size(events) + counts.dropped, counts.emitted);
    }
    if (rig->warning_count == 0) assert_steps(rig, STEPS);
}

static void events_are_written_or_the_game_is_warned(void **state) {
    (void)state;
    fail_each_call((trial){NULL, play_with_files, check_files});
}

static size_t lines_kept, lines_logged;

static void count_line(void *user, const char *line) {
    (void)user, (void)line;
    lines_logged++;
}

static void play_in_memory(test_rig *rig) {
    lines_logged = 0;
    telemetry *t = telemetry_create(&rig->config);
    telemetry_memory *memory = telemetry_memory_create(NULL);
    telemetry_set_sink(t, telemetry_tee_sink(t, telemetry_memory_sink(memory),
                                             telemetry_log_sink(t, count_line, NULL)));
    telemetry_field many[60];
    for (size_t i = 0; i < COUNT_OF(many); i++) many[i] = telemetry_string(NULL, rig->folder);
    for (int i = 0; i < STEPS; i++) {
        telemetry_emit(t, "long", (telemetry_field[]){telemetry_array("a", many, 3 * i)}, 1);
    }
    counts = telemetry_get_counts(t);
    lines_kept = memory ? telemetry_memory_count(memory, NULL) : lines_logged;
    telemetry_set_sink(t, telemetry_null_sink());
    telemetry_destroy(t);
    telemetry_memory_destroy(memory);
}

static void check_memory(test_rig *rig) {
    if (rig->warning_count > 0) return;
    assert_true(counts.emitted >= STEPS);
    assert_true(lines_kept + counts.dropped >= counts.emitted);
    assert_true(lines_logged + counts.dropped >= counts.emitted);
}

static void the_other_sinks_count_what_they_lose(void **state) {
    (void)state;
    fail_each_call((trial){NULL, play_in_memory, check_memory});
}

static void kill_a_game(test_rig *rig) {
    pid_t child = fork();
    if (child == 0) {
        telemetry *t = launch(rig);
        for (int i = 0; i < STEPS; i++) {
            emit_step(t, i);
            if (i == 5) telemetry_flush(t, rig->config.shutdown_ms);
        }
        raise(SIGKILL);
    }
    waitpid(child, NULL, 0);
}

/// One kill serves every run, because a fork is slow under a sanitizer.
static void leave_a_spool(test_rig *rig) {
    static struct {
        const char *name;
        char *bytes;
        size_t size;
    } files[] = {{.name = "session_old.jsonl"}, {.name = "session_old.spool"}};
    if (!files[0].bytes) kill_a_game(rig);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        test_path left;
        if (rig_find_files(rig, strchr(files[i].name, '.'), &left) > 0) {
            files[i].bytes = read_file(left.text, &files[i].size);
            tlm_path_remove(left.text);
        }
        assert_non_null(files[i].bytes);
        write_file(files[i].name, files[i].bytes, files[i].size);
    }
}

static void launch_and_quit(test_rig *rig) {
    telemetry_destroy(launch(rig));
}

static void check_recovered(test_rig *rig) {
    recover_folder(rig);
    rig_read(rig);
    assert_steps(rig, STEPS);
}

static void a_recovery_that_fails_leaves_every_event_for_the_next(void **state) {
    (void)state;
    fail_each_call((trial){leave_a_spool, launch_and_quit, check_recovered});
}

static telemetry_status refusal, erasure;

static void refuse_and_erase(test_rig *rig) {
    telemetry *t = launch(rig);
    telemetry_set_consent(t, TELEMETRY_CONSENT_GRANTED);
    emit_step(t, 0);
    refusal = t ? telemetry_set_consent(t, TELEMETRY_CONSENT_REFUSED) : TELEMETRY_NO_MEMORY;
    telemetry_emit(t, "after_refusal", NULL, 0);
    erasure = t ? telemetry_erase(t) : TELEMETRY_NO_MEMORY;
    telemetry_destroy(t);
}

static void check_refused(test_rig *rig) {
    recover_folder(rig);
    size_t left = json_array_size(rig_read(rig));
    assert_int_equal(rig_count(rig, "after_refusal"), 0);
    if (erasure == TELEMETRY_OK) assert_int_equal(left, 0);
    rig->t = launch(rig);
    if (refusal == TELEMETRY_OK) {
        assert_int_equal(telemetry_get_consent(rig->t), TELEMETRY_CONSENT_REFUSED);
    }
}

static void a_refusal_and_an_erasure_hold_or_report_that_they_do_not(void **state) {
    (void)state;
    fail_each_call((trial){NULL, refuse_and_erase, check_refused});
}

static void refuse(test_rig *rig) {
    telemetry *t = launch(rig);
    assert_int_equal(telemetry_set_consent(t, TELEMETRY_CONSENT_REFUSED), TELEMETRY_OK);
    telemetry_destroy(t);
}

static void play_a_step(test_rig *rig) {
    telemetry *t = launch(rig);
    emit_step(t, 0);
    telemetry_destroy(t);
}

static void check_no_step(test_rig *rig) {
    recover_folder(rig);
    rig_read(rig);
    assert_steps(rig, 0);
}

static void a_refusal_that_cannot_be_read_still_holds(void **state) {
    (void)state;
    fail_each_call((trial){refuse, play_a_step, check_no_step});
}

int main(void) {
    setenv("XDG_DATA_HOME", "/proc/self/cwd", 1); // An erasure must not reach the user's journals
    // A thread keeps the stack that its first crash handler sets aside, which is no leak.
    telemetry *t = telemetry_create(NULL);
    telemetry_prepare_thread_for_crash(t);
    telemetry_destroy(t);

    const struct CMUnitTest tests[] = {
        test_with_faults(events_are_written_or_the_game_is_warned),
        test_with_faults(the_other_sinks_count_what_they_lose),
        test_with_faults(a_recovery_that_fails_leaves_every_event_for_the_next),
        test_with_faults(a_refusal_and_an_erasure_hold_or_report_that_they_do_not),
        test_with_faults(a_refusal_that_cannot_be_read_still_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
