#include "cli/cli.h"
#include "completion/words.h"

static cli_status run_script(const cli_arguments *arguments) {
    completion_print_script(cli_path_command(&arguments->path)->name);
    return CLI_OK;
}

static cli_status run_words(const cli_arguments *arguments) {
    completion_print_words(arguments->path.commands[0], arguments->operands,
                           arguments->operand_count);
    return CLI_OK;
}

static const cli_command bash = {
    .name = "bash",
    .summary = "Print the completion script for Bash",
    .example = "source <(telemetry completion bash)",
    .run = run_script,
};

static const cli_command zsh = {
    .name = "zsh",
    .summary = "Print the completion script for Zsh",
    .example = "source <(telemetry completion zsh)",
    .run = run_script,
};

static const cli_command fish = {
    .name = "fish",
    .summary = "Print the completion script for fish",
    .example = "telemetry completion fish | source",
    .run = run_script,
};

static const cli_command words = {
    .name = "words",
    .summary = "List what the last word may become; the scripts call this",
    .operands = "[WORD...]",
    .example = "telemetry completion words -- compare --c",
    .run = run_words,
};

const cli_command completion_command = {
    .name = "completion",
    .summary = "Complete commands and options in a shell",
    .example = "source <(telemetry completion bash)",
    .subcommands = (const cli_command *const[]){&bash, &zsh, &fish, &words, NULL},
};
