// `telemetry collect` beside DuckDB. Both read a playtest in which one file of twenty came twice,
// and end with a new database file on the disk that holds each event once.
#include "bench.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ROUNDS 3
#define DATABASE "playtest.db"
#define COUNT_EVENTS "SELECT count(*) FROM events"

typedef struct rounds {
    double wall_s[ROUNDS];
    double cpu_s[ROUNDS];
    double peak_mb;
} rounds;

static bool copy_one_file(void *user, const char *name) {
    bench *b = user;
    bench_run_ok(b, BENCH_ARGV("cp", bench_path_in("events", name).text, "again"), NULL);
    return false;
}

static void lay_out_input(bench *b, size_t event_count) {
    bench_path events = bench_path_in(b->folder, "events"),
               again = bench_path_in(b->folder, "again");
    bench_remove(events.text);
    bench_remove(again.text);
    if (symlink(bench_event_folder(b, event_count).text, events.text) != 0 ||
        tlm_folder_make(again.text) != 0 || tlm_folder_list(events.text, copy_one_file, b) != 0)
        bench_fail(b, "cannot lay out the events in %s", b->folder);
    // Otherwise the first side to sync its database waits for the input to be written too.
    sync();
}

/// Times `load`, and checks what it stored with `count`, which prints a header and a number.
static void run_round(bench *b, const char *const *load, const char *const *count,
                      size_t event_count, rounds *all, int round) {
    bench_cost cost = bench_run_ok(b, load, NULL);
    all->wall_s[round] = cost.wall_s;
    all->cpu_s[round] = cost.cpu_s;
    if (cost.peak_mb > all->peak_mb) all->peak_mb = cost.peak_mb;

    bench_path answer = bench_path_in(b->folder, "count.csv");
    bench_run_ok(b, count, answer.text);
    char *text = bench_read_file(answer.text);
    size_t stored = strtoull(text + strcspn(text, "\n"), NULL, 10);
    if (stored != event_count)
        bench_fail(b, "%s stored %zu events of %zu", load[0], stored, event_count);
    free(text);
    bench_remove(bench_path_in(b->folder, DATABASE).text);
}

static void run_ours(bench *b, size_t event_count, rounds *all, int round) {
    bench_path telemetry = bench_own_program("telemetry");
    run_round(b, BENCH_ARGV(telemetry.text, "collect", "events", "again", "--into", DATABASE),
              BENCH_ARGV(telemetry.text, "query", DATABASE, COUNT_EVENTS, "--csv"), event_count,
              all, round);
}

static void run_duckdb(bench *b, const char *duckdb, rounds *all, int round) {
    static const char script[] = BENCH_SOURCE_DIR "/tests/bench/duckdb_load.sql";
    run_round(b, BENCH_ARGV(duckdb, "-no-init", DATABASE, "-f", script),
              BENCH_ARGV(duckdb, "-no-init", "-csv", DATABASE, COUNT_EVENTS), b->event_count, all,
              round);
}

static void compare_with_duckdb(bench *b) {
    bench_path duckdb;
    bool has_duckdb = bench_find_peer("duckdb", &duckdb);
    rounds ours = {0}, peers = {0};
    lay_out_input(b, b->event_count);
    for (int round = 0; round < ROUNDS; round++) {
        run_ours(b, b->event_count, &ours, round);
        if (has_duckdb) run_duckdb(b, duckdb.text, &peers, round);
    }

    bench_figure(b, "collect_peak_mb", ours.peak_mb, "MB", AT_MOST(200));
    if (!has_duckdb) {
        bench_missing_peer(b, "collect_time_vs_duckdb", "scripts/setup installs DuckDB");
        return;
    }
    bench_ratio(b, "collect_time_vs_duckdb", bench_median(ours.wall_s, ROUNDS),
                bench_median(peers.wall_s, ROUNDS), "s", AT_MOST(0.7));
    bench_ratio(b, "collect_cpu_vs_duckdb", bench_median(ours.cpu_s, ROUNDS),
                bench_median(peers.cpu_s, ROUNDS), "s", NO_TARGET);
    bench_ratio(b, "collect_memory_vs_duckdb", ours.peak_mb, peers.peak_mb, "MB", NO_TARGET);
}

static void compare_with_ten_times(bench *b) {
    rounds once = {0}, tenfold = {0};
    for (int round = 0; round < ROUNDS; round++) {
        lay_out_input(b, b->event_count);
        run_ours(b, b->event_count, &once, round);
        lay_out_input(b, 10 * b->event_count);
        run_ours(b, 10 * b->event_count, &tenfold, round);
    }
    bench_figure(b, "collect_time_at_10x",
                 bench_median(tenfold.wall_s, ROUNDS) / bench_median(once.wall_s, ROUNDS), "times",
                 AT_MOST(12));
    bench_figure(b, "collect_peak_mb_at_10x", tenfold.peak_mb, "MB", AT_MOST(200));
}

static void run(bench *b) {
    compare_with_duckdb(b);
    if (!b->is_quick) compare_with_ten_times(b);
}

const bench_subject collect_subject = {
    .summary = "Event files into a database, beside DuckDB; the full run needs 8 GB of disk",
    .is_in_quick = true,
    .run = run,
};
