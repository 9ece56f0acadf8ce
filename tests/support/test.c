#include "support/test.h"

#include "platform/process.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

test_path path_in(const char *folder, const char *name) {
    test_path path;
    assert_int_equal(tlm_path_join(folder, name, path.text), 0);
    return path;
}

int make_folder(void **state) {
    char parent[TLM_PATH_SIZE];
    assert_int_equal(tlm_temporary_folder(parent), 0);
    uint64_t unique;
    tlm_random_bytes(&unique, sizeof unique);
    char name[64];
    snprintf(name, sizeof name, "telemetry-test-%016" PRIx64, unique);
    *state = strdup(path_in(parent, name).text);
    return tlm_folder_make(*state);
}

static bool remove_entry(void *folder, const char *name) {
    test_path path = path_in(folder, name);
    if (tlm_path_remove(path.text) != 0) {
        tlm_folder_list(path.text, remove_entry, path.text);
        rmdir(path.text);
    }
    return true;
}

int remove_folder(void **state) {
    tlm_folder_list(*state, remove_entry, *state);
    rmdir(*state);
    free(*state);
    return 0;
}

char *read_file(const char *path, size_t *size) {
    tlm_file file;
    uint64_t bytes = 0;
    if (tlm_file_open(&file, path, TLM_OPEN_READ) != 0) fail_msg("cannot open %s", path);
    assert_int_equal(tlm_file_size(&file, &bytes), 0);
    char *text = calloc(bytes + 1, 1);
    size_t got = 0;
    assert_int_equal(tlm_file_read_at(&file, 0, text, bytes, &got), 0);
    tlm_file_close(&file);
    if (size) *size = got;
    return text;
}

void write_file(const char *path, const void *data, size_t size) {
    tlm_file file;
    tlm_path_remove(path);
    assert_int_equal(tlm_file_open(&file, path, TLM_OPEN_CREATE), 0);
    assert_int_equal(tlm_file_write_at(&file, 0, data, size), 0);
    tlm_file_close(&file);
}

void assert_contains(const char *text, const char *part) {
    assert_non_null(text);
    if (!strstr(text, part)) fail_msg("no %s in %s", part, text);
}

uint64_t next_random(uint64_t *seed) {
    uint64_t mixed = *seed += 0x9e3779b97f4a7c15u;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9u;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebu;
    return mixed ^ mixed >> 31;
}
