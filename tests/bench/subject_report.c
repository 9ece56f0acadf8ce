// `telemetry report` beside `jq -c .kind`, on a journal from the library, as large as its default
// ceiling.
#include "bench.h"

#include <telemetry/journal.h>
#include <telemetry/telemetry.h>

#include <jansson.h>

#define ROUNDS 3
#define JOURNAL "journal.jsonl"
#define FULL_BYTES (UINT64_C(128) << 20)
#define INPUTS_PER_FRAME 3

typedef struct player {
    uint64_t random;
    uint64_t elapsed_ns;
    unsigned inputs_left;
} player;

typedef struct rounds {
    double wall_s[ROUNDS];
    double cpu_s[ROUNDS];
    double peak_mb;
} rounds;

static uint32_t below(player *who, uint32_t bound) {
    who->random = who->random * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(who->random >> 33) % bound;
}

static uint64_t steady_ns(void *who) {
    return ((player *)who)->elapsed_ns;
}

static bool poll_input(void *user, telemetry_input *input) {
    player *who = user;
    if (who->inputs_left == 0) return false;
    who->inputs_left--;
    if (below(who, 10) == 0) {
        *input = (telemetry_input){TELEMETRY_INPUT_KEYBOARD, .key = "w", .down = below(who, 2)};
    } else {
        *input = (telemetry_input){TELEMETRY_INPUT_MOUSE_MOVE, .x = (float)below(who, 1920),
                                   .y = (float)below(who, 1080), .dx = (float)below(who, 9)};
    }
    return true;
}

static void describe(void *who, telemetry_section *section) {
    telemetry_add_row(section, telemetry_string("map", "sunken_mine"));
    telemetry_add_row(section, telemetry_uint("health", below(who, 100)));
}

static void play_frame(telemetry *t, player *who, telemetry_frame_clock *clock) {
    telemetry_begin_frame(t, clock);
    who->inputs_left = below(who, 2 * INPUTS_PER_FRAME + 1);
    for (telemetry_input input; telemetry_next_input(t, poll_input, who, &input);) {
    }
    telemetry_field fields[] = {telemetry_string("enemy", "slime"),
                                telemetry_double("time_to_kill_s", below(who, 1000) / 100.0)};
    if (below(who, 10) == 0) telemetry_mark(t, "enemy_killed", fields, 2);
    if (below(who, 500) == 0) telemetry_record_log(t, TELEMETRY_LEVEL_WARNING, "audio", "underrun");
    who->elapsed_ns += 9000000 + below(who, 3000000) + (below(who, 2000) ? 0 : 80000000);
    telemetry_begin_phase(t, TELEMETRY_PHASE_DRAW);
    who->elapsed_ns += 5000000 + below(who, 2000000);
    telemetry_end_frame(t, clock);
}

/// Returns the number of frames.
static uint64_t write_journal(bench *b, uint64_t bytes) {
    player who = {0};
    telemetry_journal_config journal = {.size = sizeof journal, .max_bytes = 2 * bytes};
    telemetry_config config = {.journal = &journal,
                               .wait_when_full = true,
                               .shutdown_ms = 60000,
                               .clock = {NULL, steady_ns, &who}};
    telemetry *t = telemetry_create(&config);
    telemetry_register_section(t, "Player", describe, &who);
    bench_path path = bench_path_in(b->folder, JOURNAL);
    bench_remove(path.text);
    telemetry_start_journal(t, path.text);
    telemetry_frame_clock clock = {0};
    for (tlm_path_info info; tlm_path_stat(path.text, &info) == 0 && info.size < bytes;) {
        for (int i = 0; i < 1000; i++) play_frame(t, &who, &clock);
    }
    telemetry_destroy(t);
    return clock.frame;
}

static void run_round(bench *b, const char *const *argv, rounds *all, int round) {
    bench_cost cost = bench_run_ok(b, argv, NULL);
    all->wall_s[round] = cost.wall_s;
    all->cpu_s[round] = cost.cpu_s;
    if (cost.peak_mb > all->peak_mb) all->peak_mb = cost.peak_mb;
}

static void check_frames(bench *b, const char *command, uint64_t frames) {
    bench_path answer = bench_path_in(b->folder, "report.json");
    bench_run_ok(b, BENCH_ARGV(command, "report", JOURNAL, "--json"), answer.text);
    json_t *report = json_load_file(answer.text, 0, NULL);
    if (frames == 0 ||
        (uint64_t)json_integer_value(json_object_get(report, "timed_frames")) != frames)
        bench_fail(b, "the report does not have every frame");
    json_decref(report);
}

/// `jq` may be NULL.
static void measure(bench *b, uint64_t bytes, const char *jq, rounds *ours, rounds *peers) {
    bench_path command = bench_own_program("telemetry");
    check_frames(b, command.text, write_journal(b, bytes));
    for (int round = 0; round < ROUNDS; round++) {
        run_round(b, BENCH_ARGV(command.text, "report", JOURNAL), ours, round);
        if (jq) run_round(b, BENCH_ARGV(jq, "-c", ".kind", JOURNAL), peers, round);
    }
}

static void run(bench *b) {
    bench_path jq;
    bool has_jq = bench_find_peer("jq", &jq);
    rounds ours = {0}, peers = {0}, tenfold = {0};
    measure(b, b->is_quick ? FULL_BYTES / 10 : FULL_BYTES, has_jq ? jq.text : NULL, &ours, &peers);
    double our_s = bench_median(ours.wall_s, ROUNDS);
    bench_figure(b, "report_peak_mb", ours.peak_mb, "MB", AT_MOST(50));
    if (has_jq) {
        bench_ratio(b, "report_time_vs_jq", our_s, bench_median(peers.wall_s, ROUNDS), "s",
                    AT_MOST(0.2));
        bench_ratio(b, "report_cpu_vs_jq", bench_median(ours.cpu_s, ROUNDS),
                    bench_median(peers.cpu_s, ROUNDS), "s", NO_TARGET);
    } else {
        bench_missing_peer(b, "report_time_vs_jq", "apt-get install jq");
    }
    if (b->is_quick) return;

    measure(b, 10 * FULL_BYTES, NULL, &tenfold, NULL);
    bench_figure(b, "report_time_at_10x", bench_median(tenfold.wall_s, ROUNDS) / our_s, "times",
                 AT_MOST(12));
    bench_figure(b, "report_peak_mb_at_10x", tenfold.peak_mb, "MB", AT_MOST(50));
}

const bench_subject report_subject = {
    .summary = "The report of a 128 MiB journal, or a tenth of one when quick, beside jq",
    .is_in_quick = true,
    .run = run,
};
