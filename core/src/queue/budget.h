/// How much more a queue may write before its folder passes the cap. Other games and the uploader
/// change the folder too, so it is measured again from time to time.
#ifndef TLM_QUEUE_BUDGET_H
#define TLM_QUEUE_BUDGET_H

#include "platform/file.h"

#define TLM_MIN_FOLDER_BYTES (UINT64_C(1) << 20)

typedef struct tlm_budget {
    uint64_t cap_bytes; ///< 0 for none
    uint64_t used_bytes;
    uint64_t unmeasured_bytes; ///< Written since the folder was measured
} tlm_budget;

void tlm_budget_measure(tlm_budget *budget, const char *folder);
void tlm_budget_spend(tlm_budget *budget, uint64_t bytes, const char *folder);

/// The last sixteenth of the cap, or MiB if that is less, is for essential events.
uint64_t tlm_budget_room(const tlm_budget *budget, bool essential);

#endif
