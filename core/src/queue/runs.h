/// Changing what runs rely on. <telemetry/spooling.h> has the runs themselves.
///
/// A run goes stale when the epoch changes, and its next holder must renew it (queue/queue.h).
/// Whoever changes the envelope or the queue's seal pauses the runs first. Their table belongs to a
/// subsystem, which lends it to its queue.
#ifndef TLM_QUEUE_RUNS_H
#define TLM_QUEUE_RUNS_H

#include <telemetry/spooling.h>

/// The thread's own, or else the next that is free, or NULL.
tlm_run *tlm_hold_any_run(tlm_runs *runs);

/// No run is renewed between these two. Any thread; they never wait.
void tlm_pause_runs(tlm_runs *runs);
void tlm_resume_runs(tlm_runs *runs);

/// It only grows.
uint64_t tlm_runs_epoch(const tlm_runs *runs);

/// Moves the run to the current epoch, unusable until it is renewed. Returns false during a pause.
bool tlm_begin_renewal(tlm_runs *runs, tlm_run *run);

/// Whether every emit that holds a run from before `epoch` has finished.
bool tlm_runs_have_reached(tlm_runs *runs, uint64_t epoch);

/// For a thread that crashed inside an emit and will not go on: nobody waits for its run.
void tlm_give_up_own_run(tlm_runs *runs);

#endif
