/// What may come next on a command line.
#ifndef TOOLS_COMPLETION_WORDS_H
#define TOOLS_COMPLETION_WORDS_H

#include "cli/command.h"

/// Prints each word that the last of `words` may become, and after a tab what it means. It prints
/// nothing where a file's name belongs. `words` follow the program's name.
void completion_print_words(const cli_command *root, const char *const *words, size_t count);

/// Prints the script for "bash", "zsh" or "fish".
void completion_print_script(const char *shell);

#endif
