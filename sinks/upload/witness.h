/// Proof that a server takes rows at all. A wrong format or an outage makes it refuse every row,
/// and those must not be set aside one by one.
#ifndef TLM_UPLOAD_WITNESS_H
#define TLM_UPLOAD_WITNESS_H

#include "upload/link.h"

typedef struct tlm_witness {
    tlm_text good_row; ///< One that the server took
    unsigned credit;   ///< So many more rows may be blamed without asking again
    bool is_fresh;     ///< It was asked between the last request and this one
} tlm_witness;

/// The server has just taken this row.
void tlm_witness_note(tlm_witness *witness, telemetry_span row);

/// Sends rows alone until the link's verdict is no refusal, or a few have been refused: rows from
/// across the batch, after its first unsettled one, and lastly the good row again. Sets
/// `*went_ahead` to the batch's row that was delivered, or NULL. False if the hook stopped it.
bool tlm_witness_ask(tlm_witness *witness, tlm_link *link, tlm_batch *batch,
                     tlm_batch_row **went_ahead);

#endif
