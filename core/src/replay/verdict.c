/// How a replay has gone, in one line.
#include "replay/judge.h"

#include <inttypes.h>
#include <stdio.h>

static bool is_exact(const tlm_judge *judge) {
    return judge->frame < judge->recording->exact_until;
}

static void add_progress(tlm_judge *judge, uint64_t marks, tlm_text *out) {
    bool is_faultless = judge->state_differs_at == TLM_EXACT && is_exact(judge);
    bool is_complete = !judge->differs && judge->matched == marks;
    if (!is_complete) tlm_text_printf(out, "%" PRIu64 " of ", judge->matched);
    tlm_text_printf(out, "%" PRIu64 " mark%s%s as recorded", marks, marks == 1 ? "" : "s",
                    is_complete && is_faultless ? ", all" : "");
    if (judge->differs) {
        tlm_text_printf(out, ", then %s", tlm_text_string(&judge->difference));
    } else if (!is_complete && !judge->is_closed) {
        tlm_text_add_string(out, " so far");
    } else if (judge->is_closed && !tlm_judge_has_reached_end(judge)) {
        tlm_text_printf(out, "; stopped at frame %" PRIu64 " of %" PRIu64, judge->frame,
                        judge->recording->frames);
    }
}

telemetry_replay_status tlm_judge_status(tlm_judge *judge) {
    const tlm_recording *recording = judge->recording;
    tlm_mutex_lock(&judge->mutex);
    telemetry_replay_status status = {
        .frame = judge->frame,
        .frames = recording->frames,
        .matched = judge->matched,
        .marks = TLM_COUNT(tlm_recorded_mark, recording->marks),
        .is_replay = true,
        .at_end = judge->frame >= recording->frames,
        .differs = judge->differs || judge->state_differs_at != TLM_EXACT,
    };
    tlm_text *verdict = &judge->live_text;
    tlm_text_clear(verdict);
    add_progress(judge, status.marks, verdict);
    if (judge->state_differs_at != TLM_EXACT)
        tlm_text_printf(verdict, "; the state first differs at frame %" PRIu64,
                        judge->state_differs_at);
    if (!is_exact(judge))
        tlm_text_printf(verdict, "; not exact from frame %" PRIu64 ", where %s",
                        recording->exact_until, recording->inexact_cause);
    snprintf(status.verdict, sizeof status.verdict, "%s",
             verdict->failed ? "no memory for a verdict" : tlm_text_string(verdict));
    tlm_mutex_unlock(&judge->mutex);
    return status;
}

bool tlm_judge_is_satisfied(tlm_judge *judge) {
    return !tlm_judge_status(judge).differs && is_exact(judge);
}
