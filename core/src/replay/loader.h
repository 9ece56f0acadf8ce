/// Between the reading of a journal's lines, in recording.c, and what is kept of each, in keep.c.
#ifndef TLM_REPLAY_LOADER_H
#define TLM_REPLAY_LOADER_H

#include "replay/recording.h"

typedef struct tlm_loader {
    tlm_recording *recording;
    const tlm_table *types;
    tlm_text scratch;
    bool is_out_of_memory;
    bool has_end;
    uint64_t paced_frames;  ///< The frame after the last whose duration is known
    uint64_t active_frames; ///< The frame after the last in which something happened
    uint64_t ceiling_frame; ///< Or TLM_EXACT
    char problem[96];
} tlm_loader;

/// Returns why the record cannot be used, or NULL.
const char *tlm_keep_record(tlm_loader *loader, const tlm_journal_record *record);

#endif
