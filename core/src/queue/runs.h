/// A run is a stretch of the ring that one holder at a time adds events to. Each thread tends to
/// keep to one, so threads that emit at once share no cache line of the ring.
///
/// A run goes stale when the epoch changes, and its next holder must renew it (queue/queue.h).
/// Whoever changes what a run relies on, the envelope or the queue's seal, pauses the runs first.
/// The table belongs to a subsystem, which lends it to its queue.
#ifndef TLM_QUEUE_RUNS_H
#define TLM_QUEUE_RUNS_H

#include "platform/clock.h"
#include "queue/record.h"

/// Its holder has it alone. What an emit needs comes first, in one cache line.
typedef struct tlm_run {
    _Alignas(2 * TLM_CACHE_LINE) _Atomic uintptr_t holder; ///< A tlm_thread_hint, or 0
    _Atomic uint64_t epoch;                                ///< In which it was last renewed
    char *next;                                            ///< Where the next record goes
    uintptr_t limit;      ///< `end`, or 0 if the last renewal failed
    uint64_t to_salted;   ///< Added to an address in the run, it gives the position plus the salt
    uint16_t envelope_at; ///< The low bits of the position of the envelope in force
    tlm_moment moment;

    uint64_t salt; ///< Tells which ring it lies in
    uint64_t position;
    uintptr_t end;
} tlm_run;

/// Starts as zeros.
typedef struct tlm_runs {
    _Atomic uint64_t epoch; ///< Only grows. Its low 16 bits count the pauses under way.
    tlm_run all[TLM_MAX_RUNS];
} tlm_runs;

/// The run that this thread tries first.
TLM_INLINE tlm_run *tlm_home_run(tlm_runs *runs) {
    return tlm_opaque(&runs->all[tlm_thread_home(TLM_MAX_RUNS)]);
}

/// Never waits, and is safe in a signal handler. A holder must not wait either.
TLM_INLINE bool tlm_try_run(tlm_run *run) {
    uintptr_t nobody = 0;
    return atomic_compare_exchange_strong(&run->holder, &nobody, tlm_thread_hint());
}

/// The thread's own, or else the next that is free, or NULL.
tlm_run *tlm_hold_any_run(tlm_runs *runs);

TLM_INLINE void tlm_release_run(tlm_run *run) {
    // Pairs with tlm_runs_have_reached, and with the next holder.
    atomic_store_explicit(&run->holder, 0, memory_order_release);
}

/// An emit takes its run and then reads the epoch; a change moves the epoch and then looks at the
/// holders. All four steps are sequentially consistent, so one of the two sees the other.
TLM_INLINE bool tlm_run_is_ready(tlm_runs *runs, tlm_run *run, size_t text_bytes) {
    uint64_t epoch = atomic_load(&runs->epoch);
    if (!TLM_LIKELY(epoch == atomic_load_explicit(&run->epoch, memory_order_relaxed))) return false;
    return (uintptr_t)run->next + TLM_BRIEF_RECORD_BYTES(text_bytes) <= run->limit;
}

/// Of `next`, in the ring.
TLM_INLINE uint64_t tlm_run_position(const tlm_run *run) {
    return (uintptr_t)run->next + run->to_salted - run->salt;
}

/// Where the next event's name and payload go.
TLM_INLINE char *tlm_run_text(const tlm_run *run) {
    return run->next + sizeof(uint64_t) + offsetof(tlm_brief_record, text);
}

/// Commits the event whose text ends at `end`.
TLM_INLINE void tlm_run_commit(tlm_run *run, char *end, size_t name_size, uint64_t seq,
                               double game_time) {
    char *record = run->next, *body = record + sizeof(uint64_t);
    tlm_brief_record *brief = (void *)body;
    brief->seq = seq;
    brief->unix_ms = run->moment.unix_ms;
    brief->game_time = game_time;
    brief->envelope_at = run->envelope_at;
    brief->name_size = (uint8_t)name_size;
    tlm_store_mark(record, tlm_mark((uintptr_t)record + run->to_salted, TLM_RECORD_BRIEF,
                                    (size_t)(end - body)));
    run->next = (char *)(((uintptr_t)end + 7) / 8 * 8);
    for (int line = 0; line < 2; line++) {
        tlm_prefetch_for_write(record + TLM_PREFETCH_BYTES + line * TLM_CACHE_LINE);
    }
}

/// No run is renewed between these two. Any thread; they never wait.
void tlm_pause_runs(tlm_runs *runs);
void tlm_resume_runs(tlm_runs *runs);

/// Moves the run to the current epoch, unusable until it is renewed. Returns false during a pause.
bool tlm_begin_renewal(tlm_runs *runs, tlm_run *run);

/// Whether every emit that holds a run from before `epoch` has finished.
bool tlm_runs_have_reached(tlm_runs *runs, uint64_t epoch);

/// For a thread that crashed inside an emit, and will never go on with it: nobody waits for its
/// run.
void tlm_give_up_own_run(tlm_runs *runs);

#endif
