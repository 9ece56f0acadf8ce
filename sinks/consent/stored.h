/// The player's answer on the disk: `consent.json` in the telemetry folder.
///
///     {"version":1,"consent":"granted"}
#ifndef TLM_CONSENT_STORED_H
#define TLM_CONSENT_STORED_H

#include <telemetry/consent.h>

#define TLM_CONSENT_FILE_NAME "consent.json"

/// Unknown when the file is missing or cannot be understood: the player is then asked again.
telemetry_consent tlm_load_consent(const char *folder, const telemetry_allocator *allocator);

/// The same for `t`'s folder. It also stops `t`'s recording for a refusal, and for a file that is
/// there and cannot be read or understood, which may be one.
telemetry_consent tlm_heed_stored_consent(telemetry *t);

/// Makes the folder if need be; unknown is stored as no file. Returns 0 or an errno value.
int tlm_store_consent(const char *folder, telemetry_consent consent,
                      const telemetry_allocator *allocator);

/// "unknown", "granted" or "refused".
const char *tlm_consent_name(telemetry_consent consent);

#endif
