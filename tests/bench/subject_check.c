// `telemetry check` beside jq, which only parses each line and prints one key. The full run also
// shows how check, cat and emit grow with their input.
#include "bench.h"

#include <jansson.h>
#include <stdio.h>

#define ROUNDS 3
#define GROWTH AT_MOST(12)

static bench_cost run_check(bench *b, size_t event_count) {
    bench_path telemetry = bench_own_program("telemetry");
    bench_path events = bench_event_folder(b, event_count);
    bench_path output = bench_path_in(b->folder, "check.json");
    bench_cost cost =
        bench_run_ok(b, BENCH_ARGV(telemetry.text, "check", events.text, "--json"), output.text);
    json_t *result = json_load_file(output.text, 0, NULL);
    if (json_integer_value(json_object_get(result, "events")) != (json_int_t)event_count)
        bench_fail(b, "check did not see %zu events", event_count);
    json_decref(result);
    return cost;
}

static void expect_lines(bench *b, const char *who, const char *path, size_t count) {
    if (bench_count_lines(path) != count) bench_fail(b, "%s did not write %zu lines", who, count);
    bench_remove(path);
}

static bench_cost run_jq(bench *b, const char *jq) {
    bench_path events = bench_event_folder(b, b->event_count);
    bench_path output = bench_path_in(b->folder, "names.txt");
    const char *script = "exec \"$0\" -c .event \"$1\"/*.jsonl";
    bench_cost cost = bench_run_ok(b, BENCH_ARGV("sh", "-c", script, jq, events.text), output.text);
    expect_lines(b, "jq", output.text, b->event_count);
    return cost;
}

static bench_cost print_events(bench *b, size_t event_count, const char *output) {
    bench_path telemetry = bench_own_program("telemetry");
    bench_path events = bench_event_folder(b, event_count);
    return bench_run_ok(b, BENCH_ARGV(telemetry.text, "cat", events.text), output);
}

static bench_cost run_cat(bench *b, size_t event_count) {
    return print_events(b, event_count, NULL);
}

static bench_cost run_emit(bench *b, size_t event_count) {
    enum { OWN_EVENTS = 3 }; // app_started, session_started and session_ended
    bench_path telemetry = bench_own_program("telemetry");
    bench_path input = bench_path_in(b->folder, "input.jsonl");
    print_events(b, event_count, input.text);
    const char *script = "exec \"$0\" emit --dir emitted < input.jsonl";
    bench_cost cost = bench_run_ok(b, BENCH_ARGV("sh", "-c", script, telemetry.text), NULL);
    expect_lines(b, "cat", input.text, event_count);
    expect_lines(b, "emit", bench_path_in(b->folder, "emitted").text, event_count + OWN_EVENTS);
    return cost;
}

static void compare_with_jq(bench *b) {
    bench_path jq;
    if (!bench_find_peer("jq", &jq)) {
        bench_missing_peer(b, "check_time_vs_jq", "install the package jq");
        return;
    }
    // jq is slow, so the quick run has time for it only between our three rounds.
    size_t peer_rounds = b->is_quick ? ROUNDS - 1 : ROUNDS;
    double ours_s[ROUNDS], peers_s[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        ours_s[round] = run_check(b, b->event_count).wall_s;
        if (round < peer_rounds) peers_s[round] = run_jq(b, jq.text).wall_s;
    }
    bench_ratio(b, "check_time_vs_jq", bench_median(ours_s, ROUNDS),
                bench_median(peers_s, peer_rounds), "s", AT_MOST(0.07));
}

static void compare_with_ten_times(bench *b, const char *tool, bench_cost (*run)(bench *, size_t),
                                   size_t event_count) {
    double once_s[ROUNDS], tenfold_s[ROUNDS], once_mb = 0, tenfold_mb = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        bench_cost once = run(b, event_count), tenfold = run(b, 10 * event_count);
        once_s[round] = once.wall_s;
        tenfold_s[round] = tenfold.wall_s;
        if (once.peak_mb > once_mb) once_mb = once.peak_mb;
        if (tenfold.peak_mb > tenfold_mb) tenfold_mb = tenfold.peak_mb;
    }
    char key[64];
    snprintf(key, sizeof key, "%s_time_at_10x", tool);
    bench_figure(b, key, bench_median(tenfold_s, ROUNDS) / bench_median(once_s, ROUNDS), "times",
                 GROWTH);
    snprintf(key, sizeof key, "%s_peak_mb", tool);
    bench_figure(b, key, once_mb, "MB", NO_TARGET);
    snprintf(key, sizeof key, "%s_peak_mb_at_10x", tool);
    bench_figure(b, key, tenfold_mb, "MB", NO_TARGET);
}

static void run(bench *b) {
    compare_with_jq(b);
    if (b->is_quick) return;
    // emit writes all that it reads, so it ends at the size where the readers start.
    compare_with_ten_times(b, "emit", run_emit, b->event_count / 10);
    compare_with_ten_times(b, "check", run_check, b->event_count);
    compare_with_ten_times(b, "cat", run_cat, b->event_count);
}

const bench_subject check_subject = {
    .summary = "Checking event files, beside jq; the full run needs 6 GB of disk",
    .is_in_quick = true,
    .run = run,
};
