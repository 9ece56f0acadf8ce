/// The player's answer to "may we record and send how you play?", and the erasing of what is
/// stored.
///
/// The answer is kept in the telemetry folder, and `telemetry_launch` reads it. These functions
/// touch the disk, never the network. The game thread only. A replay changes and erases nothing.
///
/// The launch's sink moves to a new file by itself. A game that set a file sink of its own sets a
/// new one after an erasing, and after a grant that follows a refusal.
#ifndef TELEMETRY_CONSENT_H
#define TELEMETRY_CONSENT_H

#include <telemetry/base.h>

typedef enum telemetry_consent {
    TELEMETRY_CONSENT_UNKNOWN = 0, ///< Events are recorded as the flags ask, and none is sent
    TELEMETRY_CONSENT_GRANTED = 1, ///< They are sent too, when there is an address
    TELEMETRY_CONSENT_REFUSED = 2, ///< Nothing is recorded, on later launches too
} telemetry_consent;

/// Ask the player while this is TELEMETRY_CONSENT_UNKNOWN.
TELEMETRY_API telemetry_consent telemetry_get_consent(telemetry *t);

/// Stores the answer and acts on it. A refusal stops all recording at once and removes what was
/// waiting for upload; files kept with `-telemetry` stay, and no later grant sends them.
/// TELEMETRY_IO_ERROR means that the answer could not be stored: a refusal then holds for this run.
TELEMETRY_API telemetry_status telemetry_set_consent(telemetry *t, telemetry_consent consent);

/// Removes the telemetry that is stored on this machine: the event files in the telemetry folder,
/// what goes with them, and the dated journals in the application-data folder. The player's answer
/// stays, and events go on in a new file unless it is a refusal. TELEMETRY_IO_ERROR means that
/// something is left.
TELEMETRY_API telemetry_status telemetry_erase(telemetry *t);

#endif
