#include "queue/recovery.h"

#include <stdio.h>
#include <string.h>

#define SUFFIX_LENGTH 6

static bool has_suffix(const char *name, const char suffix[SUFFIX_LENGTH]) {
    size_t length = strlen(name);
    return length >= SUFFIX_LENGTH && strcmp(name + length - SUFFIX_LENGTH, suffix) == 0;
}

static bool replace_end(const char *from, size_t removed, const char *added,
                        char path[TLM_PATH_SIZE]) {
    size_t kept = strlen(from) - removed;
    return kept < TLM_PATH_SIZE &&
           snprintf(path, TLM_PATH_SIZE, "%.*s%s", (int)kept, from, added) < TLM_PATH_SIZE;
}

bool tlm_is_spool_name(const char *name) {
    return has_suffix(name, ".spool");
}

bool tlm_spool_path(const char *file_path, char spool_path[TLM_PATH_SIZE]) {
    size_t removed = has_suffix(file_path, ".jsonl") ? SUFFIX_LENGTH : 0;
    return replace_end(file_path, removed, ".spool", spool_path);
}

bool tlm_spool_file_path(const char *spool_path, bool is_jsonl, char file_path[TLM_PATH_SIZE]) {
    return tlm_is_spool_name(spool_path) &&
           replace_end(spool_path, SUFFIX_LENGTH, is_jsonl ? ".jsonl" : "", file_path);
}
