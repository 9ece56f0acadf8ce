/// The files under the paths that a user names, each with its spool.
#ifndef TOOLS_INPUT_FIND_H
#define TOOLS_INPUT_FIND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct input_file {
    char *path;  ///< NULL for a spool with no file
    char *spool; ///< NULL for a file with no spool
    uint64_t size;
    int error; ///< Why `path`, which may be a folder, cannot be read
    bool is_named;
    bool is_regular;
} input_file;

typedef struct input_files {
    input_file *items;
    size_t count;
    size_t capacity;
    bool has_folder; ///< Among the paths
} input_files;

/// In the order of `paths` and, inside a folder, of names. Links are followed, but not in a circle.
input_files input_find(const char *const *paths, size_t count);
void input_files_free(input_files *files);

#endif
