/// The local sinks, and the launch that picks among them.
///
/// A sink is made for one subsystem, whose hooks and limits it uses, and is then given to
/// `telemetry_set_sink`. One that cannot be made is a warning and the null sink. Any thread.
#ifndef TELEMETRY_SINKS_H
#define TELEMETRY_SINKS_H

#include <telemetry/telemetry.h>

/// `telemetry_create`, then the sink that the command line asks for, then `app_started`.
/// `argv` is `main`'s own, on Windows too, or UTF-8, or NULL. Other arguments are left alone.
/// It unsets the variables that it reads, so call it while no other thread reads the environment.
TELEMETRY_API telemetry *telemetry_launch(const telemetry_config *config, int argc,
                                          char *const *argv);

/// Answers a console line such as `telemetry.File 1` with a terminated `reply`, which may be NULL.
/// Returns false for a line that is not ours. The game thread only.
TELEMETRY_API bool telemetry_console(telemetry *t, const char *line, char *reply, size_t capacity);

/// Takes nothing, and turns `telemetry_is_on` off.
TELEMETRY_API telemetry_sink telemetry_null_sink(void);

/// Receives one terminated JSON line, without its newline, on the emitting thread.
typedef void telemetry_log_fn(void *user, const char *line);

/// Formats each event at once and gives it to `log`, or to standard error when that is NULL.
TELEMETRY_API telemetry_sink telemetry_log_sink(telemetry *t, telemetry_log_fn *log, void *user);

/// Writes a new file in `directory` (NULL for the config's) through a spool that survives a kill.
/// Its thread also recovers the spools that earlier runs left there.
TELEMETRY_API telemetry_sink telemetry_jsonl_sink(telemetry *t, const char *directory);

/// Gives each event to both sinks, and owns them.
TELEMETRY_API telemetry_sink telemetry_tee_sink(telemetry *t, telemetry_sink first,
                                                telemetry_sink second);

/// The lines that a game's own test looks at. They outlive the sink, and so the subsystem.
typedef struct telemetry_memory telemetry_memory;

/// `allocator` may be NULL. Returns NULL without memory, which the functions below accept.
TELEMETRY_API telemetry_memory *telemetry_memory_create(const telemetry_allocator *allocator);

/// Call it once no sink writes to `memory`.
TELEMETRY_API void telemetry_memory_destroy(telemetry_memory *memory);

TELEMETRY_API telemetry_sink telemetry_memory_sink(telemetry_memory *memory);

/// How many events have this name, or how many there are when `name` is NULL.
TELEMETRY_API size_t telemetry_memory_count(telemetry_memory *memory, const char *name);

/// The line of the `index`th such event, without its newline, or NULL past the last.
/// It lasts as long as `memory`.
TELEMETRY_API const char *telemetry_memory_line(telemetry_memory *memory, const char *name,
                                                size_t index);

#endif
