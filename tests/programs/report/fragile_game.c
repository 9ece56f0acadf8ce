// Records 600 frames of 10 ms, with a stall at frame 100, into journal.jsonl. Then it does what its
// argument says: "crash", "wait" to be killed, or anything else to quit.
#include <telemetry/crash.h>
#include <telemetry/journal.h>
#include <telemetry/telemetry.h>

#include <stdio.h>
#include <string.h>

static _Atomic uint64_t now_ns;
static int *volatile nowhere;

static uint64_t steady_ns(void *user) {
    (void)user;
    return now_ns;
}

static inline __attribute__((always_inline)) void write_to_nowhere(void) {
    *nowhere = 1; // The faulting line
}

static __attribute__((noinline)) void spawn_enemy(void) {
    write_to_nowhere();
    puts("The write went through");
}

static void play(telemetry *t) {
    telemetry_frame_clock clock = {0};
    while (clock.frame < 600) {
        telemetry_begin_frame(t, &clock);
        telemetry_field lap = telemetry_uint("lap", clock.frame / 100);
        if (clock.frame % 100 == 99) telemetry_mark(t, "lap", &lap, 1);
        telemetry_record_log(t, TELEMETRY_LEVEL_WARNING, "audio", "underrun");
        now_ns += clock.frame == 100 ? 246000000 : 6000000;
        telemetry_begin_phase(t, TELEMETRY_PHASE_DRAW);
        now_ns += 4000000;
        telemetry_end_frame(t, &clock);
    }
}

int main(int argc, char **argv) {
    const char *ending = argc > 1 ? argv[1] : "quit";
    telemetry_config config = telemetry_config_default();
    config.clock.steady_ns = steady_ns;
    telemetry *t = telemetry_create(&config);
    telemetry_install_crash_handler(t);
    telemetry_start_journal(t, "journal.jsonl");
    play(t);
    if (strcmp(ending, "crash") == 0) spawn_enemy();
    if (strcmp(ending, "wait") == 0) {
        puts("waiting");
        fflush(stdout);
        getchar();
    }
    telemetry_destroy(t);
    return 0;
}
