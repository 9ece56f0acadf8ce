/// What the emit path asks of the processor and the compiler.
#ifndef TLM_PLATFORM_CPU_H
#define TLM_PLATFORM_CPU_H

#include <stdint.h>

#define TLM_CACHE_LINE 64

#if defined(__GNUC__)
#define TLM_INLINE static inline __attribute__((always_inline))
#define TLM_APART __attribute__((noinline)) ///< So that its caller saves no registers for it
#define TLM_RARE __attribute__((noinline, cold))
#define TLM_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define TLM_ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())
#else
#define TLM_ASSUME(condition) ((void)0)
#define TLM_INLINE static inline
#define TLM_APART
#define TLM_RARE
#define TLM_LIKELY(condition) (condition)
#endif

/// A counter that is cheaper to read than any clock. Its rate is not known exactly.
TLM_INLINE uint64_t tlm_ticks(void) {
#if defined(__GNUC__) && defined(__x86_64__)
    return __builtin_ia32_rdtsc();
#elif defined(__GNUC__) && defined(__aarch64__)
    uint64_t ticks;
    __asm__ volatile("mrs %0, cntvct_el0" : "=r"(ticks));
    return ticks;
#else
    return 0;
#endif
}

/// So many ticks last at most a tenth of a millisecond. 0 where there is no counter.
TLM_INLINE uint64_t tlm_ticks_in_a_moment(void) {
#if defined(__GNUC__) && defined(__x86_64__)
    return 100000; // The counter of an x86-64 runs at 1 GHz or more.
#elif defined(__GNUC__) && defined(__aarch64__)
    uint64_t ticks_per_s;
    __asm__("mrs %0, cntfrq_el0" : "=r"(ticks_per_s));
    return ticks_per_s / 10000;
#else
    return 0;
#endif
}

/// A number that tends to differ between threads and to stay the same within one.
TLM_INLINE uintptr_t tlm_thread_hint(void) {
    uintptr_t hint = (uintptr_t)&hint >> 16; // Threads' stacks lie far apart.
#if defined(__GNUC__) && defined(__x86_64__) && defined(__linux__)
    __asm__("movq %%fs:0, %0" : "=r"(hint));
#elif defined(__GNUC__) && defined(__x86_64__) && defined(_WIN32)
    __asm__("movq %%gs:0x30, %0" : "=r"(hint));
#elif defined(__GNUC__) && defined(__aarch64__) && defined(__linux__)
    __asm__("mrs %0, tpidr_el0" : "=r"(hint));
#endif
    return hint;
}

/// Starts to fetch a cache line that is about to be written.
TLM_INLINE void tlm_prefetch_for_write(const void *address) {
#if defined(__GNUC__) && defined(__x86_64__)
    // The builtin needs -mprfchw for this; processors without the instruction skip it.
    __asm__("prefetchw %0" : : "m"(*(const char *)address));
#elif defined(__GNUC__)
    __builtin_prefetch(address, 1);
#else
    (void)address;
#endif
}

#endif
