#include "queue/runs.h"

#define ONE_CHANGE (UINT64_C(1) << 16)

_Static_assert(offsetof(tlm_run, moment.elapsed_s) <= TLM_CACHE_LINE,
               "an emit touches one line of its run");

tlm_run *tlm_hold_any_run(tlm_runs *runs) {
    size_t home = tlm_thread_home(TLM_MAX_RUNS);
    for (size_t step = 0; step < TLM_MAX_RUNS; step++) {
        tlm_run *run = &runs->all[(home + step) % TLM_MAX_RUNS];
        if (!atomic_load(&run->holder) && tlm_try_run(run)) return run;
    }
    return NULL;
}

void tlm_pause_runs(tlm_runs *runs) {
    atomic_fetch_add(&runs->epoch, ONE_CHANGE + 1);
}

void tlm_resume_runs(tlm_runs *runs) {
    atomic_fetch_add(&runs->epoch, ONE_CHANGE - 1);
}

bool tlm_begin_renewal(tlm_runs *runs, tlm_run *run) {
    uint64_t epoch = atomic_load(&runs->epoch);
    run->limit = 0;
    // Pairs with tlm_runs_have_reached, which may then read what earlier holders wrote.
    atomic_store_explicit(&run->epoch, epoch, memory_order_release);
    return epoch % ONE_CHANGE == 0;
}

bool tlm_runs_have_reached(tlm_runs *runs, uint64_t epoch) {
    for (tlm_run *run = runs->all; run < runs->all + TLM_MAX_RUNS; run++) {
        // A holder that is running is gone before these looks are over.
        for (int look = 0; atomic_load(&run->holder) && atomic_load(&run->epoch) < epoch; look++) {
            if (look == 2000) return false;
        }
    }
    return true;
}

void tlm_give_up_own_run(tlm_runs *runs) {
    for (tlm_run *run = runs->all; run < runs->all + TLM_MAX_RUNS; run++) {
        if (atomic_load(&run->holder) == tlm_thread_hint()) atomic_store(&run->epoch, UINT64_MAX);
    }
}
