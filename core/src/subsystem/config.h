#ifndef TLM_SUBSYSTEM_CONFIG_H
#define TLM_SUBSYSTEM_CONFIG_H

#include <telemetry/config.h>

/// A game's config, from this release or an earlier one or NULL, with its defaults filled in.
telemetry_config tlm_complete_config(const telemetry_config *given);

/// Points the config's strings at copies in one block, which it returns, or returns NULL.
char *tlm_own_config_strings(telemetry_config *config);

#endif
