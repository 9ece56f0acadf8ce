/// Reading what is left in a spool, which may be damaged or cut short.
#ifndef TLM_SPOOL_REMAINS_H
#define TLM_SPOOL_REMAINS_H

#include "spool/ledger.h"
#include "spool/record.h"

typedef struct tlm_remains {
    tlm_spool_header header;
    tlm_walk walk;
    const char *scratch; ///< NULL once it has been given
    const char *values;  ///< The same
    bool has_last_lines; ///< The same. A caller clears it if the game is running.
    tlm_ledger ledger;   ///< Up to `record`, which is noted when the next is asked for
    tlm_record record;
    telemetry_status loss; ///< A caller that has no room for the record's text sets this
    const char *envelope;
    tlm_spool_report *report;
} tlm_remains;

/// `spool` is aligned to 8 and begins with `header`, which has been checked. `earlier` is the same,
/// or a copy of the same size that was made before it.
void tlm_open_remains(tlm_remains *remains, const tlm_spool_header *header, char *spool,
                      char *earlier, size_t size, tlm_spool_report *report);

#endif
