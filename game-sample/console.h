/// The developer console: its line and scrollback (console.c), and its commands (commands.c).
#ifndef SAMPLE_CONSOLE_H
#define SAMPLE_CONSOLE_H

#include "input/script.h"

#include <telemetry/input.h>

typedef struct game game;

enum { CONSOLE_ROWS = 10, CONSOLE_ROW_SIZE = 78 };

/// Start from zeros.
typedef struct console {
    script_cursor cursor;
    char waiting[CONSOLE_LINE_SIZE]; ///< The last line that had a `wait`
    char typed[CONSOLE_LINE_SIZE];
    char rows[CONSOLE_ROWS][CONSOLE_ROW_SIZE]; ///< The newest is last
    bool is_open;
} console;

/// Returns whether the console took the input.
bool console_handle(game *g, const telemetry_input *input);

/// Runs a line of commands as far as its first `wait`, and `console_resume` runs the rest.
void console_run(game *g, const char *line);
void console_resume(game *g);

/// Adds lines to the scrollback.
void console_show(console *c, const char *text);

void run_command(game *g, const char *command);

/// Taints this peer's session with cheats that another peer used.
void cheats_note(game *g, int32_t cheats);

/// The cheats asked for here since the last call.
uint8_t cheats_take(game *g);

#endif
