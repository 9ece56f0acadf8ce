#include "platform/console.h"
#include "platform/convert_win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <string.h>

static bool is_ascii(const wchar_t *text) {
    while (*text && *text < 0x80) text++;
    return !*text;
}

/// The command line's words, and room for what remains of them in any encoding.
typedef struct command_line {
    wchar_t **words;
    int count;
    int next;
    char *room;
    size_t room_size;
} command_line;

/// Looks for the word of which `argument` is the ANSI spelling. An engine may have taken some
/// arguments out, and added its own.
static char *respell(command_line *line, char *argument) {
    for (int i = line->next; i < line->count; i++) {
        char *text = line->room;
        const wchar_t *word = line->words[i];
        if (!WideCharToMultiByte(CP_ACP, 0, word, -1, text, (int)line->room_size, NULL, NULL) ||
            strcmp(text, argument) != 0 || tlm_narrow(word, text, line->room_size) != 0)
            continue;
        line->next = i + 1;
        line->room += strlen(text) + 1;
        line->room_size -= strlen(text) + 1;
        return text;
    }
    return argument;
}

char **tlm_arguments_in_utf8(int argc, char *const *argv) {
    const wchar_t *whole = GetCommandLineW();
    if (!argv || argc <= 0 || is_ascii(whole)) return NULL;
    command_line line = {.room_size = 3 * (wcslen(whole) + 1)};
    line.words = CommandLineToArgvW(whole, &line.count);
    if (!line.words) return NULL;
    char **arguments = LocalAlloc(LPTR, ((size_t)argc + 1) * sizeof *argv + line.room_size);
    if (arguments) {
        line.room = (char *)(arguments + argc + 1);
        for (int i = 0; i < argc && argv[i]; i++) arguments[i] = respell(&line, argv[i]);
    }
    LocalFree(line.words);
    return arguments;
}

void tlm_arguments_free(char **arguments) {
    LocalFree(arguments);
}

static HANDLE handle_of_stream(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

/// In text mode the C runtime adds carriage returns, and takes Ctrl-Z for the end.
static void set_up_stream(FILE *stream) {
    DWORD mode;
    if (stream != stdin && GetConsoleMode(handle_of_stream(stream), &mode))
        SetConsoleMode(handle_of_stream(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    _setmode(_fileno(stream), _O_BINARY);
}

char **tlm_console_start(char **argv) {
    set_up_stream(stdin);
    set_up_stream(stdout);
    set_up_stream(stderr);
    int argc = 0;
    while (argv[argc]) argc++;
    char **arguments = tlm_arguments_in_utf8(argc, argv);
    return arguments ? arguments : argv;
}

int tlm_console_write(FILE *stream, const void *data, size_t size) {
    // The console's code page is the shell's, and is left alone.
    if (tlm_is_terminal(stream)) {
        tlm_show_text(handle_of_stream(stream), data, size);
        return 0;
    }
    return fwrite(data, 1, size, stream) == size ? 0 : tlm_last_errno();
}

int tlm_console_flush(FILE *stream) {
    // Not errno: the C runtime reports a closed pipe as EINVAL.
    return fflush(stream) == 0 ? 0 : tlm_last_errno();
}

bool tlm_is_terminal(FILE *stream) {
    // _isatty is quick, but also true of NUL.
    return _isatty(_fileno(stream)) && GetConsoleMode(handle_of_stream(stream), &(DWORD){0});
}

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *file) {
    HANDLE handle;
    if (tlm_open_to_ask(path, &handle) != 0) return false;
    bool is_known = GetFileInformationByHandle(handle, file);
    CloseHandle(handle);
    return is_known;
}

bool tlm_path_is_same(const char *a, const char *b) {
    BY_HANDLE_FILE_INFORMATION first, second;
    return identify(a, &first) && identify(b, &second) &&
           first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh &&
           first.nFileIndexLow == second.nFileIndexLow;
}

int tlm_path_resolve(const char *path, char resolved[TLM_PATH_SIZE]) {
    HANDLE handle;
    int error = tlm_open_to_ask(path, &handle);
    if (error) return error;
    tlm_wide_path wide;
    DWORD length = GetFinalPathNameByHandleW(handle, wide.text, ARRAYSIZE(wide.text), 0);
    CloseHandle(handle);
    // RAM disks and other drives without a volume have no such name to give.
    if (length == 0) return tlm_path_absolute(path, resolved);
    return length < ARRAYSIZE(wide.text) ? tlm_narrow_path(wide.text, resolved) : ENAMETOOLONG;
}
