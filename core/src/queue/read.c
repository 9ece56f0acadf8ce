// Reading a spool without changing it.
#include "format/memory.h"
#include "queue/copy.h"

#include <errno.h>

static tlm_spool_result add_lines(tlm_remains *remains, tlm_text *lines) {
    for (char *out; (out = tlm_text_room(lines, TLM_RECORD_TEXT_SIZE));) {
        char *end = tlm_put_next_remains(out, remains);
        if (!end) return TLM_SPOOL_OK;
        for (const char *at = out; (at = memchr(at, '\n', (size_t)(end - at))); at++) {
            remains->report->lines++;
        }
        tlm_text_end_at(lines, end);
    }
    return tlm_spool_result_of(ENOMEM, remains->report);
}

tlm_spool_result tlm_spool_decode(const void *spool, size_t size, tlm_text *lines,
                                  tlm_spool_report *report) {
    *report = (tlm_spool_report){0};
    tlm_spool_header header;
    tlm_put_bytes((char *)&header, spool, size < sizeof header ? size : sizeof header);
    tlm_spool_result result = tlm_check_spool_header(&header, size);
    if (result != TLM_SPOOL_OK) return result;

    char *aligned = (uintptr_t)spool % 8 ? tlm_allocate(lines->allocator, size) : (char *)spool;
    if (!aligned && size > 0) return tlm_spool_result_of(ENOMEM, report);
    if (aligned != spool) tlm_put_bytes(aligned, spool, size);
    tlm_remains remains;
    tlm_open_remains(&remains, &header, aligned, aligned, size, report);
    result = add_lines(&remains, lines);
    if (aligned != spool) tlm_release(lines->allocator, aligned);
    return result;
}

static tlm_spool_result read_open_spool(tlm_file *spool, tlm_spool_copy copies[2], tlm_text *lines,
                                        tlm_spool_report *report) {
    tlm_spool_header header, latest;
    tlm_spool_result result = tlm_spool_read_header(spool, &header, report);
    if (result != TLM_SPOOL_OK || header.ring_bytes == 0) return result;
    // The game may be running, and asking its lock would disturb a recovery. So read twice.
    int error = tlm_spool_copy_read(&copies[0], spool, &header);
    if (!error) error = tlm_spool_copy_read(&copies[1], spool, &header);
    if (error) return tlm_spool_result_of(error, report);

    // Nothing from the latest tail on can have been overwritten while we read.
    result = tlm_spool_read_header(spool, &latest, report);
    if (result != TLM_SPOOL_OK) return result;
    size_t size = copies[0].size < copies[1].size ? copies[0].size : copies[1].size;
    tlm_remains remains;
    tlm_open_remains(&remains, &latest, copies[1].bytes, copies[0].bytes, size, report);
    return add_lines(&remains, lines);
}

tlm_spool_result tlm_spool_read(const char *spool_path, tlm_text *lines, tlm_spool_report *report) {
    tlm_file spool = {0};
    tlm_spool_copy copies[2] = {{0}};
    tlm_spool_result result = tlm_spool_open(&spool, spool_path, TLM_OPEN_READ, report);
    if (result == TLM_SPOOL_OK) result = read_open_spool(&spool, copies, lines, report);
    tlm_spool_copy_free(&copies[0]);
    tlm_spool_copy_free(&copies[1]);
    tlm_file_close(&spool);
    return result;
}

bool tlm_spool_is_live(const char *spool_path) {
    tlm_file spool = {0};
    tlm_spool_report report;
    bool is_live = tlm_spool_open(&spool, spool_path, TLM_OPEN_READ, &report) == TLM_SPOOL_OK &&
                   tlm_file_lock(&spool) == EWOULDBLOCK;
    tlm_file_close(&spool);
    return is_live;
}
