/// soak_game LEDGER EVENTS -telemetry: plays a round for each line of its input, and answers with
/// an empty one. In a round each thread emits EVENTS, while the sink, map and session change.
#include <telemetry/sinks.h>

#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define THREADS 3
#define MEAN_BURST 4096

/// A thread's own account, in a mapped file that outlives a kill.
typedef struct account {
    _Atomic uint64_t emitted; ///< Emits that have returned
    _Atomic uint64_t dropped; ///< The subsystem's count after the last of them
} account;

static telemetry *t;
static long events_per_round;
static pthread_barrier_t halfway;

static void emit_step(account *own) {
    static const telemetry_field too_many[TELEMETRY_MAX_FIELDS + 1];
    if (own->emitted % 1000 == 999) {
        telemetry_emit(t, "step", too_many, TELEMETRY_MAX_FIELDS + 1);
    } else {
        telemetry_emit(t, "step", (telemetry_field[]){telemetry_uint("n", own->emitted)}, 1);
    }
    own->dropped = telemetry_get_counts(t).dropped;
    own->emitted++;
}

/// Long bursts overflow the ring, and the flushes between them let most events through.
static void *emit_round(void *argument) {
    account *own = argument;
    unsigned seed = (unsigned)own->emitted + (unsigned)(uintptr_t)own;
    for (long i = 0; i < events_per_round; i++) {
        if (i == events_per_round / 2) pthread_barrier_wait(&halfway);
        emit_step(own);
        if (rand_r(&seed) % MEAN_BURST == 0) telemetry_flush(t, 60000);
    }
    return NULL;
}

static void ignore_line(void *user, const char *line) {
    (void)user, (void)line;
}

static void change_everything(unsigned round) {
    telemetry_sink sink = telemetry_jsonl_sink(t, NULL);
    if (round % 4 == 1)
        sink = telemetry_tee_sink(t, sink, telemetry_log_sink(t, ignore_line, NULL));
    telemetry_set_sink(t, sink);
    telemetry_set_map(t, round % 2 ? "gym" : "cave");
    telemetry_begin_session(t, NULL);
}

static void play_round(account *ledger, unsigned round) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, emit_round, &ledger[i]);
    pthread_barrier_wait(&halfway);
    change_everything(round);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    telemetry_flush(t, 60000);
}

int main(int argc, char **argv) {
    if (argc < 3) return 2;
    account *ledger = mmap(NULL, THREADS * sizeof *ledger, PROT_READ | PROT_WRITE, MAP_SHARED,
                           open(argv[1], O_RDWR), 0);
    if (ledger == MAP_FAILED) return 2;
    events_per_round = strtol(argv[2], NULL, 10);
    pthread_barrier_init(&halfway, NULL, THREADS + 1);

    telemetry_config config = telemetry_config_default();
    config.ring_bytes = 1 << 20;
    config.shutdown_ms = 60000;
    t = telemetry_launch(&config, argc, argv);
    for (unsigned round = 0; getchar() != EOF; round++) {
        play_round(ledger, round);
        if (write(STDOUT_FILENO, "\n", 1) != 1) break;
    }
    telemetry_destroy(t);
}
