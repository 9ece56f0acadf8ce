#include "bench.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void give_up(const char *path) {
    fprintf(stderr, "telemetry-bench: cannot use %s\n", path);
    exit(1);
}

bench_path bench_path_in(const char *folder, const char *name) {
    bench_path path;
    if (tlm_path_join(folder, name, path.text) != 0) give_up(name);
    return path;
}

char *bench_read_file(const char *path) {
    tlm_file file;
    uint64_t size = 0;
    size_t got = 0;
    if (tlm_file_open(&file, path, TLM_OPEN_READ) || tlm_file_size(&file, &size)) give_up(path);
    char *text = calloc(size + 1, 1);
    if (!text || tlm_file_read_at(&file, 0, text, size, &got)) give_up(path);
    tlm_file_close(&file);
    return text;
}

typedef struct line_count {
    const char *folder;
    uint64_t lines;
} line_count;

static bool count_file(void *user, const char *name) {
    line_count *count = user;
    count->lines += bench_count_lines(bench_path_in(count->folder, name).text);
    return true;
}

uint64_t bench_count_lines(const char *path) {
    line_count count = {path, 0};
    tlm_file file;
    if (tlm_folder_list(path, count_file, &count) == 0) return count.lines;
    if (tlm_file_open(&file, path, TLM_OPEN_READ) != 0) return 0;
    char block[1 << 16];
    for (size_t got; tlm_file_read(&file, block, sizeof block, &got) == 0 && got > 0;) {
        for (char *at = block; (at = memchr(at, '\n', (size_t)(block + got - at))); at++) {
            count.lines++;
        }
    }
    tlm_file_close(&file);
    return count.lines;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void bench_remove(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
