/// The subsystems that have asked for the crash handler, and what is done for each at a crash.
#include <telemetry/crash.h>

#include "journal/api/journal.h"
#include "journal/format/journal_record.h"
#include "platform/clock.h"
#include "platform/process.h"

enum { MAX_SUBSYSTEMS = 16, RESCUE_MS = 1000, EVENT_FRAMES = 32 };

// A signal handler is given no argument, so this has to be a global.
static struct {
    tlm_atomic_bool is_changing;
    tlm_atomic_bool is_rescuing;
    tlm_atomic_pointer subsystems[MAX_SUBSYSTEMS];
} crash_table;

/// A module is named by its build id alone: its path may have the player's name in it.
static telemetry_field describe_frame(char *text, uintptr_t address) {
    tlm_module module;
    tlm_module_at(address, &module);
    char *end = module.build_id_size ? tlm_put_hex(text, module.build_id, module.build_id_size)
                                     : TLM_PUT(text, "unknown");
    // An address in no module differs from run to run, and would keep like crashes apart.
    end = tlm_put_address(TLM_PUT(end, "+"), module.path[0] ? address - module.bias : 0);
    return telemetry_sized_string(NULL, text, (size_t)(end - text));
}

/// Only the first is told: a runtime that has reported an exception goes on to call `abort`.
static void emit_crashed(telemetry *t, const char *cause, const telemetry_field *frames,
                         size_t count, bool is_in_handler) {
    if (!tlm_note_crash(t)) return;
    telemetry_field fields[] = {telemetry_string("cause", cause),
                                telemetry_array("stack", frames, count)};
    if (is_in_handler) {
        tlm_emit_to_files(t, "process_crashed", fields, 2);
    } else {
        tlm_emit_own(t, "process_crashed", fields, 2);
    }
}

void tlm_emit_crash(telemetry *t, const char *cause, const tlm_stack *stack, bool is_in_handler) {
    char texts[EVENT_FRAMES][2 * TLM_BUILD_ID_SIZE + 20];
    telemetry_field frames[EVENT_FRAMES];
    size_t count = stack->depth < EVENT_FRAMES ? stack->depth : EVENT_FRAMES;
    for (size_t i = 0; i < count; i++) frames[i] = describe_frame(texts[i], stack->addresses[i]);
    emit_crashed(t, cause, frames, count, is_in_handler);
}

void telemetry_report_crash(telemetry *t, const char *cause, const char *const *functions) {
    if (!tlm_is_live(t)) return;
    telemetry_field frames[EVENT_FRAMES];
    size_t count = 0;
    for (; functions && functions[count] && count < EVENT_FRAMES; count++)
        frames[count] = telemetry_string(NULL, functions[count]);
    emit_crashed(t, cause, frames, count, false);
}

static void record_crash(telemetry *t, const tlm_fault *fault, uint32_t timeout_ms) {
    tlm_journal *journal = tlm_find_journal(t);
    tlm_replay *replay = tlm_replay_of(journal);
    // A game with a hook of its own has asked us to keep off standard error.
    if (replay) tlm_judge_tell_of_crash(&replay->judge, !journal->config->warning.warn);
    tlm_recorder *recorder = tlm_borrow_recorder(journal);
    if (!recorder) return;
    tlm_record_crash(recorder, fault, timeout_ms);
    tlm_return_recorder(journal);
}

static void rescue_all(const tlm_fault *fault) {
    // Sequentially consistent, as in `withdraw`: either it sees this, or we see its NULL.
    tlm_store(&crash_table.is_rescuing, true);
    uint64_t deadline_ns = tlm_deadline_ns(RESCUE_MS);
    for (size_t i = 0; i < MAX_SUBSYSTEMS; i++) {
        telemetry *t = tlm_load(&crash_table.subsystems[i]);
        if (!tlm_is_live(t)) continue;
        record_crash(t, fault, tlm_remaining_ms(deadline_ns));
        tlm_emit_crash(t, fault->name, &fault->stack, true);
        tlm_rescue_sink(t, tlm_remaining_ms(deadline_ns));
    }
    tlm_store(&crash_table.is_rescuing, false);
}

/// Puts `to` where `from` is, and has the handler installed while any place is taken.
static bool replace(const telemetry *from, telemetry *to) {
    while (tlm_exchange(&crash_table.is_changing, true)) tlm_thread_yield();
    bool is_done = false, is_wanted = false;
    for (size_t i = 0; i < MAX_SUBSYSTEMS; i++) {
        if (!is_done && tlm_load(&crash_table.subsystems[i]) == from) {
            tlm_store(&crash_table.subsystems[i], to);
            is_done = true;
        }
        is_wanted |= tlm_load(&crash_table.subsystems[i]) != NULL;
    }
    if (is_wanted) {
        tlm_faults_catch(rescue_all);
    } else {
        tlm_faults_release();
    }
    tlm_store(&crash_table.is_changing, false);
    return is_done;
}

static void withdraw_from_crashes(void *self, uint32_t timeout_ms) {
    (void)timeout_ms;
    replace(self, NULL);
    while (tlm_load(&crash_table.is_rescuing)) tlm_sleep_ms(1);
}

telemetry_status telemetry_prepare_thread_for_crash(telemetry *t) {
    if (!tlm_is_live(t)) return TELEMETRY_INVALID;
    int error = tlm_faults_prepare_thread();
    if (!error) return TELEMETRY_OK;
    TLM_WARN(t, TELEMETRY_NO_MEMORY,
             "crash handler: %s; an overflow of this thread's stack will not be recorded",
             tlm_describe_error(error).text);
    return TELEMETRY_NO_MEMORY;
}

telemetry_status telemetry_install_crash_handler(telemetry *t) {
    if (!tlm_is_live(t)) return TELEMETRY_INVALID;
    if (!tlm_get_part(t, TLM_PART_CRASH)) {
        if (!replace(NULL, t)) {
            TLM_WARN(t, TELEMETRY_TOO_LARGE,
                     "crash handler: %d subsystems have it already; this one goes without",
                     MAX_SUBSYSTEMS);
            return TELEMETRY_TOO_LARGE;
        }
        // Another thread may have been quicker.
        if (!tlm_offer_part(t, TLM_PART_CRASH,
                            (tlm_part){.self = t, .destroy = withdraw_from_crashes}))
            replace(t, NULL);
    }
    return telemetry_prepare_thread_for_crash(t);
}
