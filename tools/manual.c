#include "cli/cli.h"
#include "cli/help.h"

#include <string.h>

/// Adds text so that roff takes none of it for a request or an escape.
static void add_text(tlm_text *page, const char *text) {
    for (const char *at = text; *at; at++) {
        if (*at == '.' && (at == text || at[-1] == '\n')) tlm_text_add_string(page, "\\&");
        if (strncmp(at, "\n\n", 2) == 0) {
            tlm_text_add_string(page, "\n.PP");
            continue;
        }
        switch (*at) {
        case '\\': tlm_text_add_string(page, "\\e"); break;
        case '-': tlm_text_add_string(page, "\\-"); break;
        case '\'': tlm_text_add_string(page, "\\(aq"); break;
        case '"': tlm_text_add_string(page, "\\(dq"); break;
        default: tlm_text_add(page, at, 1);
        }
    }
}

static void add_between(tlm_text *page, const char *before, const char *text, const char *after) {
    tlm_text_add_string(page, before);
    add_text(page, text);
    tlm_text_add_string(page, after);
}

static void add_option(tlm_text *page, const cli_option *option) {
    add_between(page, ".TP\n\\fB\\-\\-", option->name, "\\fR");
    if (option->value) add_between(page, " \\fI", option->value, "\\fR");
    add_between(page, "\n", option->help, option->repeats ? " (repeatable).\n" : ".\n");
}

static void add_command(tlm_text *page, cli_path path) {
    const cli_command *command = cli_path_command(&path);
    for (const cli_command *const *row = command->subcommands; row && *row; row++) {
        cli_path below = path;
        if (cli_path_descend(&below, (*row)->name)) add_command(page, below);
    }
    if (command->subcommands) return;

    tlm_text usage = {0};
    cli_add_usage(&usage, &path);
    add_between(page, ".SS \"", tlm_text_string(&usage), "\"\n");
    tlm_text_free(&usage);
    add_between(page, "", command->summary, ".\n");
    if (command->description) add_between(page, ".PP\n", command->description, "\n");
    for (const cli_option *option = cli_options(command); option->name; option++)
        add_option(page, option);
    if (command->example) add_between(page, ".PP\n.RS 4\n.EX\n", command->example, "\n.EE\n.RE\n");
}

static cli_status run(const cli_arguments *arguments) {
    const cli_command *root = arguments->path.commands[0];
    tlm_text page = {0};
    tlm_text_add_string(&page, ".TH TELEMETRY 1 \"\" \"telemetry " TELEMETRY_VERSION
                               "\"\n.nr HY 0\n.nh\n.ad l\n");
    add_between(&page, ".SH NAME\ntelemetry \\- ", root->summary, "\n");
    add_between(&page, ".SH SYNOPSIS\n.B telemetry\n", "COMMAND ... | --help | --version", "\n");
    add_between(&page, ".SH DESCRIPTION\n", root->description, "\n.SH COMMANDS\n");
    add_command(&page, (cli_path){.commands = {root}, .depth = 1});
    const char *output = cli_value(arguments, "output");
    bool is_saved = cli_output_save(output ? output : "-", &page, NULL, 0);
    tlm_text_free(&page);
    return is_saved ? CLI_OK : CLI_UNUSABLE;
}

const cli_command manual_command = {
    .name = "manual",
    .summary = "Write the man page",
    .options =
        (const cli_option[]){
            {.name = "output", .value = "FILE", .help = "Write here and not to standard output"},
            {0}},
    .example = "telemetry manual | man -l -",
    .run = run,
};
