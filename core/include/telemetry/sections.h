/// The game's description of itself, in titled sections. A developer overlay draws them and a
/// journal samples them, so the two cannot drift apart. All of these are for the game thread.
///
/// The library adds a section, "Session", while it records or replays.
#ifndef TELEMETRY_SECTIONS_H
#define TELEMETRY_SECTIONS_H

#include <telemetry/field.h>

/// A section that is being described.
typedef struct telemetry_section telemetry_section;

/// Calls `telemetry_add_row` for each row, and changes nothing in the game.
typedef void telemetry_describe_fn(void *user, telemetry_section *section);

/// Adds a section or replaces the one with this title, which is copied. NULL removes it.
TELEMETRY_API void telemetry_register_section(telemetry *t, const char *title,
                                              telemetry_describe_fn *describe, void *user);

/// `row` is borrowed only until this returns.
TELEMETRY_API void telemetry_add_row(telemetry_section *section, telemetry_field row);

/// Receives a row with its value as text. The strings are borrowed.
typedef void telemetry_row_fn(void *user, const char *title, const char *key, const char *value);

/// Gives every row of every section to `visit`, in the order of registration, for an overlay.
TELEMETRY_API void telemetry_visit_sections(telemetry *t, telemetry_row_fn *visit, void *user);

#endif
