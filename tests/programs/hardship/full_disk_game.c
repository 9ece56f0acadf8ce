/// A game whose disk fills and then has room again. It runs in a folder on a small disk of its own.
/// With `early`, the disk is full before the launch.
#include <telemetry/sinks.h>

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void fill_disk(void) {
    static const char block[1024];
    FILE *filler = fopen("filler", "w");
    for (int i = 0; filler && i < 16384 && fwrite(block, sizeof block, 1, filler); i++) continue;
    if (filler) fclose(filler);
}

static void play(telemetry *t, const char *phase, int count) {
    for (int n = 0; n < count; n++) {
        telemetry_emit(t, phase, (telemetry_field[]){telemetry_int("n", n)}, 1);
    }
    printf("%s: %s\n", phase, telemetry_status_name(telemetry_flush(t, 60000)));
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "early") == 0) fill_disk();
    telemetry_config config = {.directory = "events", .ring_bytes = 128 << 10};
    telemetry *t = telemetry_create(&config);
    telemetry_set_sink(t, telemetry_jsonl_sink(t, NULL));
    play(t, "before", 100);
    fill_disk();
    play(t, "full", 100);
    play(t, "still_full", 5000);
    unlink("filler");
    telemetry_flush(t, 60000);
    play(t, "after", 100);
    telemetry_destroy(t);
    return 0;
}
