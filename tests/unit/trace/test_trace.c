#include "support/test.h"

#include <telemetry/trace.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct host {
    int warnings;
    int allocations_left;
} host;

static void count_warning(void *user, telemetry_status code, const char *message) {
    assert_int_not_equal(code, TELEMETRY_OK);
    assert_contains(message, "trace.jsonl");
    ((host *)user)->warnings++;
}

static void *allocate_while_allowed(void *user, size_t size) {
    return ((host *)user)->allocations_left-- > 0 ? malloc(size) : NULL;
}

static void release(void *user, void *block) {
    (void)user;
    free(block);
}

static telemetry_trace *open_in(const char *folder, host *h, bool replace) {
    telemetry_trace_config config = {.size = sizeof config,
                                     .allocator = {allocate_while_allowed, release, h},
                                     .warning = {count_warning, h},
                                     .replace = replace};
    return telemetry_trace_open(path_in(folder, "trace.jsonl").text, &config);
}

static void write_frame(telemetry_trace *trace, int frame) {
    telemetry_field field = telemetry_int("frame", frame);
    telemetry_trace_write(trace, &field, 1);
}

static void assert_trace_is(const char *folder, const char *expected) {
    char *text = read_file(path_in(folder, "trace.jsonl").text, NULL);
    assert_string_equal(text, expected);
    free(text);
}

/// Checks that the file is frames 0, 1, 2 and so on, and returns how many.
static int count_frames(const char *folder) {
    char *text = read_file(path_in(folder, "trace.jsonl").text, NULL);
    int frame = 0;
    for (const char *at = text; *at; frame++) {
        char line[32];
        size_t size = (size_t)snprintf(line, sizeof line, "{\"frame\":%d}\n", frame);
        assert_int_equal(strncmp(at, line, size), 0);
        at += size;
    }
    free(text);
    return frame;
}

static void values_stay_exact(void **state) {
    telemetry_field reals[] = {telemetry_float(NULL, 0.1F), telemetry_double(NULL, 3),
                               telemetry_double(NULL, NAN), telemetry_float(NULL, -INFINITY)};
    telemetry_field inner[] = {telemetry_bool("on", true), telemetry_null("target")};
    telemetry_field fields[] = {telemetry_int("low", INT64_MIN), telemetry_uint("rng", UINT64_MAX),
                                telemetry_array("reals", reals, COUNT_OF(reals)),
                                telemetry_object("in", inner, COUNT_OF(inner)),
                                telemetry_string("say", "\"hi\"\n")};
    telemetry_trace *trace = telemetry_trace_open(path_in(*state, "trace.jsonl").text, NULL);
    telemetry_trace_write(trace, fields, COUNT_OF(fields));
    assert_int_equal(telemetry_trace_close(trace), TELEMETRY_OK);
    assert_trace_is(*state, "{\"low\":-9223372036854775808,\"rng\":18446744073709551615,"
                            "\"reals\":[0.10000000149011612,3.0,NaN,-Infinity],"
                            "\"in\":{\"on\":true,\"target\":null},\"say\":\"\\\"hi\\\"\\n\"}\n");
}

static void a_flush_puts_every_state_in_the_file(void **state) {
    host h = {.allocations_left = 100};
    telemetry_trace *trace = open_in(*state, &h, false);
    for (int frame = 0; frame < 20000; frame++) write_frame(trace, frame);
    assert_int_equal(telemetry_trace_flush(trace), TELEMETRY_OK);
    assert_int_equal(count_frames(*state), 20000);
    assert_int_equal(telemetry_trace_close(trace), TELEMETRY_OK);
    assert_int_equal(h.warnings, 0);
}

static void a_file_is_replaced_only_on_request(void **state) {
    host h = {.allocations_left = 100};
    write_file(path_in(*state, "trace.jsonl").text, "an earlier, longer run\n", 23);
    telemetry_trace *trace = open_in(*state, &h, false);
    assert_null(trace);
    write_frame(trace, 0);
    assert_int_equal(telemetry_trace_close(trace), TELEMETRY_OK);
    assert_int_equal(h.warnings, 1);
    assert_trace_is(*state, "an earlier, longer run\n");

    trace = open_in(*state, &h, true);
    write_frame(trace, 0);
    assert_int_equal(telemetry_trace_close(trace), TELEMETRY_OK);
    assert_int_equal(count_frames(*state), 1);
}

static void a_config_with_no_size_is_still_read(void **state) {
    write_file(path_in(*state, "trace.jsonl").text, "an earlier run\n", 15);
    telemetry_trace_config config = {.replace = true};
    telemetry_trace *trace = telemetry_trace_open(path_in(*state, "trace.jsonl").text, &config);
    write_frame(trace, 0);
    assert_int_equal(telemetry_trace_close(trace), TELEMETRY_OK);
    assert_int_equal(count_frames(*state), 1);
}

static void a_state_that_holds_itself_ends_the_trace_with_no_hole(void **state) {
    host h = {.allocations_left = 100};
    telemetry_trace *trace = open_in(*state, &h, false);
    telemetry_field loop = telemetry_null(NULL);
    loop = telemetry_object("loop", &loop, 1);
    write_frame(trace, 0);
    telemetry_trace_write(trace, &loop, 1);
    write_frame(trace, 2);
    assert_int_equal(telemetry_trace_close(trace), TELEMETRY_TOO_LARGE);
    assert_int_equal(h.warnings, 1);
    assert_int_equal(count_frames(*state), 1);
}

static void each_failed_allocation_is_one_warning_and_leaves_whole_lines(void **state) {
    for (int allowed = 1;; allowed++) {
        host h = {.allocations_left = allowed};
        telemetry_trace *trace = open_in(*state, &h, true);
        for (int frame = 0; frame < 10000; frame++) write_frame(trace, frame);
        telemetry_status status = telemetry_trace_close(trace);
        bool has_failed = h.allocations_left < 0;
        assert_int_equal(status, has_failed ? TELEMETRY_NO_MEMORY : TELEMETRY_OK);
        assert_int_equal(h.warnings, has_failed);
        assert_int_equal(count_frames(*state) < 10000, has_failed);
        if (!has_failed) break;
    }
}

static void expect_printable(void *user, telemetry_status code, const char *message) {
    assert_contains(message, "no?such?folder");
    count_warning(user, code, message);
}

static void a_warning_holds_none_of_a_paths_control_characters(void **state) {
    host h = {0};
    telemetry_trace_config config = {.warning = {expect_printable, &h}};
    assert_null(
        telemetry_trace_open(path_in(*state, "no\nsuch\033folder/trace.jsonl").text, &config));
    assert_int_equal(h.warnings, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(values_stay_exact),
        test_in_folder(a_flush_puts_every_state_in_the_file),
        test_in_folder(a_file_is_replaced_only_on_request),
        test_in_folder(a_config_with_no_size_is_still_read),
        test_in_folder(a_state_that_holds_itself_ends_the_trace_with_no_hole),
        test_in_folder(each_failed_allocation_is_one_warning_and_leaves_whole_lines),
        test_in_folder(a_warning_holds_none_of_a_paths_control_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
