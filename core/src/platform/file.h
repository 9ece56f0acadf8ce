/// Files, folders and mapped pages. A path is UTF-8, and an `int` result is 0 or an errno value, on
/// every platform.
#ifndef TLM_PLATFORM_FILE_H
#define TLM_PLATFORM_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TLM_PATH_SIZE 4096

/// All zeros is a closed file. Child processes never inherit an open one.
typedef struct tlm_file {
    intptr_t handle;
    bool is_open;
    bool is_locked;
} tlm_file;

typedef enum tlm_open_mode {
    TLM_OPEN_READ,
    TLM_OPEN_UPDATE,         ///< Read and write a file that exists
    TLM_OPEN_CREATE,         ///< Read and write a new file; EEXIST if there is one
    TLM_OPEN_CREATE_PRIVATE, ///< The same, readable by its owner alone
} tlm_open_mode;

int tlm_file_open(tlm_file *file, const char *path, tlm_open_mode mode);
void tlm_file_close(tlm_file *file);

/// Reads what is ready, from a pipe too. `*got` is 0 only at the end.
int tlm_file_read(tlm_file *file, void *data, size_t capacity, size_t *got);

/// Fills `data` unless the file ends first. Do not mix with `tlm_file_read` on one file.
int tlm_file_read_at(tlm_file *file, uint64_t offset, void *data, size_t capacity, size_t *got);

/// Writes all of `data`. After a failure, some of it may be in the file.
int tlm_file_write_at(tlm_file *file, uint64_t offset, const void *data, size_t size);

int tlm_file_size(tlm_file *file, uint64_t *size);
int tlm_file_truncate(tlm_file *file, uint64_t size);

/// Waits until the file's bytes are on the disk.
int tlm_file_sync(tlm_file *file);

/// Sets an empty file's size and claims the disk for it, so that a store through a mapping cannot
/// fail. ENOTSUP where every write takes new space, and that cannot be turned off.
int tlm_file_allocate(tlm_file *file, uint64_t size);

/// The part of that which each POSIX system does in its own way.
int tlm_reserve_blocks(tlm_file *file, uint64_t size);

/// Takes the file's lock until it is closed, or gives EWOULDBLOCK. Two opens in one process
/// exclude each other too. The lock stops no reads or writes.
int tlm_file_lock(tlm_file *file);

/// Whether the file's name was removed since it was opened.
bool tlm_file_is_removed(tlm_file *file);

/// Whether it is on NFS, SMB, 9p, FUSE or the like, where another machine's lock may not show.
bool tlm_file_is_remote(tlm_file *file);

/// Do not close it.
tlm_file tlm_standard_input(void);

// Paths and folders

typedef struct tlm_path_info {
    bool is_folder;
    bool is_regular;
    bool is_link; ///< The other fields describe what it points to
    uint64_t size;
    int64_t modified_ns;
} tlm_path_info;

int tlm_path_stat(const char *path, tlm_path_info *info);

/// Works on a file that is open, too.
int tlm_path_remove(const char *path);

/// Replaces `to` in one step.
int tlm_path_rename(const char *from, const char *to);

/// Anchors a relative path to the working folder, which a game may change later.
int tlm_path_absolute(const char *path, char absolute[TLM_PATH_SIZE]);

int tlm_path_join(const char *folder, const char *name, char path[TLM_PATH_SIZE]);

/// What follows the last separator.
const char *tlm_path_name(const char *path);

/// Makes the folder and any missing parents.
int tlm_folder_make(const char *path);

/// Calls `visit` with each name in the folder, in no order, until it returns false.
int tlm_folder_list(const char *path, bool (*visit)(void *user, const char *name), void *user);

// Whole pages of memory

/// Maps the start of a file for reading and writing. Stores outlive the process.
int tlm_map_file(tlm_file *file, size_t size, void **pages);
void tlm_unmap_file(void *pages, size_t size);

/// Zeroed pages, or NULL.
void *tlm_map_memory(size_t size);
void tlm_unmap_memory(void *pages, size_t size);

/// Has the child of a fork see these pages as zeros. Returns false where the system cannot.
bool tlm_wipe_on_fork(void *pages, size_t size);

/// Takes now the page faults that the next stores to this range would take. It changes no byte, so
/// other threads may be writing there.
void tlm_prefault(void *start, size_t size);

/// Takes a mapped file's whole pages in this range out of the process's resident memory. Their
/// bytes stay in the file, so other threads may be writing there.
void tlm_release_pages(void *start, size_t size);

#endif
