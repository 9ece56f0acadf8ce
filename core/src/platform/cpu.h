/// What the emit path asks of the processor and the compiler.
#ifndef TLM_PLATFORM_CPU_H
#define TLM_PLATFORM_CPU_H

#include <stddef.h>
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

/// A number that tends to differ between threads and to stay the same within one.
TLM_INLINE uintptr_t tlm_thread_hint(void) {
    uintptr_t hint;
#if defined(__GNUC__) && defined(__x86_64__) && defined(__linux__)
    __asm__("movq %%fs:0, %0" : "=r"(hint));
#elif defined(__GNUC__) && defined(__x86_64__) && defined(_WIN32)
    __asm__("movq %%gs:0x30, %0" : "=r"(hint));
#elif defined(__GNUC__) && defined(__aarch64__) && defined(__linux__)
    __asm__("mrs %0, tpidr_el0" : "=r"(hint));
#else
    char local;
    hint = (uintptr_t)&local >> 16; // Threads' stacks lie far apart.
#endif
    return hint;
}

/// One of `count` places, which tends to differ between threads.
TLM_INLINE size_t tlm_thread_home(size_t count) {
    return (size_t)((uint64_t)((uint32_t)tlm_thread_hint() * 0x9e3779b9u) * count >> 32);
}

/// The same pointer, which the compiler must now keep instead of working it out again at each use.
TLM_INLINE void *tlm_opaque(void *pointer) {
#if defined(__GNUC__)
    __asm__("" : "+r"(pointer));
#endif
    return pointer;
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
