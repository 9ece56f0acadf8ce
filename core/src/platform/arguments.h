/// Windows hands `main` its arguments in the ANSI code page, which cannot spell most paths.
#ifndef TLM_PLATFORM_ARGUMENTS_H
#define TLM_PLATFORM_ARGUMENTS_H

/// A copy of `argv` in which each argument that came from the command line is in UTF-8, and the
/// others are as they were. NULL when `argv` serves as it is.
char **tlm_arguments_in_utf8(int argc, char *const *argv);

/// Accepts NULL.
void tlm_arguments_free(char **arguments);

#endif
