#ifndef CATALOGUE_WRITE_C_PACKER_H
#define CATALOGUE_WRITE_C_PACKER_H

#include "catalogue.h"
#include "format/text.h"

/// Whether the event is small and flat enough to have a packer.
bool is_short_event(const catalogue_event *event);

/// Writes the function `tlm_generated_pack_NAME`, which packs the event's struct with its keys
/// compiled in. Returns false, and writes nothing, unless the event is short.
bool write_c_packer(tlm_text *out, const catalogue_event *event);

#endif
