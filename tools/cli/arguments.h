/// A command line, checked against its command's description.
#ifndef TOOLS_CLI_ARGUMENTS_H
#define TOOLS_CLI_ARGUMENTS_H

#include "cli/command.h"

typedef struct cli_given {
    const cli_option *option;
    const char *value;
} cli_given;

/// Every string is borrowed from `argv`.
struct cli_arguments {
    cli_path path;
    const char **operands;
    size_t operand_count;
    cli_given *given;
    size_t given_count;
};

/// How often an option was given. Here and below, `name` has no dashes.
size_t cli_count(const cli_arguments *arguments, const char *name);

bool cli_flag(const cli_arguments *arguments, const char *name);

/// NULL when the option was not given.
const char *cli_value(const cli_arguments *arguments, const char *name);

/// One value of an option that repeats, or NULL after the last.
const char *cli_value_at(const cli_arguments *arguments, const char *name, size_t index);

/// These leave `*value` alone when the option is absent. For a value that is not a number of their
/// kind, they print an error and return false.
bool cli_whole_number(const cli_arguments *arguments, const char *name, uint64_t *value);
bool cli_real_number(const cli_arguments *arguments, const char *name, double *value);

/// Whether all of `text` is a finite number.
bool cli_parse_real(const char *text, double *value);

/// Reads the words that follow the command at `arguments->path`, or prints an error and returns
/// false. Free the arguments either way.
bool cli_arguments_parse(cli_arguments *arguments, char *const *words, size_t count);
void cli_arguments_free(cli_arguments *arguments);

#endif
