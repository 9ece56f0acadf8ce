#include "input/script.h"

#include "words.h"

#include <string.h>

static const char spaces[] = " \t\r";

const char *argument_of(const char *command) {
    command += strcspn(command, spaces);
    return command + strspn(command, spaces);
}

static void take_command(const char *script, script_cursor *cursor, char *command) {
    const char *start = script + cursor->offset;
    start += strspn(start, spaces);
    size_t size = strcspn(start, ";\n");
    cursor->offset = (uint64_t)(start - script) + size + (start[size] != '\0');
    if (size >= CONSOLE_LINE_SIZE) size = CONSOLE_LINE_SIZE - 1;
    while (size > 0 && strchr(spaces, start[size - 1])) size--;
    memcpy(command, start, size);
    command[size] = '\0';
}

bool script_next(const char *script, script_cursor *cursor, uint64_t frame,
                 char command[CONSOLE_LINE_SIZE]) {
    while (script[cursor->offset] && frame >= cursor->wake_frame) {
        take_command(script, cursor, command);
        // A wait that makes no sense goes on to the console, which says so.
        int64_t frames =
            skip_prefix(command, "wait ") ? read_count(argument_of(command), INT32_MAX) : -1;
        if (frames >= 0) cursor->wake_frame = frame + (uint64_t)frames;
        if (frames < 0 && *command) return true;
    }
    return false;
}
