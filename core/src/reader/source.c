#include "reader/source.h"

#include <string.h>

static int read_file(void *self, void *data, size_t capacity, size_t *got) {
    return tlm_file_read(self, data, capacity, got);
}

tlm_source tlm_file_source(tlm_file *file) {
    return (tlm_source){read_file, file};
}

static int read_memory(void *self, void *data, size_t capacity, size_t *got) {
    telemetry_span *bytes = self;
    *got = bytes->size < capacity ? bytes->size : capacity;
    if (*got == 0) return 0;
    memcpy(data, bytes->data, *got);
    bytes->data += *got;
    bytes->size -= *got;
    return 0;
}

tlm_source tlm_memory_source(telemetry_span *bytes) {
    return (tlm_source){read_memory, bytes};
}
