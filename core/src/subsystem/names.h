/// A set of event names that any thread can search and add to with no lock. It holds only their
/// 64-bit hashes, so it keeps no pointer into a game's module.
#ifndef TLM_SUBSYSTEM_NAMES_H
#define TLM_SUBSYSTEM_NAMES_H

#include <telemetry/base.h>

#include <stdatomic.h>

#define TLM_MAX_NAMES 512

/// All zeros is empty.
typedef struct tlm_names {
    _Atomic uint64_t hashes[TLM_MAX_NAMES];
} tlm_names;

/// The name's place, below TLM_MAX_NAMES, or -1.
int tlm_find_name(tlm_names *names, telemetry_span name);

/// The same, adding it if there is room. `*is_new` is true for one caller only.
int tlm_add_name(tlm_names *names, telemetry_span name, bool *is_new);

#endif
