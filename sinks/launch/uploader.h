#ifndef TLM_LAUNCH_UPLOADER_H
#define TLM_LAUNCH_UPLOADER_H

#include <telemetry/uploader.h>

#include <string.h>

/// The struct as this release declares it, with zeros for what an older one lacks, or for NULL.
static inline telemetry_uploader tlm_read_uploader(const telemetry_uploader *given) {
    const size_t first_size = offsetof(telemetry_uploader, keep_files) + sizeof(bool);
    telemetry_uploader uploader = {0};
    size_t size = !given ? 0 : given->size ? given->size : first_size;
    if (given) memcpy(&uploader, given, size < sizeof uploader ? size : sizeof uploader);
    uploader.size = sizeof uploader;
    return uploader;
}

#endif
