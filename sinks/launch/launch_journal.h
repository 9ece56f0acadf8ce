/// The journal's part in a launch and on the console.
#ifndef TLM_LAUNCH_LAUNCH_JOURNAL_H
#define TLM_LAUNCH_LAUNCH_JOURNAL_H

#include "switches.h"

#include <telemetry/base.h>

/// Takes the seed and the ceiling, and starts a replay or else a journal, as the flags and their
/// variables ask. The variables are unset, so that no child process takes them over.
void tlm_launch_journal(telemetry *t, const tlm_switches *switches, int argc, char *const *argv);

/// For `telemetry.Journal`.
void tlm_switch_journal(telemetry *t, bool is_on);
void tlm_describe_journal(telemetry *t, char *text, size_t capacity);

#endif
