/// Messages to the host.
#ifndef TLM_BASE_WARNING_H
#define TLM_BASE_WARNING_H

#include "base/text.h"

/// Formats one line, with `?` for any control character, and gives it to the hook. With no
/// function in the hook it goes to standard error. It allocates nothing.
void tlm_warn(const telemetry_warning_hook *hook, telemetry_status code, const char *format, ...)
    TLM_PRINTF(3);

/// The code of the warning for an errno value other than 0.
telemetry_status tlm_status_of_error(int error);

/// The code point of a well-formed character of `size` bytes, if it is one that reorders or breaks
/// the text around it: a mark, embedding, override or isolate, or a line or paragraph separator.
/// Otherwise 0.
uint32_t tlm_reordering_point(const char *character, size_t size);

#endif
