#include "cli/help.h"
#include "cli/cli.h"

static cli_status run(const cli_arguments *arguments) {
    cli_path path = {.commands = {arguments->path.commands[0]}, .depth = 1};
    for (size_t i = 0; i < arguments->operand_count; i++) {
        if (!cli_path_descend(&path, arguments->operands[i])) return CLI_UNUSABLE;
    }
    cli_print_help(&path);
    return CLI_OK;
}

const cli_command help_command = {
    .name = "help",
    .summary = "Describe a command",
    .operands = "[COMMAND...]",
    .example = "telemetry help compare",
    .run = run,
};
