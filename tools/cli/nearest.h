/// Finds the name that a misspelt one was meant to be.
#ifndef TOOLS_CLI_NEAREST_H
#define TOOLS_CLI_NEAREST_H

#include <stddef.h>

/// Start with `{.wanted = name}`, then offer each real name.
typedef struct cli_nearest {
    const char *wanted;
    const char *name; ///< The nearest so far, however far it is; borrowed
    size_t distance;
} cli_nearest;

void cli_nearest_offer(cli_nearest *nearest, const char *name);

typedef struct cli_hint {
    char text[160];
} cli_hint;

/// `; did you mean "PREFIXname"?` to end a message with, or "" when no name came close.
cli_hint cli_nearest_hint(const cli_nearest *nearest, const char *prefix);

#endif
