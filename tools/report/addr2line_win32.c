#include "report/addr2line.h"

#include <errno.h>

// Windows comes with no addr2line. Its journals get their names where `telemetry report` has one.
int report_run_addr2line(const char *binary, const uint64_t *addresses, size_t count,
                         tlm_text *output) {
    (void)binary, (void)addresses, (void)count, (void)output;
    return ENOSYS;
}
