#include "platform/arguments.h"

#include <stddef.h>

char **tlm_arguments_in_utf8(int argc, char *const *argv) {
    (void)argc, (void)argv;
    return NULL;
}

void tlm_arguments_free(char **arguments) {
    (void)arguments;
}
