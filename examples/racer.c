#include "telemetry_events.h"

#include <telemetry/sinks.h>

int main(int argc, char **argv) {
    telemetry_config config = telemetry_config_default();
    config.build = "1.0.0";
    config.catalogue = &telemetry_game_catalogue;
    telemetry *t = telemetry_launch(&config, argc, argv);

    telemetry_begin_session(t, NULL);
    telemetry_emit_lap_finished(t, &(telemetry_lap_finished){
                                       .track = "harbour",
                                       .tyres = TELEMETRY_LAP_FINISHED_TYRES_SOFT,
                                       .time_s = 81.25,
                                   });
    telemetry_destroy(t);
}
