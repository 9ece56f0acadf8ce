/// busy_game COUNTS [SWITCH]... emits from four threads until it is killed. It prints its process
/// id once they have started. COUNTS gets how many of each thread's emits have returned.
#include <telemetry/sinks.h>

#include "platform/clock.h"
#include "platform/file.h"
#include "platform/process.h"
#include "platform/thread.h"

#include <stdatomic.h>
#include <stdio.h>

enum { THREADS = 4, BURST = 50, MOST_EVENTS = 50000 };

typedef struct worker {
    tlm_thread thread;
    telemetry *t;
    int number;
    _Atomic uint64_t *returned;
} worker;

static void work(void *argument) {
    const worker *self = argument;
    for (uint64_t n = 0; n < MOST_EVENTS; n++) {
        telemetry_field fields[] = {telemetry_int("thread", self->number), telemetry_uint("n", n)};
        telemetry_emit(self->t, "step", fields, 2);
        *self->returned = n + 1;
        if (n % BURST == BURST - 1) tlm_sleep_ms(1);
    }
}

int main(int argc, char **argv) {
    tlm_file file;
    void *counts;
    size_t size = THREADS * sizeof(uint64_t);
    if (argc < 2 || tlm_file_open(&file, argv[1], TLM_OPEN_CREATE) ||
        tlm_file_allocate(&file, size) || tlm_map_file(&file, size, &counts))
        return 2;

    telemetry_config config = telemetry_config_default();
    config.ring_bytes = 128 << 10; // So that a kill also finds the writer at work
    config.wait_when_full = true;
    telemetry *t = telemetry_launch(&config, argc, argv);
    static worker workers[THREADS];
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (worker){.t = t, .number = i, .returned = (_Atomic uint64_t *)counts + i};
        if (tlm_thread_start(&workers[i].thread, "worker", work, &workers[i])) return 2;
    }
    printf("%u\n", (unsigned)tlm_process_id());
    fflush(stdout);
    tlm_sleep_ms(60000);
    return 1;
}
