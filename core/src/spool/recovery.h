/// The lines that a spool holds and its file may not. `x.spool` belongs to `x.jsonl`, and
/// `NAME.spool` to a file of any other name.
#ifndef TLM_SPOOL_RECOVERY_H
#define TLM_SPOOL_RECOVERY_H

#include "base/text.h"
#include "spool/budget.h"

typedef enum tlm_spool_kind {
    TLM_SPOOL_EVENTS = 1,
    TLM_SPOOL_JOURNAL = 2,
} tlm_spool_kind;

#define TLM_SPOOL_ANY ((tlm_spool_kind)0)

/// A journal's file and spool are private.
static inline tlm_open_mode tlm_create_mode(tlm_spool_kind kind) {
    return kind == TLM_SPOOL_JOURNAL ? TLM_OPEN_CREATE_PRIVATE : TLM_OPEN_CREATE;
}

typedef enum tlm_spool_result {
    TLM_SPOOL_OK,
    TLM_SPOOL_ABSENT,     ///< There is no such file
    TLM_SPOOL_LIVE,       ///< A running game, or another recovery, holds it
    TLM_SPOOL_OTHER_KIND, ///< Not the kind that was asked for
    TLM_SPOOL_FOREIGN,    ///< Not a spool
    TLM_SPOOL_NEWER,      ///< Written by a later release
    TLM_SPOOL_FAILED,     ///< See `error`
} tlm_spool_result;

typedef struct tlm_spool_report {
    tlm_spool_kind kind;
    uint64_t file_bytes; ///< The size of the file when it held every line before the spool's first
    uint64_t lines;      ///< Read from the spool or, for a recovery, added to the file
    uint64_t damaged;    ///< Records that were committed and cannot be read
    bool cut_short;      ///< The spool is smaller than its header says
    bool is_live;        ///< A running game holds it
    int error;           ///< An errno value
} tlm_spool_report;

/// Appends the spool's lines to `lines`, and last those that say how its game died. Its file may
/// already have the first of them, the last of those in part: a kill can fall between a write and
/// its bookkeeping.
tlm_spool_result tlm_spool_decode(const void *spool, size_t size, tlm_text *lines,
                                  tlm_spool_report *report);

/// The same from a path, changing nothing. The spool may be live: read it before its file, and the
/// two together have every line.
tlm_spool_result tlm_spool_read(const char *spool_path, tlm_text *lines, tlm_spool_report *report);

/// Folds a spool into its file exactly once and removes it. Safe to kill and to run again.
/// It calls no allocator.
tlm_spool_result tlm_spool_recover(const char *spool_path, tlm_spool_kind kind,
                                   tlm_spool_report *report);

/// The same for a launch, which keeps to its folder's cap: what has no room is counted.
tlm_spool_result tlm_spool_recover_within(const char *spool_path, tlm_spool_kind kind,
                                          tlm_budget *budget, tlm_spool_report *report);

/// Tells a running game that its file is about to be removed on purpose.
void tlm_spool_mark_erased(const char *spool_path);

/// Whether a running game holds the spool.
bool tlm_spool_is_live(const char *spool_path);

bool tlm_is_spool_name(const char *name);

/// These return false when the path does not fit.
bool tlm_spool_path(const char *file_path, char spool_path[TLM_PATH_SIZE]);
bool tlm_spool_file_path(const char *spool_path, bool is_jsonl, char file_path[TLM_PATH_SIZE]);

#endif
