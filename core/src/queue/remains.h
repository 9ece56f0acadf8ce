/// Reading what is left in a spool, which may be damaged or cut short.
#ifndef TLM_QUEUE_REMAINS_H
#define TLM_QUEUE_REMAINS_H

#include "queue/record.h"

typedef struct tlm_remains {
    tlm_spool_header header;
    tlm_ring ring;
    /// An earlier copy of a live ring, or the same one. Only a record that was committed in the
    /// earlier copy is sure to be whole in the later.
    tlm_ring earlier;
    uint64_t ring_bytes_held;
    const char *scratch; ///< NULL once it has been given
    uint64_t position, end;
    bool is_after_hole;
    tlm_spool_report *report;
} tlm_remains;

/// Checks a header, of which `size` bytes could be read. A spool whose maker died before writing
/// one is good, and has a `ring_bytes` of 0.
tlm_spool_result tlm_check_spool_header(tlm_spool_header *header, size_t size);

/// `spool` is aligned to 8 and begins with that good header.
tlm_remains tlm_remains_of(const tlm_spool_header *header, char *spool, size_t size,
                           tlm_spool_report *report);

/// Writes the next record's text, which takes at most TLM_RECORD_TEXT_SIZE, and returns its end.
/// Returns NULL after the last.
char *tlm_put_next_remains(char *out, tlm_remains *remains);

#endif
