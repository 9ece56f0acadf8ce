/// The machine's clocks. All are safe in a signal handler.
#ifndef TLM_PLATFORM_CLOCK_H
#define TLM_PLATFORM_CLOCK_H

#include <stdint.h>

#define TLM_NS_PER_MS 1000000
#define TLM_NS_PER_S 1000000000

/// Since 1970 in UTC.
int64_t tlm_wall_ns(void);

/// Never steps, and stands still while the machine sleeps.
uint64_t tlm_steady_ns(void);

void tlm_sleep_ms(uint32_t ms);

/// The steady time at which `timeout_ms` from now has passed.
static inline uint64_t tlm_deadline_ns(uint32_t timeout_ms) {
    return tlm_steady_ns() + (uint64_t)timeout_ms * TLM_NS_PER_MS;
}

/// What is left until a deadline, rounded up; 0 once it has passed.
static inline uint32_t tlm_remaining_ms(uint64_t deadline_ns) {
    uint64_t now_ns = tlm_steady_ns();
    if (now_ns >= deadline_ns) return 0;
    return (uint32_t)((deadline_ns - now_ns + TLM_NS_PER_MS - 1) / TLM_NS_PER_MS);
}

#endif
