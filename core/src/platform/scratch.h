/// Room on disk for a tool. The library itself uses none.
#ifndef TLM_PLATFORM_SCRATCH_H
#define TLM_PLATFORM_SCRATCH_H

#include "platform/file.h"

/// Opens a private file in the user's temporary folder, which is gone once it is closed or the
/// process dies. Returns 0 or an errno value.
int tlm_file_open_scratch(tlm_file *file);

#endif
