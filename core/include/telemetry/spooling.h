/// How a short event gets into the spool. The library uses these steps, and so does generated code,
/// which then makes no call. Gameplay code never uses any of this.
///
/// A run is a stretch of the spool's ring that one holder at a time adds events to. Each thread
/// tends to keep to one, so threads that emit at once share no cache line of the ring. The spool's
/// thread cannot pass a run that is held, so a holder does nothing that may fault or block.
///
/// Generated code relies on this header only while TLM_HAS_RUNS is set. A release that changes a
/// step or a layout leaves that bit clear and takes another, and older games call the library.
#ifndef TELEMETRY_SPOOLING_H
#define TELEMETRY_SPOOLING_H

#include <telemetry/packing.h>

#if defined(__GNUC__)
TLM_BEGIN_INLINE_CODE
#pragma pack(push)
#pragma pack()

#define TLM_IS_ON 1u
#define TLM_HAS_RUNS 2u ///< Events go to a spool and nowhere else

#define TLM_MAX_RUNS 64
#define TLM_NO_GAME_TIME UINT64_MAX ///< As the bits of a double, a NaN

/// What the clocks say, to the millisecond, until the cycle counter reaches `until`.
typedef struct tlm_moment {
    uint64_t until;
    int64_t unix_ms;
    double elapsed_s;
} tlm_moment;

// The gaps keep what threads write 128 bytes apart, however the game packs its structs.

/// Its holder has it alone. What every emit needs comes first, in one cache line.
typedef struct tlm_run {
    uintptr_t holder;     ///< Atomic: a tlm_thread_hint, or 0
    uint64_t epoch;       ///< Atomic: in which it was last renewed
    char *next;           ///< Where the next record goes
    uintptr_t limit;      ///< `end`, or 0 if the last renewal failed
    uint64_t to_salted;   ///< Added to an address in the run, it gives the position plus the salt
    uint64_t envelope_at; ///< The position of the envelope in force
    tlm_moment moment;

    uint64_t salt; ///< Tells which ring it lies in
    uint64_t position;
    uintptr_t end;
    char gap[32];
} tlm_run;

typedef struct tlm_runs {
    uint64_t epoch; ///< Atomic. A run of another epoch has to be renewed by the library.
    char gap[120];
    tlm_run all[TLM_MAX_RUNS];
} tlm_runs;

/// The start of every subsystem. Outside the runs, all that changes in it is atomic.
typedef struct tlm_front {
    uint32_t is_on;
    uint32_t peek_limit;
    uint64_t sieve;             ///< A bit for each name with a sample rate or a rate limit
    uint64_t ticks_within_a_ms; ///< 0 to read the clocks for every event
    uint64_t game_time_bits;
    bool has_drops; ///< Some that are not yet reported
    char first_gap[95];
    uint64_t seq;
    char second_gap[120];
    tlm_runs runs;
} tlm_front;

/// An event in a run. It has only the parts of the envelope that differ between events.
typedef struct tlm_brief_record {
    uint64_t seq;
    int64_t unix_ms;
    double game_time;
    uint16_t envelope_at; ///< The low bits
    uint8_t name_size;
    char text[5]; ///< The start of the name, which the payload follows
} tlm_brief_record;

#define TLM_BRIEF_KIND 8

/// Enough for a brief record's mark, body and padding.
#define TLM_BRIEF_RECORD_BYTES(text_bytes)                                                         \
    (2 * sizeof(uint64_t) + offsetof(tlm_brief_record, text) + (text_bytes))

TLM_PACKING tlm_front *tlm_front_of(telemetry *t) {
    return (tlm_front *)(void *)t;
}

/// What commits a record: 44 bits of hash, 4 of kind and 16 of size.
TLM_PACKING uint64_t tlm_ring_mark(uint64_t salted_position, unsigned kind, size_t body_size) {
    uint64_t hash = salted_position * 0x9e3779b97f4a7c15u;
    return hash >> 20 << 20 | (uint64_t)kind << 16 | body_size;
}

/// A number that tends to differ between threads and to stay the same within one.
TLM_PACKING uintptr_t tlm_thread_hint(void) {
    uintptr_t hint;
#if defined(__x86_64__) && defined(__linux__)
    __asm__("{movq %%fs:0, %0|mov %0, fs:[0]}" : "=r"(hint));
#elif defined(__x86_64__) && defined(_WIN32)
    __asm__("{movq %%gs:0x30, %0|mov %0, gs:[0x30]}" : "=r"(hint));
#elif defined(__aarch64__) && defined(__linux__)
    __asm__("mrs %0, tpidr_el0" : "=r"(hint));
#else
    hint = (uintptr_t)&hint >> 16; // Threads' stacks lie far apart.
#endif
    return hint;
}

/// One of `count` places, which tends to differ between threads.
TLM_PACKING uint32_t tlm_thread_home(uint32_t count) {
    uint32_t hash = (uint32_t)tlm_thread_hint() * 0x9e3779b9u;
    return hash / (UINT32_MAX / count + 1);
}

/// Starts to fetch the cache lines that records will be written to a little later.
TLM_PACKING void tlm_prefetch_beyond(const char *record, int lines) {
    for (int line = 0; line < lines; line++) {
        uintptr_t ahead = (uintptr_t)record + 512 + 64 * (uintptr_t)line;
#if defined(__x86_64__)
        // The builtin needs -mprfchw for this; processors without the instruction skip it.
        __asm__ volatile("prefetchw %0" : : "m"(*(const char *)ahead));
#else
        __builtin_prefetch((const void *)ahead, 1);
#endif
    }
}

/// `name` is not empty.
TLM_PACKING uint64_t tlm_sieve_bit(const char *name, size_t size) {
    return UINT64_C(1) << (size * 5 + (uint8_t)name[size - 1]) % 64;
}

TLM_PACKING bool tlm_is_in_sieve(const tlm_front *front, const char *name, size_t size) {
    uint64_t sieve = __atomic_load_n(&front->sieve, __ATOMIC_RELAXED);
    return !TLM_USUALLY(sieve == 0) && (sieve & tlm_sieve_bit(name, size));
}

/// Events come in bursts, and one reading of the clocks serves while they are sure to show the same
/// millisecond. No moment is fresh in the child of a fork.
TLM_PACKING bool tlm_is_fresh(const tlm_front *front, const tlm_moment *moment, uint64_t ticks) {
    return moment->until - ticks < front->ticks_within_a_ms;
}

TLM_PACKING double tlm_game_time(const tlm_front *front, const tlm_moment *moment) {
    uint64_t bits = __atomic_load_n(&front->game_time_bits, __ATOMIC_RELAXED);
    if (!TLM_USUALLY(bits != TLM_NO_GAME_TIME)) return moment->elapsed_s;
    double seconds;
    memcpy(&seconds, &bits, sizeof bits);
    return seconds;
}

TLM_PACKING uint64_t tlm_take_seq(tlm_front *front) {
    return __atomic_fetch_add(&front->seq, 1, __ATOMIC_RELAXED);
}

/// Never waits, and is safe in a signal handler.
TLM_PACKING bool tlm_try_run(tlm_run *run) {
    uintptr_t nobody = 0;
    return __atomic_compare_exchange_n(&run->holder, &nobody, tlm_thread_hint(), false,
                                       __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}

TLM_PACKING void tlm_release_run(tlm_run *run) {
    // Pairs with the next holder, and with whoever waits for this one.
    __atomic_store_n(&run->holder, 0, __ATOMIC_RELEASE);
}

/// An emit takes its run and then reads the epoch; a change moves the epoch and then looks at the
/// holders. All four steps are sequentially consistent, so one of the two sees the other.
TLM_PACKING bool tlm_run_is_ready(const tlm_runs *runs, const tlm_run *run, size_t text_bytes) {
    uint64_t epoch = __atomic_load_n(&runs->epoch, __ATOMIC_SEQ_CST);
    if (!TLM_USUALLY(epoch == __atomic_load_n(&run->epoch, __ATOMIC_RELAXED))) return false;
    return (uintptr_t)run->next + TLM_BRIEF_RECORD_BYTES(text_bytes) <= run->limit;
}

/// The thread's own run, held, if it can take so much text at `ticks` just as it is. Or NULL.
TLM_PACKING tlm_run *tlm_hold_ready_run(tlm_front *front, size_t text_bytes, uint64_t ticks) {
    tlm_run *run = &front->runs.all[tlm_thread_home(TLM_MAX_RUNS)];
    __asm__("" : "+r"(run)); // Or the compiler works it out again at each use.
    if (!TLM_USUALLY(tlm_try_run(run))) return NULL;
    if (TLM_USUALLY(tlm_run_is_ready(&front->runs, run, text_bytes)) &&
        TLM_USUALLY(tlm_is_fresh(front, &run->moment, ticks))) {
        return run;
    }
    tlm_release_run(run);
    return NULL;
}

/// Where the next event's name and payload go.
TLM_PACKING char *tlm_run_text(const tlm_run *run) {
    return run->next + sizeof(uint64_t) + offsetof(tlm_brief_record, text);
}

/// Commits the event whose text ends at `end`, and releases the run.
TLM_PACKING void tlm_commit(tlm_front *front, tlm_run *run, size_t name_size, char *end) {
    uint64_t seq = tlm_take_seq(front);
    char *record = run->next, *body = record + sizeof(uint64_t);
    tlm_brief_record *brief = (tlm_brief_record *)(void *)body;
    brief->seq = seq;
    brief->unix_ms = run->moment.unix_ms;
    brief->game_time = tlm_game_time(front, &run->moment);
    brief->envelope_at = (uint16_t)run->envelope_at;
    brief->name_size = (uint8_t)name_size;
    uint64_t mark =
        tlm_ring_mark((uintptr_t)record + run->to_salted, TLM_BRIEF_KIND, (size_t)(end - body));
    // Pairs with whoever reads the ring, also after a kill.
    __atomic_store_n((uint64_t *)(void *)record, mark, __ATOMIC_RELEASE);
    run->next = (char *)(((uintptr_t)end + 7) / 8 * 8);
    tlm_prefetch_beyond(record, 2);
    tlm_release_run(run);
}

// ThreadSanitizer has to see both sides of the ring, and the library may be built without it.
#if !defined(TLM_LIBRARY_IS_SANITIZED)
#if defined(__SANITIZE_THREAD__)
#define TLM_WOULD_SEEM_TO_RACE
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define TLM_WOULD_SEEM_TO_RACE
#endif
#endif
#endif

// Unoptimised, this would be slower than the library.
#if defined(TLM_CAN_PEEK) && defined(__OPTIMIZE__) && !defined(TLM_WOULD_SEEM_TO_RACE) &&          \
    (defined(__linux__) || defined(_WIN32))
#define TLM_SPOOLS_INLINE

/// Whether the event may go to `tlm_hold_ready_run`.
TLM_PACKING bool tlm_may_spool(const tlm_front *front, const char *name, size_t name_size) {
    return TLM_USUALLY(__atomic_load_n(&front->is_on, __ATOMIC_RELAXED) & TLM_HAS_RUNS) &&
           TLM_USUALLY(!__atomic_load_n(&front->has_drops, __ATOMIC_RELAXED)) &&
           TLM_USUALLY(!tlm_is_in_sieve(front, name, name_size));
}

/// A string of under 16 bytes, read before a run is held.
typedef struct tlm_read_text {
    tlm_vector bytes;
    size_t size; ///< SIZE_MAX for NULL
} tlm_read_text;

/// What follows the string is replaced by zeros, so that not even a kill leaves it in the spool.
/// Returns false if the library must read it.
TLM_PACKING bool tlm_read(const tlm_front *front, const char *string, tlm_read_text *text) {
    static const int64_t tlm_mask[4] __attribute__((__aligned__(32))) = {-1, -1, 0, 0};
    tlm_vector kept = {0};
    if (!TLM_USUALLY(tlm_peek(string, front->peek_limit, &text->bytes, &text->size))) {
        text->bytes = kept;
        text->size = SIZE_MAX;
        return !string;
    }
    memcpy(&kept, (const char *)&tlm_mask[2] - text->size, sizeof kept);
    text->bytes &= kept;
    return true;
}

/// `tlm_pack_string`, for one that has been read.
TLM_PACKING void tlm_pack_read(char **out, const char *head, size_t head_size,
                               const tlm_read_text *text) {
    char *tag = *out;
    tlm_pack_literal(out, head, head_size);
    if (!TLM_USUALLY(text->size != SIZE_MAX)) *tag = TLM_TAG_NULL;
    **out = (char)text->size;
    memcpy(*out + 1, &text->bytes, sizeof text->bytes);
    *out += text->size + 1; // Nothing, for NULL
}
#endif

#pragma pack(pop)
TLM_END_INLINE_CODE
#endif

/// How a generated function that may hold all of these steps is declared.
#if defined(TLM_SPOOLS_INLINE)
#define TLM_SENDER static __attribute__((__noinline__, __unused__))
#else
#define TLM_SENDER static inline
#endif

#endif
