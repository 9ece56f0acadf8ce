// What events and the journal add to a frame of game-sample, on the game thread.
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { FRAMES = 3600, FEWEST_LINES = 200 };
enum { OFF, EVENTS, JOURNAL, BOTH, GAMES };

#define FRAME_US (1e6 / 60)
#define SEED "-telemetry-seed=1"

static const char *const names[GAMES] = {"off", "events", "journal", "events_and_journal"};
static const char *const outputs[] = {"events", "journal.jsonl", "both", "both.jsonl"};

static void read_times(bench *b, double us[GAMES][FRAMES]) {
    char *text = bench_read_file(bench_path_in(b->folder, "times.txt").text), *at = text;
    for (size_t frame = 0; frame < FRAMES; frame++)
        for (size_t game = 0; game < GAMES; game++) us[game][frame] = strtod(at, &at) / 1000;
    free(text);
}

static double mean_of(const double *values) {
    double sum = 0;
    for (size_t frame = 0; frame < FRAMES; frame++) sum += values[frame];
    return sum / FRAMES;
}

/// The games are the same, so each frame is set against the same frame with everything off.
static void report_added(bench *b, const char *name, double *us, const double *off_us) {
    for (size_t frame = 0; frame < FRAMES; frame++) us[frame] -= off_us[frame];
    char key[64];
    snprintf(key, sizeof key, "frame_added_by_%s", name);
    bench_figure(b, key, mean_of(us), "us", NO_TARGET);
    snprintf(key, sizeof key, "frame_share_of_%s", name);
    bench_figure(b, key, 100 * mean_of(us) / FRAME_US, "% of a 60 Hz frame", AT_MOST(0.1));
    bench_median(us, FRAMES);
    snprintf(key, sizeof key, "frame_p99_added_by_%s", name);
    bench_figure(b, key, us[FRAMES * 99 / 100], "us", NO_TARGET);
}

static void run(bench *b) {
    bench_path program = bench_own_program("frame_times");
    if (access(program.text, X_OK) != 0) {
        bench_missing_peer(b, "frame_share", "configure with -DTELEMETRY_BUILD_SAMPLE=ON");
        return;
    }
    char frames[16];
    snprintf(frames, sizeof frames, "%d", FRAMES);
    const char *const *argv =
        BENCH_ARGV(program.text, frames, SEED, SEED " -telemetry -telemetry-dir=events",
                   SEED " -telemetry-journal=journal.jsonl",
                   SEED " -telemetry -telemetry-dir=both -telemetry-journal=both.jsonl");
    if (bench_run_ok(b, argv, "times.txt").status != 0) return;
    for (size_t i = 0; i < sizeof outputs / sizeof *outputs; i++)
        if (bench_count_lines(bench_path_in(b->folder, outputs[i]).text) < FEWEST_LINES)
            bench_fail(b, "the game wrote too little to %s", outputs[i]);

    static double us[GAMES][FRAMES];
    read_times(b, us);
    bench_figure(b, "frame_with_all_off", mean_of(us[OFF]), "us", NO_TARGET);
    for (size_t game = EVENTS; game < GAMES; game++)
        report_added(b, names[game], us[game], us[OFF]);
}

const bench_subject frame_subject = {
    .summary = "game-sample's frame with events and the journal on and off",
    .run = run,
};
