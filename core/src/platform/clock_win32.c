#include "platform/clock.h"

#include "platform/convert_win32.h"

int64_t tlm_wall_ns(void) {
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    return tlm_ns_of_file_time(now);
}

/// How long the machine has slept since it started: KUSER_SHARED_DATA's InterruptTimeBias, which
/// the kernel keeps at one address in every process.
static uint64_t slept_ns(void) {
    return *(const volatile uint64_t *)(uintptr_t)0x7FFE03B0 * 100;
}

/// The performance counter runs on through sleep. QueryUnbiasedInterruptTime does not, but it moves
/// in steps of up to 16 ms, which is a whole frame.
uint64_t tlm_steady_ns(void) {
    LARGE_INTEGER count, frequency;
    uint64_t asleep_ns;
    do {
        asleep_ns = slept_ns();
        QueryPerformanceCounter(&count);
    } while (asleep_ns != slept_ns());
    QueryPerformanceFrequency(&frequency);
    uint64_t ticks = (uint64_t)count.QuadPart, per_s = (uint64_t)frequency.QuadPart;
    return ticks / per_s * TLM_NS_PER_S + ticks % per_s * TLM_NS_PER_S / per_s - asleep_ns;
}

void tlm_sleep_ms(uint32_t ms) {
    // Sleep may end up to a tick early.
    uint64_t deadline_ns = tlm_deadline_ns(ms);
    for (uint32_t left_ms = ms; left_ms > 0; left_ms = tlm_remaining_ms(deadline_ns)) {
        Sleep(left_ms < INFINITE ? left_ms : INFINITE - 1);
    }
}
