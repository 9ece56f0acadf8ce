// What recording costs a game: a busy frame's time, and an idle minute's bytes.
#include "bench.h"

#include "platform/clock.h"

#include <telemetry/journal.h>
#include <telemetry/telemetry.h>

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { ROUNDS = 201, BURST_FRAMES = 128, INPUTS = 10, MINUTE_FRAMES = 3600 };

static const char line[] = "{\"kind\":\"input\",\"t\":63.250,\"frame\":3795,\"type\":\"mousemove\","
                           "\"x\":640,\"y\":360,\"dx\":-3,\"dy\":2}\n";

typedef struct player {
    telemetry_stream hands;
    telemetry_input inputs[BURST_FRAMES * INPUTS];
    size_t next, frame_end;
} player;

static float between(player *p, int low, int high) {
    return (float)(low + (int)telemetry_random_below(&p->hands, (uint32_t)(high - low + 1)));
}

/// In each frame: six moves of the mouse, two keys, a click and a stick.
static void plan_burst(player *p) {
    for (size_t i = 0; i < BURST_FRAMES * INPUTS; i++) {
        float x = between(p, 0, 1919), y = between(p, 0, 1079);
        telemetry_input *input = &p->inputs[i];
        switch (i % INPUTS) {
        case 2:
        case 7:
            *input = (telemetry_input){TELEMETRY_INPUT_KEYBOARD, .key = "w", .down = i & 1};
            break;
        case 4: *input = (telemetry_input){TELEMETRY_INPUT_MOUSE_BUTTON, .x = x, .y = y}; break;
        case 9:
            *input = (telemetry_input){TELEMETRY_INPUT_GAMEPAD_AXIS,
                                       .value = between(p, -32767, 32767) / 32767};
            break;
        default:
            *input = (telemetry_input){TELEMETRY_INPUT_MOUSE_MOVE, .x = x, .y = y,
                                       .dx = between(p, -9, 9), .dy = between(p, -9, 9)};
        }
    }
}

static bool poll_player(void *user, telemetry_input *input) {
    player *p = user;
    if (p->next == p->frame_end) return false;
    *input = p->inputs[p->next++];
    return true;
}

static double time_frames(telemetry *t, telemetry_frame_clock *clock, player *p) {
    p->next = 0;
    uint64_t start_ns = tlm_steady_ns();
    for (int frame = 0; frame < BURST_FRAMES; frame++) {
        p->frame_end = p->next + INPUTS;
        telemetry_begin_frame(t, clock);
        for (telemetry_input input; telemetry_next_input(t, poll_player, p, &input);) continue;
        telemetry_begin_phase(t, TELEMETRY_PHASE_DRAW);
        telemetry_end_frame(t, clock);
    }
    return (double)(tlm_steady_ns() - start_ns) / BURST_FRAMES;
}

static double time_writes(bench *b, int file) {
    uint64_t start_ns = tlm_steady_ns();
    for (int i = 0; i < BURST_FRAMES; i++)
        if (write(file, line, sizeof line - 1) < 0) bench_fail(b, "write() failed");
    return (double)(tlm_steady_ns() - start_ns) / BURST_FRAMES;
}

/// Of the lines that start alike.
typedef struct tally {
    size_t lines, bytes;
} tally;

static tally tally_lines(const char *path, const char *start) {
    tally found = {0};
    char *text = bench_read_file(path);
    for (const char *at = text, *end; (end = strchr(at, '\n')); at = end + 1) {
        if (strncmp(at, start, strlen(start)) != 0) continue;
        found.lines++;
        found.bytes += (size_t)(end + 1 - at);
    }
    free(text);
    return found;
}

static telemetry *start_recording(bench *b, const telemetry_config *config, const char *path) {
    telemetry *t = telemetry_create(config);
    if (telemetry_start_journal(t, path) != TELEMETRY_OK) bench_fail(b, "%s: not recorded", path);
    return t;
}

static void measure_frame(bench *b) {
    static player p;
    bench_path path = bench_path_in(b->folder, "busy.jsonl");
    telemetry *recording = start_recording(b, NULL, path.text), *live = telemetry_create(NULL);
    telemetry_frame_clock recording_clock = {0}, live_clock = {0};
    int file = open(bench_path_in(b->folder, "lines").text, O_WRONLY | O_CREAT | O_APPEND, 0600);
    double recording_ns[ROUNDS], live_ns[ROUNDS], write_ns[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        plan_burst(&p);
        live_ns[round] = time_frames(live, &live_clock, &p);
        recording_ns[round] = time_frames(recording, &recording_clock, &p);
        write_ns[round] = time_writes(b, file);
        tlm_sleep_ms(3); // A game's frames leave the writer time to keep up.
    }
    close(file);
    telemetry_destroy(live);
    telemetry_destroy(recording);
    if (tally_lines(path.text, "{\"kind\":\"input\"").lines != ROUNDS * BURST_FRAMES * INPUTS)
        bench_fail(b, "%s: inputs are missing", path.text);
    bench_ratio(b, "frame_of_ten_inputs_vs_write", bench_median(recording_ns, ROUNDS),
                bench_median(write_ns, ROUNDS), "ns", AT_MOST(1));
    bench_figure(b, "frame_of_ten_inputs_not_recording", bench_median(live_ns, ROUNDS), "ns",
                 NO_TARGET);
}

static uint64_t read_clock(void *now_ns) {
    return *(uint64_t *)now_ns;
}

/// The minute passes on the config's clock, at an uneven rate: frames take 14.7 to 18.7 ms, of
/// which drawing takes 4 to 8. Returns the journal's kilobytes.
static double record_idle_minute(bench *b, const char *path, bool with_hashes) {
    uint64_t now_ns = 0;
    telemetry_config config = telemetry_config_default();
    config.clock = (telemetry_clock){.steady_ns = read_clock, .user = &now_ns};
    telemetry *t = start_recording(b, &config, path);
    telemetry_stream jitter = telemetry_make_stream(1, "jitter");
    for (telemetry_frame_clock clock = {0}; clock.frame < MINUTE_FRAMES;) {
        uint64_t end_ns = now_ns + 14666667 + telemetry_random_below(&jitter, 4000000);
        telemetry_begin_frame(t, &clock);
        telemetry_begin_phase(t, "update");
        now_ns += 2000000;
        if (with_hashes) telemetry_check_state(t, clock.frame);
        telemetry_begin_phase(t, TELEMETRY_PHASE_DRAW);
        now_ns += 4000000 + telemetry_random_below(&jitter, 4000000);
        telemetry_begin_phase(t, "idle");
        now_ns = end_ns;
        telemetry_end_frame(t, &clock);
    }
    telemetry_destroy(t);
    return (double)tally_lines(path, "").bytes / 1000;
}

static void measure_minute(bench *b) {
    bench_path path = bench_path_in(b->folder, "idle.jsonl");
    double whole_kb = record_idle_minute(b, path.text, false);
    double state_kb = (double)tally_lines(path.text, "{\"kind\":\"state\"").bytes / 1000;
    bench_figure(b, "idle_minute", whole_kb - state_kb, "kB", AT_MOST(12));
    double hashed_kb = record_idle_minute(b, bench_path_in(b->folder, "hashed.jsonl").text, true);
    bench_figure(b, "state_hashes_in_a_minute", hashed_kb - whole_kb, "kB", NO_TARGET);
}

static void run(bench *b) {
    measure_frame(b);
    measure_minute(b);
}

const bench_subject journal_subject = {"a recorded frame beside one write(), and an idle minute",
                                       true, run};
