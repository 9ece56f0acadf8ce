/// Console commands with semicolons between them, and `wait FRAMES` to spread them over time.
#ifndef SAMPLE_INPUT_SCRIPT_H
#define SAMPLE_INPUT_SCRIPT_H

#include <stdbool.h>
#include <stdint.h>

enum { CONSOLE_LINE_SIZE = 256 };

/// Start from zeros.
typedef struct script_cursor {
    uint64_t offset, wake_frame;
} script_cursor;

/// Gives the next command that is due on `frame`, trimmed and cut to size, or returns false.
bool script_next(const char *script, script_cursor *cursor, uint64_t frame,
                 char command[CONSOLE_LINE_SIZE]);

/// What follows the first word and its spaces.
const char *argument_of(const char *command);

#endif
