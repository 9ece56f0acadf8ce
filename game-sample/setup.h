/// The flags that decide how the game goes. A journal's header keeps them, so that a replay needs
/// none of the recording's flags.
#ifndef SAMPLE_SETUP_H
#define SAMPLE_SETUP_H

#include "options.h"

#include <telemetry/field.h>

enum { ROLE_ALONE, ROLE_SERVER, ROLE_CLIENT, ROLE_COUNT };
enum { SETUP_FIELD_COUNT = 5 };

typedef struct setup {
    int32_t role, bots, map;
    int32_t variant; ///< Negative when the game is in no experiment
    bool autopilot;  ///< A bot stands in for the player
} setup;

setup setup_of(const options *o);

/// For `telemetry_journal_config.settings`.
void setup_describe(setup s, telemetry_field fields[SETUP_FIELD_COUNT]);

/// In a replay, the recording's. Otherwise `setup_of`.
setup setup_recall(telemetry *t, const options *o);

#endif
