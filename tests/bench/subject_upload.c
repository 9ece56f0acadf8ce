// What a server's state does to emit, and `telemetry upload` beside gzip piped into curl.
#include "server.h"
#include "trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_ROUNDS 3

static void measure_emit(bench *b) {
    enum { UP, SLOW, DOWN, COUNT };
    static const server_state states[COUNT] = {SERVER_UP, SERVER_SLOW, SERVER_DOWN};
    test_server servers[COUNT];
    contestant games[COUNT];
    trial trials[COUNT];
    for (int i = 0; i < COUNT; i++) {
        server_start(&servers[i], states[i], "/dev/null");
        games[i] = (contestant){"bench_emit_upload", servers[i].url, "build bench_emit_upload"};
        trials[i] = (trial){.who = &games[i], "bursts", b->is_quick ? 500 : 1000};
    }
    run_trials(b, trials, COUNT, b->is_quick ? 5 : 27);
    double least_ns = INFINITY, most_ns = 0;
    for (int i = 0; i < COUNT; i++) {
        server_stop(&servers[i]);
        if (i != DOWN && servers[i].requests == 0) bench_fail(b, "a game uploaded nothing");
        least_ns = fmin(least_ns, trials[i].figures[0]);
        most_ns = fmax(most_ns, trials[i].figures[0]);
    }
    compare_trials(b, "emit_server_slow_vs_up", &trials[SLOW], &trials[UP], 0, "ns", AT_MOST(1.1));
    compare_trials(b, "emit_server_down_vs_up", &trials[DOWN], &trials[UP], 0, "ns", AT_MOST(1.1));
    bench_ratio(b, "emit_worst_server_vs_best", most_ns, least_ns, "ns", AT_MOST(1.1));
}

/// Records of delivery go beside the files, so `in` gets folders of links to the shared ones.
static void link_input(bench *b, const char *copies) {
    const char *script = "for n in $(seq $1); do mkdir -p in/$n; ln -f \"$0\"/*.jsonl in/$n; done";
    bench_path folder = bench_event_folder(b, b->event_count);
    bench_run_ok(b, BENCH_ARGV("sh", "-ec", script, folder.text, copies), NULL);
}

/// What the server got is left in `bodies.gz`.
static bench_cost upload(bench *b, const char *format) {
    test_server server;
    server_start(&server, SERVER_UP, bench_path_in(b->folder, "bodies.gz").text);
    bench_cost cost =
        bench_run_ok(b,
                     BENCH_ARGV(bench_own_program("telemetry").text, "upload", "in", "--url",
                                server.url, "--format", format, "--again", "--proxy", ""),
                     NULL);
    server_stop(&server);
    return cost;
}

static bench_cost pipe_into_curl(bench *b) {
    const char *script = "gzip -1 < rows | curl -sS --fail --noproxy '*' -H Expect: "
                         "-H 'Content-Encoding: gzip' --data-binary @- \"$0\"";
    test_server server;
    server_start(&server, SERVER_UP, bench_path_in(b->folder, "bodies.gz").text);
    bench_cost cost = bench_run_ok(b, BENCH_ARGV("sh", "-c", script, server.url), NULL);
    server_stop(&server);
    return cost;
}

static void expect_count(bench *b, const char *script, size_t expected) {
    bench_run_ok(b, BENCH_ARGV("sh", "-c", script), "count");
    char *text = bench_read_file(bench_path_in(b->folder, "count").text);
    if (strtoul(text, NULL, 10) != expected) bench_fail(b, "events that arrived: %s", text);
    free(text);
}

/// The peer is given the rows that we sent, so it has no reading or converting to do.
static bench_cost measure_format(bench *b, const char *format) {
    size_t rounds = b->is_quick ? 1 : MAX_ROUNDS;
    double ours_s[MAX_ROUNDS], peers_s[MAX_ROUNDS], peak_mb = 0;
    for (size_t round = 0; round < rounds; round++) {
        bench_cost cost = upload(b, format);
        ours_s[round] = cost.wall_s;
        peak_mb = fmax(peak_mb, cost.peak_mb);
        if (round == 0) {
            bench_run_ok(b, BENCH_ARGV("gzip", "-dc", "bodies.gz"), "rows");
            expect_count(b, "grep -Fo '\"event_id\"' rows | wc -l", b->event_count);
        }
        peers_s[round] = pipe_into_curl(b).wall_s;
    }
    bench_remove(bench_path_in(b->folder, "rows").text);
    bench_cost cost = {.wall_s = bench_median(ours_s, rounds), .peak_mb = peak_mb};
    char key[64];
    snprintf(key, sizeof key, "upload_%s_vs_gzip_curl", format);
    bench_ratio(b, key, cost.wall_s, bench_median(peers_s, rounds), "s", AT_MOST(1.5));
    snprintf(key, sizeof key, "upload_%s_memory", format);
    bench_figure(b, key, peak_mb, "MB", AT_MOST(50));
    return cost;
}

static void measure_growth(bench *b, bench_cost once) {
    link_input(b, "10");
    bench_cost cost = upload(b, "ndjson");
    expect_count(b, "gzip -dc bodies.gz | wc -l", 10 * b->event_count);
    bench_ratio(b, "upload_10x_time", cost.wall_s, once.wall_s, "s", AT_MOST(12));
    bench_figure(b, "upload_10x_memory", cost.peak_mb, "MB", AT_MOST(50));
}

static void run(bench *b) {
    measure_emit(b);
    bench_path curl;
    if (!bench_find_peer("curl", &curl)) {
        bench_missing_peer(b, "upload_ndjson_vs_gzip_curl", "install curl");
        return;
    }
    link_input(b, "1");
    bench_cost ndjson = measure_format(b, "ndjson");
    if (b->is_quick) return;
    measure_format(b, "clickhouse");
    measure_format(b, "otlp");
    measure_growth(b, ndjson);
}

const bench_subject upload_subject = {"emit by the server's state; upload beside gzip | curl", true,
                                      run};
