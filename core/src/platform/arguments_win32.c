#include "platform/arguments.h"

#include "platform/convert_win32.h"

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
