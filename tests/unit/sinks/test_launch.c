#include "support/rig.h"

#include <stdio.h>

#define LAUNCH(rig, ...)                                                                           \
    (rig)->t = telemetry_launch(&(rig)->config, COUNT_OF(((char *[]){"game", __VA_ARGS__})),       \
                                (char *[]){"game", __VA_ARGS__})

static void assert_reply(test_rig *rig, const char *line, const char *part) {
    char reply[1024];
    assert_true(telemetry_console(rig->t, line, reply, sizeof reply));
    assert_contains(reply, part);
}

static void with_no_flag_nothing_is_written(void **state) {
    test_rig *rig = *state;
    LAUNCH(rig, "-windowed", "--", "-telemetry");
    assert_reply(rig, "telemetry.Status", "sink: null; 0 emitted");
    assert_int_equal(rig_find_files(rig, "", NULL) + rig->warning_count, 0);
}

static void the_editor_logs_unless_a_file_is_asked_for(void **state) {
    test_rig *rig = *state;
    rig->config.editor = true;
    LAUNCH(rig, "-windowed");
    assert_reply(rig, "telemetry.Status", "sink: log; 1 emitted");
    rig_stop(rig);
    LAUNCH(rig, "--TELEMETRY");
    assert_reply(rig, "telemetry.Status", "sink: file ");
    rig_stop(rig);
    assert_event_names(rig, "app_started");
}

static void the_folder_may_have_any_name(void **state) {
    test_rig *rig = *state;
    test_path folder = path_in(rig->folder, "Игрок 1/テスト");
    char flag[TLM_PATH_SIZE + 32];
    snprintf(flag, sizeof flag, "-Telemetry-Dir=%s", folder.text);
    LAUNCH(rig, "-telemetry", flag);
    rig_stop(rig);
    rig->config.directory = folder.text;
    assert_event_names(rig, "app_started");
}

static void a_folder_that_cannot_be_written_is_one_warning(void **state) {
    test_rig *rig = *state;
    write_file(path_in(rig->folder, "file").text, "", 0);
    test_path folder = path_in(rig->folder, "file/below");
    rig->config.directory = folder.text;
    LAUNCH(rig, "-telemetry");
    for (int n = 0; n < 100; n++) emit_step(rig->t, n);
    rig_stop(rig);
    assert_int_equal(rig->warning_count, 1);
    assert_contains(rig->warning, "below");
    assert_contains(rig->warning, "events are not saved");
}

static void a_misspelt_flag_is_named_without_its_value(void **state) {
    test_rig *rig = *state;
    LAUNCH(rig, "-telemetry-ur=secret");
    assert_int_equal(rig->warning_count, 1);
    assert_string_equal(rig->warning, "-telemetry-ur: no such switch; it is ignored");
}

static void the_console_turns_the_file_on_and_off(void **state) {
    test_rig *rig = *state;
    LAUNCH(rig, "-windowed");
    assert_reply(rig, "telemetry.File 1", "sink: file ");
    emit_step(rig->t, 0);
    assert_reply(rig, " TELEMETRY.flush\n", "flush: ok");
    assert_event_names(rig, "step");
    assert_reply(rig, "telemetry.File 0", "sink: null");
    emit_step(rig->t, 100);
    assert_reply(rig, "telemetry.File=on", "sink: file ");
    emit_step(rig->t, 1);
    rig_stop(rig);
    rig_read(rig);
    assert_steps(rig, 2);
    assert_int_equal(rig_find_files(rig, "", NULL), 2);
}

static void the_console_explains_a_mistake_and_leaves_other_lines_alone(void **state) {
    test_rig *rig = *state;
    LAUNCH(rig, "-windowed");
    assert_reply(rig, "telemetry.File maybe", "telemetry.File takes 0 or 1");
    assert_reply(rig, "telemetry.Fiel 1", "telemetry.File 0|1");
    assert_true(telemetry_console(rig->t, "telemetry.", NULL, 0));
    assert_false(telemetry_console(rig->t, "cheat.god", NULL, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(with_no_flag_nothing_is_written),
        test_with_rig(the_editor_logs_unless_a_file_is_asked_for),
        test_with_rig(the_folder_may_have_any_name),
        test_with_rig(a_folder_that_cannot_be_written_is_one_warning),
        test_with_rig(a_misspelt_flag_is_named_without_its_value),
        test_with_rig(the_console_turns_the_file_on_and_off),
        test_with_rig(the_console_explains_a_mistake_and_leaves_other_lines_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
