#include "fuzz.h"

#include "platform/process.h"

static char path[TLM_PATH_SIZE];

static void remove_file(void) {
    tlm_path_remove(path);
}

const char *fuzz_input_file(const uint8_t *data, size_t size) {
    if (!path[0]) {
        snprintf(path, sizeof path, "fuzz-input-%u.jsonl", (unsigned)tlm_process_id());
        atexit(remove_file);
    }
    remove_file();
    tlm_file file = {0};
    REQUIRE(tlm_file_open(&file, path, TLM_OPEN_CREATE) == 0);
    REQUIRE(tlm_file_write_at(&file, 0, data, size) == 0);
    tlm_file_close(&file);
    return path;
}
