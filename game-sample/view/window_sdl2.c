#include "view/window.h"

#define SDL_MAIN_HANDLED
#include <telemetry/sdl2.h>

#include <stdio.h>
#include <stdlib.h>

struct window {
    SDL_Window *frame;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
};

static bool create(window *w, const char *title) {
    SDL_SetMainReady();
    // One copy of a finished picture a frame is not worth a GPU driver. Variables override these.
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return false;
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0)
        fprintf(stderr, "%s: there is no display, so the game runs unseen; try -headless\n", title);
    w->frame = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, CANVAS_WIDTH,
                                CANVAS_HEIGHT, SDL_WINDOW_RESIZABLE);
    if (w->frame) w->renderer = SDL_CreateRenderer(w->frame, -1, 0);
    if (!w->renderer) return false;
    SDL_RenderSetLogicalSize(w->renderer, CANVAS_WIDTH, CANVAS_HEIGHT);
    w->texture = SDL_CreateTexture(w->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                   CANVAS_WIDTH, CANVAS_HEIGHT);
    return w->texture != NULL;
}

window *window_open(const char *title) {
    window *w = calloc(1, sizeof *w);
    if (w && create(w, title)) return w;
    fprintf(stderr, "%s: cannot open a window (%s); try -headless\n", title, SDL_GetError());
    window_close(w);
    return NULL;
}

void window_close(window *w) {
    if (!w) return;
    if (w->renderer) SDL_DestroyRenderer(w->renderer);
    if (w->frame) SDL_DestroyWindow(w->frame);
    SDL_Quit();
    free(w);
}

bool window_poll(window *w, telemetry_input *input) {
    return w && telemetry_sdl2_poll(NULL, input);
}

void window_show(window *w, const canvas *c) {
    SDL_UpdateTexture(w->texture, NULL, c->pixels, sizeof c->pixels[0]);
    SDL_RenderClear(w->renderer);
    SDL_RenderCopy(w->renderer, w->texture, NULL, NULL);
    SDL_RenderPresent(w->renderer);
}
