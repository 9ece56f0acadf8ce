/// Any bytes as a spool. The lines of one that holds events have to be whole lines of JSON, and
/// recovery has to put the same lines in its file.
#include "fuzz.h"

#include "spool/reader.h"
#include "spool/spool.h"

#include <string.h>

static void require_json_lines(const tlm_text *lines) {
    telemetry_span bytes = {lines->data, lines->size};
    tlm_reader *reader = tlm_reader_create(tlm_memory_source(&bytes), NULL);
    tlm_line line;
    for (tlm_read_result result; (result = tlm_reader_next(reader, &line)) != TLM_READ_END;)
        REQUIRE(result == TLM_READ_LINE);
    tlm_reader_destroy(reader);
}

/// Adds what the file holds, if there is one, and removes it.
static void take_file(const char *path, tlm_text *text) {
    tlm_file file;
    if (tlm_file_open(&file, path, TLM_OPEN_READ) != 0) return;
    char block[1 << 14];
    for (size_t got; tlm_file_read(&file, block, sizeof block, &got) == 0 && got > 0;)
        tlm_text_add(text, block, got);
    tlm_file_close(&file);
    REQUIRE(tlm_path_remove(path) == 0);
}

static void require_recovered(const uint8_t *data, size_t size, const tlm_text *lines) {
    const char *input = fuzz_input_file(data, size);
    char spool[TLM_PATH_SIZE], path[TLM_PATH_SIZE];
    REQUIRE(tlm_spool_path(input, spool) && tlm_path_rename(input, spool) == 0);
    tlm_spool_report report;
    tlm_spool_result result = tlm_spool_recover(spool, TLM_SPOOL_ANY, &report);
    if (result == TLM_SPOOL_LIVE) { // A spool that had no lock is taken at its word.
        tlm_spool_header header;
        memcpy(&header, data, sizeof header);
        REQUIRE(header.life.has_no_lock && tlm_path_remove(spool) == 0);
        return;
    }
    REQUIRE(result == TLM_SPOOL_OK);

    tlm_text recovered = {0};
    for (int is_jsonl = 0; is_jsonl <= 1; is_jsonl++) {
        REQUIRE(tlm_spool_file_path(spool, is_jsonl, path));
        take_file(path, &recovered);
    }
    REQUIRE(recovered.size == lines->size);
    REQUIRE(lines->size == 0 || memcmp(recovered.data, lines->data, lines->size) == 0);
    tlm_text_free(&recovered);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    tlm_text lines = {0};
    tlm_spool_report report = {0};
    if (tlm_spool_decode(data, size, &lines, &report) == TLM_SPOOL_OK) {
        REQUIRE(lines.size == 0 || lines.data[lines.size - 1] == '\n');
        if (report.kind == TLM_SPOOL_EVENTS) require_json_lines(&lines);
        require_recovered(data, size, &lines);
    }
    tlm_text_free(&lines);
    return 0;
}
