/// A port's trace: a JSON line for every state that it passes through, which `telemetry compare`
/// checks against a recording of the original.
///
/// A trace needs no subsystem. It writes on the calling thread and drops nothing, so it belongs in
/// test runs and not in a shipped game. Each function is for one thread at a time, and accepts NULL
/// for the trace.
#ifndef TELEMETRY_TRACE_H
#define TELEMETRY_TRACE_H

#include <telemetry/field.h>

#define TELEMETRY_TRACE_MAX_LEVELS 64 ///< The state itself is the first

typedef struct telemetry_trace telemetry_trace;

/// Zero means the default. The struct only grows at its end.
typedef struct telemetry_trace_config {
    size_t size; ///< sizeof(telemetry_trace_config)
    telemetry_allocator allocator;
    telemetry_warning_hook warning; ///< Standard error
    bool replace;                   ///< Otherwise a file that exists is left alone
} telemetry_trace_config;

/// Creates the file at a UTF-8 path, or warns and returns NULL. `config` may be NULL.
TELEMETRY_API telemetry_trace *telemetry_trace_open(const char *path,
                                                    const telemetry_trace_config *config);

/// Adds one state, with the clock among its fields. Values stay exact: strings are whole, a float
/// has the digits of the double that equals it, and NaN and the infinities keep their names.
/// The first failure is a warning and ends the trace, so that it never has a hole.
TELEMETRY_API void telemetry_trace_write(telemetry_trace *trace, const telemetry_field *fields,
                                         size_t count);

/// Puts the buffered states in the file, where they outlive a crash. Returns the first failure.
TELEMETRY_API telemetry_status telemetry_trace_flush(telemetry_trace *trace);

/// Flushes and frees the trace. Returns TELEMETRY_OK when every state is in the file.
TELEMETRY_API telemetry_status telemetry_trace_close(telemetry_trace *trace);

#endif
