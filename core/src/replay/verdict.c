/// How a replay has gone, in one line.
#include "replay/judge.h"

#include "format/bytes.h"
#include "format/number.h"
#include "platform/process.h"

#include <inttypes.h>
#include <stdio.h>

#define STATE_DIFFERS "; the state first differs at frame "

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
        tlm_text_printf(verdict, STATE_DIFFERS "%" PRIu64, judge->state_differs_at);
    if (!is_exact(judge))
        tlm_text_printf(verdict, "; not exact from frame %" PRIu64 ", where %s",
                        recording->exact_until, recording->inexact_cause);
    snprintf(status.verdict, sizeof status.verdict, "%s",
             verdict->failed ? "no memory for a verdict" : tlm_text_string(verdict));
    tlm_mutex_unlock(&judge->mutex);
    return status;
}

static char *put_crash(char *out, const tlm_judge *judge) {
    const tlm_recording *recording = judge->recording;
    out = tlm_put_uint(TLM_PUT(out, "replay crashed at frame "), judge->frame);
    out = recording->has_crash && recording->crash_frame == judge->frame
              ? TLM_PUT(out, ", as the recording did: ")
              : TLM_PUT(out, ", where the recording did not: ");
    out = TLM_PUT(tlm_put_uint(out, judge->matched), " of ");
    out = tlm_put_uint(out, TLM_COUNT(tlm_recorded_mark, recording->marks));
    out = TLM_PUT(out, " marks as recorded");
    size_t size = judge->difference.size;
    if (judge->differs && size < TELEMETRY_VERDICT_SIZE)
        out = tlm_put_bytes(TLM_PUT(out, ", then "), judge->difference.data, size);
    if (judge->state_differs_at != TLM_EXACT)
        out = tlm_put_uint(TLM_PUT(out, STATE_DIFFERS), judge->state_differs_at);
    return TLM_PUT(out, "\n");
}

void tlm_judge_tell_of_crash(tlm_judge *judge) {
    // The crash may be inside a comparison.
    if (!tlm_mutex_try_lock(&judge->mutex)) return;
    char line[2 * TELEMETRY_VERDICT_SIZE];
    if (!judge->is_closed) tlm_write_error_stream(line, (size_t)(put_crash(line, judge) - line));
    judge->is_closed = true;
    tlm_mutex_unlock(&judge->mutex);
}

bool tlm_judge_is_satisfied(tlm_judge *judge) {
    return !tlm_judge_status(judge).differs && is_exact(judge);
}
