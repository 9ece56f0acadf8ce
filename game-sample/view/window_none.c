// For a build without SDL2, which can still take screenshots.
#include "view/window.h"

#include <stdio.h>

window *window_open(const char *title) {
    fprintf(stderr, "%s: this build has no window; use -headless, or install SDL2\n", title);
    return NULL;
}

void window_close(window *w) {
    (void)w;
}

bool window_poll(window *w, telemetry_input *input) {
    (void)w, (void)input;
    return false;
}

void window_show(window *w, const canvas *c) {
    (void)w, (void)c;
}
