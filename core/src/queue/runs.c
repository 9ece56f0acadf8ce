#include "queue/runs.h"

/// The epoch's bits below this count the pauses under way.
#define ONE_CHANGE (UINT64_C(1) << 16)

static uintptr_t holder_of(const tlm_run *run) {
    return __atomic_load_n(&run->holder, __ATOMIC_SEQ_CST);
}

tlm_run *tlm_hold_any_run(tlm_runs *runs) {
    size_t home = tlm_thread_home(TLM_MAX_RUNS);
    for (size_t step = 0; step < TLM_MAX_RUNS; step++) {
        tlm_run *run = &runs->all[(home + step) % TLM_MAX_RUNS];
        if (!holder_of(run) && tlm_try_run(run)) return run;
    }
    return NULL;
}

void tlm_pause_runs(tlm_runs *runs) {
    __atomic_fetch_add(&runs->epoch, ONE_CHANGE + 1, __ATOMIC_SEQ_CST);
}

void tlm_resume_runs(tlm_runs *runs) {
    __atomic_fetch_add(&runs->epoch, ONE_CHANGE - 1, __ATOMIC_SEQ_CST);
}

uint64_t tlm_runs_epoch(const tlm_runs *runs) {
    return __atomic_load_n(&runs->epoch, __ATOMIC_SEQ_CST);
}

bool tlm_begin_renewal(tlm_runs *runs, tlm_run *run) {
    uint64_t epoch = tlm_runs_epoch(runs);
    run->limit = 0;
    // Pairs with has_reached, whose caller may then read what earlier holders wrote.
    __atomic_store_n(&run->epoch, epoch, __ATOMIC_RELEASE);
    return epoch % ONE_CHANGE == 0;
}

static bool has_reached(const tlm_run *run, uint64_t epoch) {
    return !holder_of(run) || __atomic_load_n(&run->epoch, __ATOMIC_ACQUIRE) >= epoch;
}

bool tlm_runs_have_reached(tlm_runs *runs, uint64_t epoch) {
    for (tlm_run *run = runs->all; run < runs->all + TLM_MAX_RUNS; run++) {
        // A holder that is running is gone before these looks are over.
        for (int look = 0; !has_reached(run, epoch); look++) {
            if (look == 2000) return false;
        }
    }
    return true;
}

void tlm_give_up_own_run(tlm_runs *runs) {
    for (tlm_run *run = runs->all; run < runs->all + TLM_MAX_RUNS; run++) {
        if (holder_of(run) != tlm_thread_hint()) continue;
        __atomic_store_n(&run->epoch, UINT64_MAX, __ATOMIC_RELEASE);
    }
}
