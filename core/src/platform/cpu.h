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

/// So many ticks last less than a millisecond, even of a clock that is being sped up to correct it.
/// 0 where there is no counter.
uint64_t tlm_ticks_within_a_ms(void);

#endif
