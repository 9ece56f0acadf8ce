#include "cli/command.h"

#include "cli/console.h"
#include "cli/nearest.h"

#include <stdio.h>
#include <string.h>

cli_path_text cli_path_words(const cli_path *path) {
    cli_path_text words = {{0}};
    for (size_t i = 0; i < path->depth; i++) {
        size_t size = strlen(words.text);
        snprintf(words.text + size, sizeof words.text - size, "%s%s", i ? " " : "",
                 path->commands[i]->name);
    }
    return words;
}

const cli_command *cli_subcommand(const cli_command *command, const char *name) {
    for (const cli_command *const *row = command->subcommands; row && *row; row++)
        if (strcmp((*row)->name, name) == 0) return *row;
    return NULL;
}

bool cli_path_descend(cli_path *path, const char *name) {
    const cli_command *below = cli_subcommand(cli_path_command(path), name);
    if (below && path->depth < CLI_MAX_DEPTH) {
        path->commands[path->depth++] = below;
        return true;
    }
    cli_nearest nearest = {.wanted = name};
    for (const cli_command *const *row = cli_path_command(path)->subcommands; row && *row; row++)
        cli_nearest_offer(&nearest, (*row)->name);
    cli_error("unknown command \"%s\"%s", name, cli_nearest_hint(&nearest, "").text);
    cli_note("Run \"%s --help\" for the list.", cli_path_words(path).text);
    return false;
}

const cli_option *cli_options(const cli_command *command) {
    static const cli_option none = {0};
    return command->options ? command->options : &none;
}
