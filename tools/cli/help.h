/// A command's description, as --help shows it.
#ifndef TOOLS_CLI_HELP_H
#define TOOLS_CLI_HELP_H

#include "cli/command.h"

/// Adds "telemetry collect PATH... --into DB [OPTION...]".
void cli_add_usage(tlm_text *text, const cli_path *path);

void cli_print_help(const cli_path *path);

#endif
