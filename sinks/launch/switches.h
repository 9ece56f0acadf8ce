/// The command line's switches. A flag has one dash or two and is matched without regard to case.
/// The last of its kind counts, and nothing after a bare `--` does.
#ifndef TLM_LAUNCH_SWITCHES_H
#define TLM_LAUNCH_SWITCHES_H

#include <stdbool.h>
#include <stddef.h>

typedef struct tlm_switches {
    // Each is NULL when its flag is absent, and "" when it has no value. They point into argv.
    const char *file; ///< -telemetry itself
    const char *dir;
    const char *url;
    const char *journal;
    const char *replay;
    const char *journal_max_mb;
    const char *seed;
    const char *unknown; ///< The first argument that starts as ours do and is none of them
} tlm_switches;

tlm_switches tlm_parse_switches(int argc, char *const *argv);

/// Whether the `size` characters at `text` are `word`, in either case. Any locale.
bool tlm_is_word(const char *text, size_t size, const char *word);

/// Reads 1, true, on and yes, and their opposites.
bool tlm_parse_on_off(const char *text, size_t size, bool *is_on);

#endif
