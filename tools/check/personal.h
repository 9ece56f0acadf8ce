/// Looks through an event for keys that name personal data, and values that look like it.
/// A finding says where and what, and never repeats the value.
#ifndef TOOLS_CHECK_PERSONAL_H
#define TOOLS_CHECK_PERSONAL_H

#include "check/findings.h"

#define PERSONAL_CACHE_SLOTS 2048

/// Judging a key takes longer than reading a whole line, and a game has few. All zeros is empty.
typedef struct personal_cache {
    struct personal_slot {
        uint8_t size;
        char key[55];
        const char *holds;
    } slots[PERSONAL_CACHE_SLOTS];
} personal_cache;

typedef struct personal_search {
    personal_cache *cache;
    tlm_text *scratch;
    findings *found;
    const input_place *place;
    /// The payload matches a catalogue. Its keys are known to be harmless, or are a map's data.
    bool trusts_keys;
} personal_search;

void check_personal(personal_search search, const tlm_event_line *event);

#endif
