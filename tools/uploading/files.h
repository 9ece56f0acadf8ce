/// The files on the disk that a walk's events come from. An archive is one file, however many it
/// holds, so that it has one record beside it.
#ifndef TOOLS_UPLOADING_FILES_H
#define TOOLS_UPLOADING_FILES_H

#include "upload/delivery.h"

typedef struct upload_files {
    uint64_t backend;
    bool starts_again; ///< Whatever the records say
    tlm_delivery **all;
    size_t count, capacity;
    tlm_delivery *open_archive;
} upload_files;

/// The file that holds what the walk calls `name`. It stays where it is until the files are freed.
tlm_delivery *upload_files_enter(upload_files *files, const char *name);

void upload_files_free(upload_files *files);

#endif
