/// Personal data that can be told by its shape alone.
#ifndef TOOLS_CHECK_PERSONAL_TEXT_H
#define TOOLS_CHECK_PERSONAL_TEXT_H

#include <telemetry/base.h>

#define STEAM_ID_LENGTH 17 ///< The one shape that a number can have

/// What the text holds, such as "an email address", or NULL. `key` tells a version from an address.
const char *personal_text(telemetry_span text, telemetry_span key);

#endif
