#include "telemetry_events.h"

#include <telemetry/telemetry.hpp>

int main(int argc, char **argv) {
    telemetry_config config = telemetry_config_default();
    config.build = "1.0.0";
    config.catalogue = &telemetry_game_catalogue;
    auto events = telemetry_cpp::subsystem::launch(config, argc, argv);

    events.begin_session();
    telemetry_lap_finished lap;
    lap.track = "harbour";
    lap.tyres = TELEMETRY_LAP_FINISHED_TYRES_SOFT;
    lap.time_s = 81.25;
    events.emit(lap);
}
