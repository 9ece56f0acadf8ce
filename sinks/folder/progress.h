/// How far an event file was delivered: `FILE.sent`, with a JSON line for each backend.
///
///     {"version":1,"backend":"6c62272e07bb0142","events":41,"ids":"af63bd4c8601b7df",
///      "bytes":16810,"set_aside":0}
///
/// A record that is lost or cannot be read costs a resend and nothing more.
#ifndef TLM_FOLDER_PROGRESS_H
#define TLM_FOLDER_PROGRESS_H

#include <telemetry/base.h>

/// A place in a file that stays the same when the file is gzipped or saved again.
typedef struct tlm_position {
    uint64_t events; ///< From the start of the file
    uint64_t ids;    ///< A hash of their ids, which shows whether they are still the same events
} tlm_position;

typedef struct tlm_progress {
    tlm_position settled; ///< Every event up to here was delivered or set aside
    uint64_t bytes;       ///< The same place as an offset, or 0 when that is not known
    uint64_t set_aside;
} tlm_progress;

/// `path` is the event file's. All zeros when there is no record.
tlm_progress tlm_load_progress(const char *path, uint64_t backend,
                               const telemetry_allocator *allocator);

/// Keeps the other backends' lines. Returns 0 or an errno value.
int tlm_save_progress(const char *path, uint64_t backend, const tlm_progress *progress,
                      const telemetry_allocator *allocator);

/// Whether the file is closed, and some backend has all of it.
bool tlm_is_delivered(const char *path, const telemetry_allocator *allocator);

#endif
