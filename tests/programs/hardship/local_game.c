/// A game in the user's locale. It prints 42.23 as the C library does there, and emits it.
#include <telemetry/sinks.h>

#include <locale.h>
#include <stdio.h>

int main(int argc, char **argv) {
    setlocale(LC_ALL, "");
    printf("%.2f\n", 42.23);
    telemetry *t = telemetry_launch(NULL, argc, argv);
    telemetry_set_game_time(t, 1234.5);
    telemetry_emit(t, "price", (telemetry_field[]){telemetry_double("value", 42.23)}, 1);
    telemetry_destroy(t);
    return 0;
}
