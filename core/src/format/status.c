#include <telemetry/base.h>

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
