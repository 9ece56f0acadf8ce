/// Looks for a sample's values among the states of its window.
#ifndef TOOLS_COMPARE_SEARCH_H
#define TOOLS_COMPARE_SEARCH_H

#include "compare/plan.h"
#include "compare/windows.h"

typedef struct search {
    const check *subject;
    const table *trace;
    packed **recorded, **held; ///< For each member, its values by row index

    /// Windows overlap by a frame, so scanning each is linear. But while the clock stands still,
    /// many samples have the same window, and then its states are indexed.
    window last;
    size_t repeats;
    struct index_entry *index;
    size_t index_count, index_capacity;
} search;

search search_begin(const check *subject, const table *recording, const table *trace);
void search_end(search *s);

/// Whether the sample has every member, without which it does not count.
bool search_can_judge(const search *s, size_t sample);

/// Whether one state holds all that the sample has.
bool search_finds(search *s, size_t sample, window states);

#endif
