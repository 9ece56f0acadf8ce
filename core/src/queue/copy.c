#include "queue/copy.h"

#include "platform/mapping.h"

#include <errno.h>

tlm_spool_result tlm_spool_result_of(int error, tlm_spool_report *report) {
    report->error = error;
    return error ? TLM_SPOOL_FAILED : TLM_SPOOL_OK;
}

tlm_spool_result tlm_spool_open(tlm_file *spool, const char *path, tlm_open_mode mode,
                                tlm_spool_report *report) {
    *report = (tlm_spool_report){0};
    tlm_path_info info;
    int error = tlm_path_stat(path, &info);
    if (!error && !info.is_regular) return TLM_SPOOL_FOREIGN;
    if (!error) error = tlm_file_open(spool, path, mode);
    return error == ENOENT ? TLM_SPOOL_ABSENT : tlm_spool_result_of(error, report);
}

tlm_spool_result tlm_spool_read_header(tlm_file *spool, tlm_spool_header *header,
                                       tlm_spool_report *report) {
    tlm_spool_header before;
    size_t size = 0;
    int error = 0;
    *header = (tlm_spool_header){.turn = 1};
    // Two reads that agree cannot have straddled a checkpoint.
    for (int attempt = 0; attempt < 100 && !error; attempt++) {
        before = *header;
        error = tlm_file_read_at(spool, 0, header, sizeof *header, &size);
        if (attempt > 0 && memcmp(&before, header, size) == 0) break;
    }
    if (error) return tlm_spool_result_of(error, report);
    tlm_spool_result result = tlm_check_spool_header(header, size);
    if (result == TLM_SPOOL_OK) report->kind = (tlm_spool_kind)header->kind;
    return result;
}

int tlm_spool_copy_read(tlm_spool_copy *copy, tlm_file *spool, const tlm_spool_header *header) {
    uint64_t size;
    int error = tlm_file_size(spool, &size);
    if (error || size == 0) return error;
    uint64_t full_size = TLM_SPOOL_SIZE(header->ring_bytes);
    copy->capacity = (size_t)(size < full_size ? size : full_size);
    copy->bytes = tlm_map_memory(copy->capacity);
    if (!copy->bytes) return ENOMEM;
    return tlm_file_read_at(spool, 0, copy->bytes, copy->capacity, &copy->size);
}

void tlm_spool_copy_free(tlm_spool_copy *copy) {
    if (copy->bytes) tlm_unmap_memory(copy->bytes, copy->capacity);
}
