/// How long to wait after a failure. Pure, given its seed.
#ifndef TLM_UPLOAD_BACKOFF_H
#define TLM_UPLOAD_BACKOFF_H

#include <stdint.h>

/// A server cannot ask for a longer pause than a day.
#define TLM_RETRY_AFTER_MAX_S 86400

typedef struct tlm_backoff {
    uint32_t first_ms; ///< The longest that the first wait may be
    uint32_t max_ms;
    uint64_t seed; ///< Differs between clients, so that they do not come back together
    uint32_t failures;
} tlm_backoff;

/// Counts a failure and gives the wait: somewhere in the upper half of a window that doubles each
/// time, and never before `retry_after_s`.
uint32_t tlm_backoff_next_ms(tlm_backoff *backoff, uint64_t retry_after_s);

#endif
