#include "cli/template.h"

#include <string.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."

void cli_fill_with(tlm_text *out, const char *text, cli_gap_filler *fill, const void *user) {
    for (const char *brace; (brace = strchr(text, '{'));) {
        tlm_text_add(out, text, (size_t)(brace - text));
        text = brace + 1;

        char name[CLI_GAP_NAME_SIZE] = {0};
        size_t size = strspn(text, NAME_CHARACTERS);
        if (text[size] == '}' && size < sizeof name) memcpy(name, text, size);
        if (*name && fill(user, name, out))
            text += size + 1;
        else
            tlm_text_add_string(out, "{");
    }
    tlm_text_add_string(out, text);
}

static bool fill_from_list(const void *gaps, const char *name, tlm_text *out) {
    const cli_gap *gap = gaps;
    while (gap->name && strcmp(gap->name, name) != 0) gap++;
    if (gap->name) tlm_text_add_string(out, gap->value);
    return gap->name != NULL;
}

void cli_fill(tlm_text *out, const char *text, const cli_gap *gaps) {
    cli_fill_with(out, text, fill_from_list, gaps);
}
