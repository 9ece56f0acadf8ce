/// Any bytes as a spool. The lines of one that holds events have to be whole lines of JSON.
#include "fuzz.h"

#include "reader/reader.h"

static void require_json_lines(const tlm_text *lines) {
    telemetry_span bytes = {lines->data, lines->size};
    tlm_reader *reader = tlm_reader_create(tlm_memory_source(&bytes), NULL);
    tlm_line line;
    for (tlm_read_result result; (result = tlm_reader_next(reader, &line)) != TLM_READ_END;)
        REQUIRE(result == TLM_READ_LINE);
    tlm_reader_destroy(reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    tlm_text lines = {0};
    tlm_spool_report report = {0};
    if (tlm_spool_decode(data, size, &lines, &report) == TLM_SPOOL_OK) {
        REQUIRE(lines.size == 0 || lines.data[lines.size - 1] == '\n');
        if (report.kind == TLM_SPOOL_EVENTS) require_json_lines(&lines);
    }
    tlm_text_free(&lines);
    return 0;
}
