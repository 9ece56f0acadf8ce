/// The command line and the standard streams. The launch reads the arguments; the rest is for a
/// command-line program.
#ifndef TLM_PLATFORM_CONSOLE_H
#define TLM_PLATFORM_CONSOLE_H

#include "platform/file.h"

#include <stdio.h>

/// Windows hands `main` its arguments in the ANSI code page, which cannot spell most paths. This is
/// a copy of `argv` in which each argument that came from the command line is in UTF-8, and the
/// others are as they were. NULL when `argv` serves as it is.
char **tlm_arguments_in_utf8(int argc, char *const *argv);

/// Accepts NULL.
void tlm_arguments_free(char **arguments);

/// Makes the standard streams carry plain bytes and fail with an error, not a signal. Returns the
/// arguments in UTF-8. Call it first in `main`.
char **tlm_console_start(char **argv);

/// `fwrite` and `fflush` for UTF-8 on a standard stream. They return 0 or an errno value.
int tlm_console_write(FILE *stream, const void *data, size_t size);
int tlm_console_flush(FILE *stream);

/// Whether the stream goes to a terminal.
bool tlm_is_terminal(FILE *stream);

/// Whether both paths lead to one file that exists.
bool tlm_path_is_same(const char *a, const char *b);

/// The absolute path of a file that exists, with no link in it. Returns 0 or an errno value.
int tlm_path_resolve(const char *path, char resolved[TLM_PATH_SIZE]);

#endif
