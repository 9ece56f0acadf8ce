#include "catalogue/open.h"

#include "cli/console.h"

static void print_mistake(void *user, const char *message) {
    (void)user;
    cli_note("%s", message);
}

const catalogue_reporter print_mistakes = {print_mistake, NULL};

catalogue *open_catalogue(const char *path) {
    return catalogue_load(path, print_mistakes);
}
