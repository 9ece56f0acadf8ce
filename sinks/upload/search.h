/// How many rows to try next, so as to corner those that a server refuses. Pure.
#ifndef TLM_UPLOAD_SEARCH_H
#define TLM_UPLOAD_SEARCH_H

#include <stddef.h>

/// All zeros tries everything at once. Rows are numbered within one batch.
typedef struct tlm_search {
    size_t suspect_end; ///< A refused row lies between the first unsettled one and this
    size_t stride;      ///< After one is found, requests double from here: bad rows come in runs
} tlm_search;

/// Where the request that starts at `first` ends, at `end` or before.
static inline size_t tlm_search_end(const tlm_search *search, size_t first, size_t end) {
    size_t count =
        first < search->suspect_end ? (search->suspect_end - first + 1) / 2 : search->stride;
    return count && count < end - first ? first + count : end;
}

static inline void tlm_search_accepted(tlm_search *search, size_t count) {
    if (search->stride && search->stride < 2 * count) search->stride = 2 * count;
}

static inline void tlm_search_refused(tlm_search *search, size_t end) {
    search->suspect_end = end;
}

static inline void tlm_search_found(tlm_search *search) {
    *search = (tlm_search){.stride = 1};
}

#endif
