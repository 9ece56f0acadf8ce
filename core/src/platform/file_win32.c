#include "platform/clock.h"
#include "platform/convert_win32.h"
#include "platform/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { MOST_AT_ONCE = 1 << 30 };

/// A Windows lock bars reads and writes of its range, so ours is a byte that no file reaches.
#define LOCKED_BYTE (UINT64_C(1) << 62)

static HANDLE handle_of(const tlm_file *file) {
    return file->is_open ? (HANDLE)file->handle : NULL;
}

static OVERLAPPED place_at(uint64_t offset) {
    return (OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
}

static DWORD part_of(size_t size) {
    return size < MOST_AT_ONCE ? (DWORD)size : MOST_AT_ONCE;
}

/// Access for this process's user alone, with nothing inherited from the folder.
typedef struct privacy {
    SECURITY_DESCRIPTOR descriptor;
    union {
        TOKEN_USER token;
        char room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
    } user;
    union {
        ACL list;
        DWORD room[(sizeof(ACL) + sizeof(ACCESS_ALLOWED_ACE) + SECURITY_MAX_SID_SIZE) / 4];
    } access;
} privacy;

static int describe_privacy(privacy *p) {
    HANDLE token;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token)) return tlm_last_errno();
    DWORD size;
    bool is_done =
        GetTokenInformation(token, TokenUser, &p->user, sizeof p->user, &size) &&
        InitializeAcl(&p->access.list, sizeof p->access, ACL_REVISION) &&
        AddAccessAllowedAce(&p->access.list, ACL_REVISION, FILE_ALL_ACCESS,
                            p->user.token.User.Sid) &&
        InitializeSecurityDescriptor(&p->descriptor, SECURITY_DESCRIPTOR_REVISION) &&
        SetSecurityDescriptorDacl(&p->descriptor, TRUE, &p->access.list, FALSE) &&
        SetSecurityDescriptorControl(&p->descriptor, SE_DACL_PROTECTED, SE_DACL_PROTECTED);
    int error = is_done ? 0 : tlm_last_errno();
    CloseHandle(token);
    return error;
}

/// Windows also says "access denied" of a folder, and of a file that was removed while open.
static int explain_denial(const wchar_t *path, bool creates) {
    DWORD attributes = GetFileAttributesW(path);
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return !creates && tlm_last_errno() == ENOENT ? ENOENT : EACCES;
    }
    if (creates) return EEXIST;
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? EISDIR : EACCES;
}

int tlm_file_open(tlm_file *file, const char *path, tlm_open_mode mode) {
    *file = (tlm_file){0};
    tlm_wide_path wide;
    privacy owner_only;
    SECURITY_ATTRIBUTES security = {.nLength = sizeof security};
    int error = tlm_widen_path(path, &wide);
    if (!error && mode == TLM_OPEN_CREATE_PRIVATE) {
        error = describe_privacy(&owner_only);
        security.lpSecurityDescriptor = &owner_only.descriptor;
    }
    if (error) return error;

    bool creates = mode == TLM_OPEN_CREATE || mode == TLM_OPEN_CREATE_PRIVATE;
    DWORD access = mode == TLM_OPEN_READ ? GENERIC_READ : GENERIC_READ | GENERIC_WRITE;
    HANDLE handle = CreateFileW(wide.text, access, TLM_SHARE_ALL, &security,
                                creates ? CREATE_NEW : OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        error = tlm_last_errno();
        return error == EACCES ? explain_denial(wide.text, creates) : error;
    }
    *file = (tlm_file){.handle = (intptr_t)handle, .is_open = true};
    return 0;
}

void tlm_file_close(tlm_file *file) {
    if (file->is_open) {
        // Left to itself, Windows frees a lock some time after the close.
        OVERLAPPED place = place_at(LOCKED_BYTE);
        if (file->is_locked) UnlockFileEx(handle_of(file), 0, 1, 0, &place);
        CloseHandle(handle_of(file));
    }
    *file = (tlm_file){0};
}

int tlm_file_read(tlm_file *file, void *data, size_t capacity, size_t *got) {
    DWORD count = 0;
    bool was_read = ReadFile(handle_of(file), data, part_of(capacity), &count, NULL);
    *got = count;
    if (was_read || GetLastError() == ERROR_HANDLE_EOF) return 0;
    int error = tlm_last_errno();
    return error == EPIPE ? 0 : error; // That is how a pipe ends.
}

int tlm_file_read_at(tlm_file *file, uint64_t offset, void *data, size_t capacity, size_t *got) {
    for (*got = 0; *got < capacity;) {
        OVERLAPPED place = place_at(offset + *got);
        DWORD count = 0;
        if (!ReadFile(handle_of(file), (char *)data + *got, part_of(capacity - *got), &count,
                      &place)) {
            return GetLastError() == ERROR_HANDLE_EOF ? 0 : tlm_last_errno();
        }
        if (count == 0) break;
        *got += count;
    }
    return 0;
}

int tlm_file_write_at(tlm_file *file, uint64_t offset, const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        OVERLAPPED place = place_at(offset + done);
        DWORD count = 0;
        if (!WriteFile(handle_of(file), (const char *)data + done, part_of(size - done), &count,
                       &place)) {
            return tlm_last_errno();
        }
        if (count == 0) return EIO;
        done += count;
    }
    return 0;
}

int tlm_file_size(tlm_file *file, uint64_t *size) {
    LARGE_INTEGER bytes;
    if (!GetFileSizeEx(handle_of(file), &bytes)) return tlm_last_errno();
    *size = (uint64_t)bytes.QuadPart;
    return 0;
}

int tlm_file_truncate(tlm_file *file, uint64_t size) {
    FILE_END_OF_FILE_INFO end = {.EndOfFile.QuadPart = (LONGLONG)size};
    bool is_set = SetFileInformationByHandle(handle_of(file), FileEndOfFileInfo, &end, sizeof end);
    return is_set ? 0 : tlm_last_errno();
}

int tlm_file_sync(tlm_file *file) {
    return FlushFileBuffers(handle_of(file)) ? 0 : tlm_last_errno();
}

int tlm_file_allocate(tlm_file *file, uint64_t size) {
    // A Windows file is sparse only on request, so its size is claimed on the disk.
    return tlm_file_truncate(file, size);
}

int tlm_file_lock(tlm_file *file) {
    OVERLAPPED place = place_at(LOCKED_BYTE);
    DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY;
    if (!file->is_locked) file->is_locked = LockFileEx(handle_of(file), flags, 0, 1, 0, &place);
    return file->is_locked ? 0 : tlm_last_errno();
}

bool tlm_file_is_removed(tlm_file *file) {
    FILE_STANDARD_INFO info;
    return GetFileInformationByHandleEx(handle_of(file), FileStandardInfo, &info, sizeof info) &&
           (info.DeletePending || info.NumberOfLinks == 0);
}

bool tlm_file_is_remote(tlm_file *file) {
    // Only a file that came through a network redirector has a protocol.
    FILE_REMOTE_PROTOCOL_INFO info;
    return GetFileInformationByHandleEx(handle_of(file), FileRemoteProtocolInfo, &info,
                                        sizeof info);
}

tlm_file tlm_standard_input(void) {
    return (tlm_file){.handle = (intptr_t)GetStdHandle(STD_INPUT_HANDLE), .is_open = true};
}

// Paths and folders

enum { RENAME_PATIENCE_MS = 250 };

static bool is_separator(char letter) {
    return letter == '\\' || letter == '/';
}

static int describe_open_file(HANDLE handle, tlm_path_info *info) {
    BY_HANDLE_FILE_INFORMATION file;
    if (GetFileType(handle) != FILE_TYPE_DISK) return 0; // NUL, CON or a pipe
    if (!GetFileInformationByHandle(handle, &file)) return tlm_last_errno();
    info->is_folder = file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    info->is_regular = !info->is_folder;
    info->size = (uint64_t)file.nFileSizeHigh << 32 | file.nFileSizeLow;
    info->modified_ns = tlm_ns_of_file_time(file.ftLastWriteTime);
    return 0;
}

/// OneDrive's files and folders are reparse points too. Only a link or a junction has a tag that
/// stands for another name.
static bool is_link(const char *path) {
    tlm_wide_path wide;
    if (tlm_widen_path(path, &wide) != 0) return false;
    DWORD attributes = GetFileAttributesW(wide.text);
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT)) {
        return false;
    }
    HANDLE handle = CreateFileW(wide.text, FILE_READ_ATTRIBUTES, TLM_SHARE_ALL, NULL, OPEN_EXISTING,
                                FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT, NULL);
    if (handle == INVALID_HANDLE_VALUE) return true;
    FILE_ATTRIBUTE_TAG_INFO info;
    bool has_tag = GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &info, sizeof info);
    CloseHandle(handle);
    const DWORD name_surrogate = 1u << 29;
    return !has_tag || info.ReparseTag == 0 || (info.ReparseTag & name_surrogate);
}

/// It opens the file, because a folder's entry for one that is being written has an old size.
int tlm_path_stat(const char *path, tlm_path_info *info) {
    HANDLE handle;
    int error = tlm_open_to_ask(path, &handle);
    if (error) return error;
    *info = (tlm_path_info){.is_link = is_link(path)};
    error = describe_open_file(handle, info);
    CloseHandle(handle);
    return error;
}

int tlm_path_remove(const char *path) {
    tlm_wide_path wide;
    int error = tlm_widen_path(path, &wide);
    if (error) return error;
    return DeleteFileW(wide.text) ? 0 : tlm_last_errno();
}

int tlm_path_rename(const char *from, const char *to) {
    tlm_wide_path wide_from, wide_to;
    int error = tlm_widen_path(from, &wide_from);
    if (!error) error = tlm_widen_path(to, &wide_to);
    if (error) return error;
    // An open file cannot be replaced, and virus scanners open each new one for a moment.
    uint64_t deadline_ns = tlm_deadline_ns(RENAME_PATIENCE_MS);
    while (!MoveFileExW(wide_from.text, wide_to.text, MOVEFILE_REPLACE_EXISTING)) {
        error = tlm_last_errno();
        if ((error != EACCES && error != EBUSY) || tlm_remaining_ms(deadline_ns) == 0) return error;
        tlm_sleep_ms(5);
    }
    return 0;
}

int tlm_path_join(const char *folder, const char *name, char path[TLM_PATH_SIZE]) {
    // Windows takes either separator, so a path keeps the kind that it came with.
    size_t length = strlen(folder);
    bool is_ended = length == 0 || is_separator(folder[length - 1]) || folder[length - 1] == ':';
    const char *separator = is_ended ? "" : strchr(folder, '\\') ? "\\" : "/";
    int size = snprintf(path, TLM_PATH_SIZE, "%s%s%s", folder, separator, name);
    return size >= 0 && size < TLM_PATH_SIZE ? 0 : ENAMETOOLONG;
}

int tlm_path_absolute(const char *path, char absolute[TLM_PATH_SIZE]) {
    tlm_wide_path wide;
    int error = tlm_widen_path(*path ? path : ".", &wide);
    return error ? error : tlm_narrow_path(wide.text, absolute);
}

const char *tlm_path_name(const char *path) {
    const char *name = path[0] && path[1] == ':' ? path + 2 : path;
    for (const char *at = name; *at; at++) {
        if (is_separator(*at)) name = at + 1;
    }
    return name;
}

static int make_one_folder(const wchar_t *path) {
    return CreateDirectoryW(path, NULL) ? 0 : tlm_last_errno();
}

int tlm_folder_make(const char *path) {
    tlm_wide_path wide;
    int error = tlm_widen_path(path, &wide);
    if (error) return error;
    error = make_one_folder(wide.text);
    if (error == ENOENT) {
        // A drive, a server and a share cannot be made, so only the last result counts.
        for (wchar_t *end = wcschr(wide.text, L'\\'); end; end = wcschr(end + 1, L'\\')) {
            *end = L'\0';
            make_one_folder(wide.text);
            *end = L'\\';
        }
        error = make_one_folder(wide.text);
    }
    DWORD attributes = GetFileAttributesW(wide.text);
    if (attributes == INVALID_FILE_ATTRIBUTES) return error ? error : tlm_last_errno();
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? 0 : ENOTDIR;
}

/// Why a search found nothing. Only the root of a drive is ever without entries.
static int explain_no_entries(const char *path) {
    int error = tlm_last_errno();
    tlm_path_info info;
    if (tlm_path_stat(path, &info) != 0) return error;
    if (!info.is_folder) return ENOTDIR;
    return error == ENOENT ? 0 : error;
}

int tlm_folder_list(const char *path, bool (*visit)(void *user, const char *name), void *user) {
    char text[TLM_PATH_SIZE];
    tlm_wide_path pattern;
    int error = *path ? tlm_path_join(path, "*", text) : ENOENT;
    if (!error) error = tlm_widen_path(text, &pattern);
    if (error) return error;
    WIN32_FIND_DATAW entry;
    HANDLE search =
        FindFirstFileExW(pattern.text, FindExInfoBasic, &entry, FindExSearchNameMatch, NULL, 0);
    if (search == INVALID_HANDLE_VALUE) return explain_no_entries(path);
    while (!(error = tlm_narrow(entry.cFileName, text, sizeof text))) {
        if (strcmp(text, ".") != 0 && strcmp(text, "..") != 0 && !visit(user, text)) break;
        if (FindNextFileW(search, &entry)) continue;
        if (GetLastError() != ERROR_NO_MORE_FILES) error = tlm_last_errno();
        break;
    }
    FindClose(search);
    return error;
}

// Whole pages of memory

enum { PAGE_BYTES = 4096 };

int tlm_map_file(tlm_file *file, size_t size, void **pages) {
    HANDLE section = CreateFileMappingW(handle_of(file), NULL, PAGE_READWRITE,
                                        (DWORD)((uint64_t)size >> 32), (DWORD)size, NULL);
    if (!section) return tlm_last_errno();
    void *view = MapViewOfFile(section, FILE_MAP_WRITE, 0, 0, size);
    int error = view ? 0 : tlm_last_errno();
    CloseHandle(section); // The view keeps it.
    if (view) *pages = view;
    return error;
}

void tlm_unmap_file(void *pages, size_t size) {
    (void)size;
    UnmapViewOfFile(pages);
}

void *tlm_map_memory(size_t size) {
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void tlm_unmap_memory(void *pages, size_t size) {
    (void)size;
    VirtualFree(pages, 0, MEM_RELEASE);
}

bool tlm_wipe_on_fork(void *pages, size_t size) {
    (void)pages, (void)size;
    return true; // There is no fork, so no child sees them.
}

void tlm_prefault(void *start, size_t size) {
    uintptr_t end = (uintptr_t)start + size;
    for (uintptr_t page = (uintptr_t)start / PAGE_BYTES * PAGE_BYTES; page < end;
         page += PAGE_BYTES) {
        InterlockedExchangeAdd((volatile LONG *)page, 0); // A store that undoes no other thread's
    }
}

void tlm_release_pages(void *start, size_t size) {
    VirtualUnlock(start, size); // On pages that are not locked, this is what it does.
}
