/// Between Windows and the rest of the library, which knows only UTF-8 and errno values.
#ifndef TLM_PLATFORM_CONVERT_WIN32_H
#define TLM_PLATFORM_CONVERT_WIN32_H

#include "platform/file.h"

#include <windows.h>

/// What every open allows to others, so that a file behaves as it does on POSIX.
#define TLM_SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

/// The errno value for the call that has just failed.
int tlm_last_errno(void);

/// These two return 0 or an errno value. A capacity counts the terminator.
int tlm_widen(const char *text, wchar_t *wide, size_t capacity);
int tlm_narrow(const wchar_t *wide, char *text, size_t capacity);

typedef struct tlm_wide_path {
    wchar_t text[TLM_PATH_SIZE + 8]; // The longest prefix is \\?\UNC\.
} tlm_wide_path;

/// An absolute path that Windows takes whatever its length.
int tlm_widen_path(const char *path, tlm_wide_path *wide);

/// The way back, without the prefix of a long path.
int tlm_narrow_path(const wchar_t *wide, char path[TLM_PATH_SIZE]);

/// Opens a file or a folder only to ask about it, following links.
int tlm_open_to_ask(const char *path, HANDLE *handle);

/// Since 1970 in UTC.
int64_t tlm_ns_of_file_time(FILETIME time);

/// Shows UTF-8 on a console, whatever its code page. With NULL, it goes to the debugger, which is
/// all that a game with only a window has.
void tlm_show_text(HANDLE console, const char *text, size_t size);

#endif
