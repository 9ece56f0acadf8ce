/// All that a subcommand needs from the command line and the terminal.
#ifndef TOOLS_CLI_CLI_H
#define TOOLS_CLI_CLI_H

#include "cli/arguments.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/memory.h"
#include "cli/nearest.h"
#include "cli/output_file.h"

/// Runs the subcommand that `argv` names, or answers --help, --version or a wrong call.
cli_status cli_main(const cli_command *root, int argc, char **argv);

#endif
