#include "completion/words.h"

#include "cli/console.h"
#include "completion_scripts.h"

#include <string.h>

static void offer(const char *typed, const char *prefix, telemetry_span name, const char *meaning) {
    tlm_text line = {0};
    tlm_text_printf(&line, "%s%.*s", prefix, (int)name.size, name.data);
    if (strncmp(tlm_text_string(&line), typed, strlen(typed)) == 0) {
        tlm_text_printf(&line, "%s%s\n", *meaning ? "\t" : "", meaning);
        cli_write(line.data, line.size);
    }
    tlm_text_free(&line);
}

static telemetry_span whole(const char *text) {
    return (telemetry_span){text, strlen(text)};
}

static void offer_choices(const char *typed, const char *choices) {
    if (!strchr(choices, '|')) return;
    while (*choices) {
        size_t size = strcspn(choices, "|");
        offer(typed, "", (telemetry_span){choices, size}, "");
        choices += size + (choices[size] == '|');
    }
}

static void offer_options(const char *typed, const cli_command *command, bool is_root) {
    for (const cli_option *option = cli_options(command); option->name; option++)
        offer(typed, "--", whole(option->name), option->help);
    offer(typed, "--", whole("help"), "Show this help");
    if (is_root) offer(typed, "--", whole("version"), "Show the version");
}

/// The option that `word` names, if that takes a value.
static const cli_option *awaiting_value(const cli_command *command, const char *word) {
    for (const cli_option *option = cli_options(command); option->name; option++) {
        bool is_named = strncmp(word, "--", 2) == 0 && strcmp(word + 2, option->name) == 0;
        if (is_named && option->value) return option;
    }
    return NULL;
}

void completion_print_words(const cli_command *root, const char *const *words, size_t count) {
    const char *typed = count ? words[--count] : "";
    // The operands of `help` are commands too.
    bool is_help_topic = count && strcmp(words[0], "help") == 0 && typed[0] != '-';
    const cli_command *command = root;
    const cli_option *option = NULL;
    for (size_t i = is_help_topic; i < count; i++) {
        if (strcmp(words[i], "--") == 0) return;
        if (strcmp(words[i], "=") == 0) continue;
        const cli_command *below = cli_subcommand(command, words[i]);
        if (below) command = below;
        option = awaiting_value(command, words[i]);
    }
    if (option) {
        offer_choices(typed, option->value);
    } else if (typed[0] == '-') {
        offer_options(typed, command, command == root);
    } else {
        for (const cli_command *const *row = command->subcommands; row && *row; row++)
            offer(typed, "", whole((*row)->name), (*row)->summary);
    }
}

void completion_print_script(const char *shell) {
    for (const embedded_file *script = completion_scripts; script->name; script++)
        if (strcmp(strchr(script->name, '.') + 1, shell) == 0)
            cli_write(script->text, script->size);
}
