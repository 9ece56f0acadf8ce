/// A match as bytes: for a client that joins late, and for a journal that starts late.
#ifndef SAMPLE_RULES_SNAPSHOT_H
#define SAMPLE_RULES_SNAPSHOT_H

#include "rules/rules.h"

/// Raise it with each change to the rules or to the layout of the world.
enum { RULES_VERSION = 1 };

typedef struct snapshot {
    uint64_t checksum; ///< Of the rest
    int32_t version, variant;
    telemetry_id ids[MAX_PLAYERS];
    world world;
} snapshot;

/// `size` is a multiple of 8.
uint64_t hash_words(const void *bytes, size_t size);

void snapshot_take(snapshot *s, const match *m);

/// Returns false, and changes nothing, when the snapshot is damaged or from other rules.
/// Otherwise the caller has yet to give the match the level of the world's map.
bool snapshot_apply(const snapshot *s, match *m);

#endif
