/// What a refusal and an erasing do to the stored files. Each goes on past a failure, and
/// returns 0 or the first errno value.
#ifndef TLM_CONSENT_PURGE_H
#define TLM_CONSENT_PURGE_H

#include <telemetry/base.h>

typedef enum tlm_run_kind {
    TLM_RUN_IS_LOCAL,
    TLM_RUN_UPLOADS_AND_KEEPS,
    TLM_RUN_UPLOADS, ///< And would have removed each file once it was delivered
} tlm_run_kind;

/// Removes the files that wait for upload, and marks the others so that no later grant sends them.
/// A file waits if it is not all delivered, and this run or the one that wrote it uploads.
int tlm_withdraw_event_files(telemetry *t, tlm_run_kind run);

int tlm_erase_event_files(telemetry *t);

/// Removes the dated journals in the application-data folder, and stops one that is being recorded
/// there. A journal at a path that somebody chose is theirs.
int tlm_erase_journals(telemetry *t);

#endif
