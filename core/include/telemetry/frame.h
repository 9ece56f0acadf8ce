/// The gate for time. A game whose rules read time only from here, and input only through
/// <telemetry/input.h>, has one loop for playing, recording and replaying:
///
///     telemetry_frame_clock clock = {0};
///     while (running) {
///         telemetry_begin_frame(t, &clock);
///         while (telemetry_next_input(t, poll_window, window, &input)) handle(&input);
///         update(clock.delta_ns);
///         telemetry_begin_phase(t, TELEMETRY_PHASE_DRAW);
///         draw();
///         telemetry_end_frame(t, &clock);
///     }
///
/// "The game thread" is the one that runs this loop. With a NULL subsystem the clock still runs.
#ifndef TELEMETRY_FRAME_H
#define TELEMETRY_FRAME_H

#include <telemetry/base.h>

/// One instant a frame. Start from zeros, set `step_ns` if you like, and only read the rest.
typedef struct telemetry_frame_clock {
    uint64_t step_ns;     ///< A fixed step, or 0 to follow the wall. A replay uses the recording's.
    uint64_t frame;       ///< Frames finished
    uint64_t time_ns;     ///< Since the first frame; it stands still during a frame
    uint64_t delta_ns;    ///< The last move of `time_ns`. On the first frame, `step_ns`.
    uint64_t measured_ns; ///< The library's: how far it has accounted for the wall
    uint64_t reserved[3]; ///< Room for later releases
} telemetry_frame_clock;

/// Starts a frame. A journal that was begun mid-session saves the game's state here, and its
/// replay restores that state and `clock` here. The game thread.
TELEMETRY_API void telemetry_begin_frame(telemetry *t, telemetry_frame_clock *clock);

/// Ends the frame and moves the clock: by the recorded amount in a replay, or else by `step_ns`,
/// or else by the wall time since the last frame ended, in whole 10 µs. The game thread.
TELEMETRY_API void telemetry_end_frame(telemetry *t, telemetry_frame_clock *clock);

/// The phase whose time is kept for each frame. The others are kept as totals.
#define TELEMETRY_PHASE_DRAW "draw"

/// Counts the time from here to the next phase, or to the end of the frame, under `name`. NULL only
/// ends the phase. A journal keeps 12 names of up to 23 bytes. The game thread.
TELEMETRY_API void telemetry_begin_phase(telemetry *t, const char *name);

/// Gives a hash of the game's state, at the same point of each frame, so that a replay can name the
/// first frame that differs. Optional; skip the hashing when the mode is live. The game thread.
TELEMETRY_API void telemetry_check_state(telemetry *t, uint64_t hash);

#endif
