/// The upload sink's thread: it makes a round of the folder now and then, while consent is granted.
#ifndef TLM_UPLOAD_COURIER_H
#define TLM_UPLOAD_COURIER_H

#include "upload/host.h"

#include <telemetry/uploader.h>

typedef struct tlm_courier tlm_courier;

/// `own_path` is this run's event file, absolute. Warns and gives NULL when it cannot start.
tlm_courier *tlm_courier_start(telemetry *t, const telemetry_uploader *uploader,
                               const char *own_path, tlm_file_hook file);

/// After this, the file hook is neither running nor called again.
void tlm_courier_drop_file_hook(tlm_courier *courier);

/// Ends the thread within `timeout_ms`, after a last round if `makes_last_round`, and frees it.
void tlm_courier_stop(tlm_courier *courier, bool makes_last_round, uint32_t timeout_ms);

/// Writes a phrase such as "upload to https://host/ (up to date, 41 delivered, 0 refused)".
/// Any thread.
void tlm_courier_describe(tlm_courier *courier, char *text, size_t capacity);

#endif
