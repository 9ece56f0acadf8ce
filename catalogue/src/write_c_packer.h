#ifndef CATALOGUE_WRITE_C_PACKER_H
#define CATALOGUE_WRITE_C_PACKER_H

#include "catalogue.h"
#include "format/text.h"

/// Writes the function `tlm_generated_pack_NAME`, which packs the event's struct with its keys
/// compiled in. Returns false, and writes nothing, for an event that is too large to have one.
bool write_c_packer(tlm_text *out, const catalogue_event *event);

/// Writes `tlm_generated_send_NAME`, which stores the event itself when it can, and else calls the
/// library.
void write_c_sender(tlm_text *out, const catalogue_event *event);

#endif
