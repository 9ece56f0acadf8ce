/// What a launch remembers, so that the console can make the choice of sink again.
#ifndef TLM_LAUNCH_LAUNCH_H
#define TLM_LAUNCH_LAUNCH_H

#include "subsystem/subsystem.h"

#include <telemetry/sinks.h>

typedef struct tlm_launch {
    telemetry *t;
    bool wants_file; ///< `-telemetry` or `telemetry.File 1`
} tlm_launch;

/// Made on first use, so that the console also serves a subsystem from `telemetry_create`.
/// NULL without memory.
tlm_launch *tlm_get_launch(telemetry *t);

/// Makes the sink that `launch` asks for, and gives it to the subsystem.
void tlm_install_sink(tlm_launch *launch);

#endif
