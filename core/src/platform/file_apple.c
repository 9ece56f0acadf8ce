#include "platform/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mount.h>
#include <unistd.h>

int tlm_reserve_blocks(tlm_file *file, uint64_t size) {
    fstore_t wanted = {
        .fst_flags = F_ALLOCATEALL, .fst_posmode = F_PEOFPOSMODE, .fst_length = (off_t)size};
    // This reserves the blocks, and leaves the length as it was.
    if (fcntl((int)file->handle, F_PREALLOCATE, &wanted) == -1) return errno;
    return tlm_file_truncate(file, size);
}

bool tlm_file_is_remote(tlm_file *file) {
    struct statfs status;
    return fstatfs((int)file->handle, &status) == 0 && !(status.f_flags & MNT_LOCAL);
}
