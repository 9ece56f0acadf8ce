/// Shows a canvas and gathers input. `window_poll` and `window_close` accept NULL.
#ifndef SAMPLE_VIEW_WINDOW_H
#define SAMPLE_VIEW_WINDOW_H

#include "view/canvas.h"

#include <telemetry/input.h>

typedef struct window window;

/// Says what is wrong and returns NULL on failure.
window *window_open(const char *title);
void window_close(window *w);

/// Positions are on the canvas, whatever the size of the window.
bool window_poll(window *w, telemetry_input *input);

void window_show(window *w, const canvas *c);

#endif
