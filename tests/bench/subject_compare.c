// `telemetry compare` beside Python, which only loads the two files; then how its time grows.
#include "bench.h"

#include <telemetry/trace.h>

#include <jansson.h>
#include <math.h>
#include <stdio.h>

enum { STATES_PER_SAMPLE = 5, FEW_SAMPLES = 20, LEVELS = 4, GROWTH = 10, RUNS = 3 };

static const char python_load[] =
    "import json, sys\n"
    "files = [[json.loads(line) for line in open(path)] for path in sys.argv[1:]]";

typedef struct shape {
    const char *growth_key;
    const char *clock;
    bool has_few_samples;
} shape;

static const shape shapes[] = {
    {"compare_growth", "frame", false},
    // The windows widen with the trace, and each sample's position is at the far end of its own.
    {"compare_growth_few_samples", "frame", true},
    // A quarter of the samples share one window, which is a quarter of the trace.
    {"compare_growth_still_clock", "level", false},
};

enum { SHAPES = sizeof shapes / sizeof *shapes };

/// Every `stride`th state, with the position of the last state before the next line.
static void write_states(bench *b, const char *name, size_t states, size_t stride) {
    static const char *const actions[] = {"idle", "run", "jump", "attack"};
    telemetry_trace_config config = {.size = sizeof config, .replace = true};
    telemetry_trace *file = telemetry_trace_open(bench_path_in(b->folder, name).text, &config);
    for (size_t frame = 0; frame < states; frame += stride) {
        double seconds = (double)(frame + stride - 1) / 60;
        telemetry_field state[] = {
            telemetry_uint("frame", frame),
            telemetry_uint("level", frame * LEVELS / states),
            telemetry_double("x", 500 * sin(seconds)),
            telemetry_double("y", 300 * cos(seconds / 7)),
            telemetry_uint("health", 100 - frame / 90 % 100),
            telemetry_string("action", actions[frame / 40 % 4]),
        };
        telemetry_trace_write(file, state, sizeof state / sizeof *state);
    }
    if (!file || telemetry_trace_close(file) != TELEMETRY_OK)
        bench_fail(b, "cannot write %s", name);
}

static void write_files(bench *b, size_t states) {
    write_states(b, "trace.jsonl", states, 1);
    write_states(b, "many.jsonl", states, STATES_PER_SAMPLE);
    write_states(b, "few.jsonl", states, states / FEW_SAMPLES);
}

static bench_cost median_cost(bench *b, const char *const *argv, size_t runs) {
    double wall_s[RUNS], cpu_s[RUNS], peak_mb[RUNS];
    for (size_t i = 0; i < runs; i++) {
        bench_cost cost = bench_run_ok(b, argv, "result.json");
        wall_s[i] = cost.wall_s;
        cpu_s[i] = cost.cpu_s;
        peak_mb[i] = cost.peak_mb;
    }
    return (bench_cost){.wall_s = bench_median(wall_s, runs),
                        .cpu_s = bench_median(cpu_s, runs),
                        .peak_mb = bench_median(peak_mb, runs)};
}

static void check_passed(bench *b, size_t samples) {
    json_t *result = json_load_file(bench_path_in(b->folder, "result.json").text, 0, NULL);
    json_int_t passed = 0;
    json_unpack(result, "{s:{s:{s:I}}}", "values", "x y", "passed", &passed);
    if ((size_t)passed != samples)
        bench_fail(b, "compare passed %lld samples of %zu", (long long)passed, samples);
    json_decref(result);
}

static bench_cost compare(bench *b, const shape *s, size_t states) {
    bench_path command = bench_own_program("telemetry");
    bench_cost cost = median_cost(
        b,
        BENCH_ARGV(command.text, "compare", s->has_few_samples ? "few.jsonl" : "many.jsonl",
                   "trace.jsonl", "--clock", s->clock, "--block", "x,y", "--json"),
        states > b->event_count ? 1 : RUNS);
    check_passed(b, s->has_few_samples ? FEW_SAMPLES : states / STATES_PER_SAMPLE);
    return cost;
}

static void race_python(bench *b, bench_cost ours) {
    bench_path python;
    if (!bench_find_peer("python3", &python)) {
        bench_missing_peer(b, "compare_time_vs_python", "apt-get install python3");
        bench_missing_peer(b, "compare_memory_vs_python", "apt-get install python3");
        return;
    }
    bench_cost peer =
        median_cost(b, BENCH_ARGV(python.text, "-c", python_load, "many.jsonl", "trace.jsonl"),
                    b->is_quick ? 1 : RUNS);
    bench_ratio(b, "compare_time_vs_python", ours.wall_s, peer.wall_s, "s", AT_MOST(1.0 / 3));
    bench_ratio(b, "compare_memory_vs_python", ours.peak_mb, peer.peak_mb, "MB", AT_MOST(1.0 / 3));
}

static void measure(bench *b, size_t states, bench_cost costs[SHAPES]) {
    write_files(b, states);
    for (size_t i = 0; i < SHAPES; i++) costs[i] = compare(b, &shapes[i], states);
    if (states == b->event_count) race_python(b, costs[0]);
}

static void run(bench *b) {
    size_t states = b->is_quick ? b->event_count / GROWTH : b->event_count;
    bench_cost small[SHAPES], large[SHAPES];
    measure(b, states, small);
    measure(b, GROWTH * states, large);
    for (size_t i = 0; i < SHAPES; i++) {
        bench_figure(b, shapes[i].growth_key, large[i].cpu_s / small[i].cpu_s,
                     "times the CPU time for 10 times the input", AT_MOST(1.5 * GROWTH));
    }
    bench_figure(b, "compare_memory_growth", large[0].peak_mb / small[0].peak_mb,
                 "times the memory for 10 times the input", AT_MOST(1.1 * GROWTH));
}

const bench_subject compare_subject = {
    .summary = "A trace against a recording of every fifth state, beside Python's json.loads",
    .is_in_quick = true,
    .run = run,
};
