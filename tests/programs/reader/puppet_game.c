/// A game that writes its file only when told to, so that a test knows what is in the spool alone.
/// It takes a folder, then obeys standard input and echoes each order once it is done:
/// `e` emits, `f` flushes and `q` quits. At the end of input it dies.
#include <telemetry/sinks.h>

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    telemetry_config config = telemetry_config_default();
    config.drain_ms = 3600000;
    telemetry *t = telemetry_create(&config);
    telemetry_set_sink(t, telemetry_jsonl_sink(t, argc > 1 ? argv[1] : NULL));

    int64_t count = 0;
    for (int order; (order = getchar()) != 'q';) {
        if (order == EOF) _Exit(0);
        if (order == 'f') telemetry_flush(t, 60000);
        if (order == 'e')
            telemetry_emit(t, "step", (telemetry_field[]){telemetry_int("n", count++)}, 1);
        putchar(order);
        fflush(stdout);
    }
    telemetry_destroy(t);
    return 0;
}
