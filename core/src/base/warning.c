#include "base/warning.h"

#include "base/escape.h"
#include "platform/process.h"

#include <telemetry/base.h>

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define PREFIX "telemetry: "

uint32_t tlm_reordering_point(const char *character, size_t size) {
    const uint8_t *bytes = (const uint8_t *)character;
    if (size == 2) return bytes[0] == 0xd8 && bytes[1] == 0x9c ? 0x061c : 0;
    if (size != 3 || bytes[0] != 0xe2) return 0;
    uint32_t point = 0x2000u | (bytes[1] & 0x3fu) << 6 | (bytes[2] & 0x3fu);
    bool reorders = point == 0x200e || point == 0x200f || (point >= 0x2028 && point <= 0x202e) ||
                    (point >= 0x2066 && point <= 0x206f);
    return reorders ? point : 0;
}

static void make_printable(char *text, size_t size) {
    for (size_t at = 0; at < size;) {
        uint8_t lead = (uint8_t)text[at];
        size_t length = tlm_utf8_character_size(text + at, size - at);
        bool is_control = lead < 0x20 || lead == 0x7f ||
                          (length == 2 && lead == 0xc2 && (uint8_t)text[at + 1] < 0xa0);
        if (length == 0 || is_control || tlm_reordering_point(text + at, length)) {
            text[at++] = '?';
        } else {
            at += length;
        }
    }
}

void tlm_warn(const telemetry_warning_hook *hook, telemetry_status code, const char *format, ...) {
    char line[2048] = PREFIX;
    char *message = line + sizeof PREFIX - 1;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof line - sizeof PREFIX, format, arguments);
    va_end(arguments);

    size_t size = strlen(message);
    make_printable(message, size);
    if (hook->warn) {
        hook->warn(hook->user, code, message);
        return;
    }
    // News stands bare, so that a script can match the whole line.
    const char *start = code == TELEMETRY_OK ? message : line;
    message[size] = '\n';
    tlm_write_error_stream(start, (size_t)(message + size + 1 - start));
}

telemetry_status tlm_status_of_error(int error) {
    if (error == ENOMEM) return TELEMETRY_NO_MEMORY;
    return error == ENOSPC ? TELEMETRY_DISK_FULL : TELEMETRY_IO_ERROR;
}

const char *telemetry_status_name(telemetry_status status) {
    switch (status) {
    case TELEMETRY_OK: return "ok";
    case TELEMETRY_INVALID: return "invalid";
    case TELEMETRY_NO_MEMORY: return "no_memory";
    case TELEMETRY_IO_ERROR: return "io_error";
    case TELEMETRY_TIMED_OUT: return "timed_out";
    case TELEMETRY_RING_FULL: return "ring_full";
    case TELEMETRY_FOLDER_FULL: return "folder_full";
    case TELEMETRY_DISK_FULL: return "disk_full";
    case TELEMETRY_TOO_LARGE: return "too_large";
    case TELEMETRY_RATE_LIMITED: return "rate_limited";
    case TELEMETRY_REJECTED: return "rejected";
    }
    return "invalid";
}
