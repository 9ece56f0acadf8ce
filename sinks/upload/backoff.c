#include "upload/backoff.h"

static uint64_t random_up_to(tlm_backoff *backoff, uint64_t most) {
    backoff->seed = backoff->seed * 6364136223846793005u + 1442695040888963407u;
    return (backoff->seed >> 32) % (most + 1);
}

uint32_t tlm_backoff_next_ms(tlm_backoff *backoff, uint64_t retry_after_s) {
    uint64_t window_ms = (uint64_t)backoff->first_ms << backoff->failures;
    if (window_ms > backoff->max_ms) window_ms = backoff->max_ms;
    if (backoff->failures < 31) backoff->failures++;

    if (retry_after_s > TLM_RETRY_AFTER_MAX_S) retry_after_s = TLM_RETRY_AFTER_MAX_S;
    uint64_t least_ms = window_ms - window_ms / 2;
    if (least_ms < retry_after_s * 1000) least_ms = retry_after_s * 1000;
    // The jitter comes on top of Retry-After, which every client was given alike.
    return (uint32_t)(least_ms + random_up_to(backoff, window_ms / 2));
}
