#include "folder/small_file.h"

#include "folder/event_files.h"

#include <errno.h>

#define STEP_BYTES 1024

int tlm_read_small_file(const char *path, tlm_text *text) {
    tlm_text_clear(text);
    tlm_file file;
    int error = tlm_file_open(&file, path, TLM_OPEN_READ);
    // To the end and not by size, so that the file can be a pipe.
    for (size_t got = 1; !error && got;) {
        char *room = tlm_text_room(text, STEP_BYTES);
        error = room ? tlm_file_read(&file, room, STEP_BYTES, &got) : ENOMEM;
        if (!error) text->size += got;
        if (text->size > TLM_SMALL_FILE_MAX_BYTES) error = EFBIG;
    }
    tlm_file_close(&file);
    return error;
}

int tlm_replace_small_file(const char *path, const char *data, size_t size,
                           tlm_durability durability) {
    char draft_path[TLM_PATH_SIZE];
    int error = tlm_path_with_suffix(path, TLM_SUFFIX_DRAFT, draft_path);
    if (error) return error;
    tlm_path_remove(draft_path); // A kill may have left one

    tlm_file draft;
    error = tlm_file_open(&draft, draft_path, TLM_OPEN_CREATE);
    if (error) return error;
    error = tlm_file_write_at(&draft, 0, data, size);
    if (!error && durability == TLM_SURVIVES_POWER_LOSS) error = tlm_file_sync(&draft);
    tlm_file_close(&draft);
    if (!error) error = tlm_path_rename(draft_path, path);
    if (error) tlm_path_remove(draft_path);
    return error;
}
