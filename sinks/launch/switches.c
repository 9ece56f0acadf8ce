#include "switches.h"

#include <string.h>

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter;
}

bool tlm_is_word(const char *text, size_t size, const char *word) {
    if (size != strlen(word)) return false;
    for (size_t i = 0; i < size; i++) {
        if (lower(text[i]) != lower(word[i])) return false;
    }
    return true;
}

bool tlm_parse_on_off(const char *text, size_t size, bool *is_on) {
    static const char *const words[] = {"0", "1", "false", "true", "off", "on", "no", "yes"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (!tlm_is_word(text, size, words[i])) continue;
        *is_on = i % 2;
        return true;
    }
    return false;
}

static void take_argument(tlm_switches *switches, const char *argument) {
    const struct {
        const char *name;
        const char **value;
    } flags[] = {
        {"telemetry", &switches->file},
        {"telemetry-dir", &switches->dir},
        {"telemetry-url", &switches->url},
        {"telemetry-journal", &switches->journal},
        {"telemetry-replay", &switches->replay},
        {"telemetry-journal-max-mb", &switches->journal_max_mb},
        {"telemetry-seed", &switches->seed},
    };
    if (argument[0] != '-') return;
    const char *name = argument + (argument[1] == '-' ? 2 : 1);
    size_t size = strcspn(name, "=");
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        if (!tlm_is_word(name, size, flags[i].name)) continue;
        *flags[i].value = name + size + (name[size] == '=');
        return;
    }
    const size_t prefix_size = strlen("telemetry-");
    if (size >= prefix_size && tlm_is_word(name, prefix_size, "telemetry-") && !switches->unknown) {
        switches->unknown = argument;
    }
}

tlm_switches tlm_parse_switches(int argc, char *const *argv) {
    tlm_switches switches = {0};
    for (int i = 1; argv && i < argc && argv[i] && strcmp(argv[i], "--") != 0; i++) {
        take_argument(&switches, argv[i]);
    }
    return switches;
}
