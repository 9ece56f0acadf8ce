#include "platform/clock.h"
#include "platform/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static int descriptor(const tlm_file *file) {
    return file->is_open ? (int)file->handle : -1;
}

int tlm_file_open(tlm_file *file, const char *path, tlm_open_mode mode) {
    int flags = mode == TLM_OPEN_READ     ? O_RDONLY
                : mode == TLM_OPEN_UPDATE ? O_RDWR
                                          : O_RDWR | O_CREAT | O_EXCL;
    mode_t permissions = mode == TLM_OPEN_CREATE_PRIVATE ? 0600 : 0666;
    int opened;
    do {
        opened = open(path, flags | O_CLOEXEC | O_NOCTTY, permissions);
    } while (opened < 0 && errno == EINTR);
    *file = (tlm_file){.handle = opened, .is_open = opened >= 0};
    return file->is_open ? 0 : errno;
}

void tlm_file_close(tlm_file *file) {
    // A forked child shares the lock, and would keep it past our close.
    if (file->is_locked) flock(descriptor(file), LOCK_UN);
    if (file->is_open) close(descriptor(file));
    *file = (tlm_file){0};
}

int tlm_file_read(tlm_file *file, void *data, size_t capacity, size_t *got) {
    ssize_t count;
    do {
        count = read(descriptor(file), data, capacity);
    } while (count < 0 && errno == EINTR);
    *got = count < 0 ? 0 : (size_t)count;
    return count < 0 ? errno : 0;
}

int tlm_file_read_at(tlm_file *file, uint64_t offset, void *data, size_t capacity, size_t *got) {
    for (*got = 0; *got < capacity;) {
        ssize_t count =
            pread(descriptor(file), (char *)data + *got, capacity - *got, (off_t)(offset + *got));
        if (count == 0) break;
        if (count < 0 && errno != EINTR) return errno;
        if (count > 0) *got += (size_t)count;
    }
    return 0;
}

int tlm_file_write_at(tlm_file *file, uint64_t offset, const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = pwrite(descriptor(file), (const char *)data + done, size - done,
                               (off_t)(offset + done));
        if (count == 0) return EIO;
        if (count < 0 && errno != EINTR) return errno;
        if (count > 0) done += (size_t)count;
    }
    return 0;
}

int tlm_file_size(tlm_file *file, uint64_t *size) {
    struct stat status;
    if (fstat(descriptor(file), &status) != 0) return errno;
    *size = (uint64_t)status.st_size;
    return 0;
}

int tlm_file_truncate(tlm_file *file, uint64_t size) {
    return ftruncate(descriptor(file), (off_t)size) == 0 ? 0 : errno;
}

int tlm_file_sync(tlm_file *file) {
    return fsync(descriptor(file)) == 0 ? 0 : errno;
}

int tlm_file_allocate(tlm_file *file, uint64_t size) {
    // Past this limit the kernel would end the game with SIGXFSZ.
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && size > limit.rlim_cur) return EFBIG;
    return tlm_reserve_blocks(file, size);
}

int tlm_file_lock(tlm_file *file) {
    file->is_locked = flock(descriptor(file), LOCK_EX | LOCK_NB) == 0;
    return file->is_locked ? 0 : errno;
}

bool tlm_file_is_removed(tlm_file *file) {
    struct stat status;
    return fstat(descriptor(file), &status) == 0 && status.st_nlink == 0;
}

tlm_file tlm_standard_input(void) {
    return (tlm_file){.handle = STDIN_FILENO, .is_open = true};
}

// Paths and folders

int tlm_path_stat(const char *path, tlm_path_info *info) {
    struct stat status;
    if (lstat(path, &status) != 0) return errno;
    bool is_link = S_ISLNK(status.st_mode);
    if (is_link && stat(path, &status) != 0) return errno;
#if defined(__APPLE__)
    struct timespec modified = status.st_mtimespec;
#else
    struct timespec modified = status.st_mtim;
#endif
    *info = (tlm_path_info){
        .is_folder = S_ISDIR(status.st_mode),
        .is_regular = S_ISREG(status.st_mode),
        .is_link = is_link,
        .size = (uint64_t)status.st_size,
        .modified_ns = (int64_t)modified.tv_sec * TLM_NS_PER_S + modified.tv_nsec,
    };
    return 0;
}

int tlm_path_remove(const char *path) {
    return unlink(path) == 0 ? 0 : errno;
}

int tlm_path_rename(const char *from, const char *to) {
    return rename(from, to) == 0 ? 0 : errno;
}

int tlm_path_join(const char *folder, const char *name, char path[TLM_PATH_SIZE]) {
    size_t length = strlen(folder);
    const char *separator = length == 0 || folder[length - 1] == '/' ? "" : "/";
    int size = snprintf(path, TLM_PATH_SIZE, "%s%s%s", folder, separator, name);
    return size >= 0 && size < TLM_PATH_SIZE ? 0 : ENAMETOOLONG;
}

int tlm_path_absolute(const char *path, char absolute[TLM_PATH_SIZE]) {
    char working[TLM_PATH_SIZE] = "";
    if (path[0] != '/' && !getcwd(working, sizeof working)) return errno;
    return tlm_path_join(working, path, absolute);
}

const char *tlm_path_name(const char *path) {
    const char *separator = strrchr(path, '/');
    return separator ? separator + 1 : path;
}

int tlm_folder_make(const char *path) {
    char partial[TLM_PATH_SIZE];
    int error = tlm_path_join("", path, partial);
    if (error || !*partial) return error ? error : ENOENT;
    for (char *end = strchr(partial + 1, '/'); end; end = strchr(end + 1, '/')) {
        *end = '\0';
        if (mkdir(partial, 0777) != 0 && errno != EEXIST && !error) error = errno;
        *end = '/';
    }
    if (mkdir(partial, 0777) != 0 && errno != EEXIST && !error) error = errno;
    struct stat status;
    if (stat(partial, &status) == 0 && S_ISDIR(status.st_mode)) return 0;
    return error ? error : ENOTDIR;
}

int tlm_folder_list(const char *path, bool (*visit)(void *user, const char *name), void *user) {
    DIR *folder = opendir(path);
    if (!folder) return errno;
    int error = 0;
    for (bool more = true; more;) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry) {
            error = errno;
            break;
        }
        const char *name = entry->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) more = visit(user, name);
    }
    closedir(folder);
    return error;
}

// Whole pages of memory

int tlm_map_file(tlm_file *file, size_t size, void **pages) {
    void *mapped = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor(file), 0);
    if (mapped == MAP_FAILED) return errno;
    // Without this, the first store reads ahead through the whole file on the game's thread.
    madvise(mapped, size, MADV_RANDOM);
    *pages = mapped;
    return 0;
}

void tlm_unmap_file(void *pages, size_t size) {
    munmap(pages, size);
}

void *tlm_map_memory(size_t size) {
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

bool tlm_wipe_on_fork(void *pages, size_t size) {
#ifdef MADV_WIPEONFORK
    // An emulator may accept any advice and follow none, which the second call shows.
    return madvise(pages, size, MADV_WIPEONFORK) == 0 && madvise(pages, size, -1) != 0;
#else
    (void)pages, (void)size;
    return false;
#endif
}

void tlm_unmap_memory(void *pages, size_t size) {
    munmap(pages, size);
}

/// Adding nothing, atomically, is a store that cannot undo another thread's.
__attribute__((no_sanitize("thread"))) static void touch(unsigned char *byte) {
    __atomic_fetch_add((volatile unsigned char *)byte, 0, __ATOMIC_RELAXED);
}

void tlm_prefault(void *start, size_t size) {
    size_t page_size = (size_t)sysconf(_SC_PAGESIZE);
    size_t into_page = (uintptr_t)start % page_size;
    unsigned char *first = (unsigned char *)start - into_page;
#ifdef MADV_POPULATE_WRITE
    // EINVAL is a kernel before 5.14. After any other failure, a store would raise SIGBUS.
    if (madvise(first, into_page + size, MADV_POPULATE_WRITE) == 0 || errno != EINVAL) return;
#endif
    for (size_t offset = 0; offset < into_page + size; offset += page_size) touch(first + offset);
}

void tlm_release_pages(void *start, size_t size) {
    size_t page_size = (size_t)sysconf(_SC_PAGESIZE);
    size_t to_page = (page_size - (uintptr_t)start % page_size) % page_size;
    if (size < to_page + page_size) return;
    madvise((char *)start + to_page, (size - to_page) / page_size * page_size, MADV_DONTNEED);
}
