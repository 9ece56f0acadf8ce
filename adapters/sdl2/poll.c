#include <telemetry/sdl2.h>

bool telemetry_sdl2_poll(void *user, telemetry_input *input) {
    (void)user;
    SDL_Event event;
    while (SDL_PollEvent(&event))
        if (telemetry_sdl2_to_input(&event, input)) return true;
    return false;
}

static bool first_event(SDL_Event *event, SDL_eventaction action) {
    return SDL_PeepEvents(event, 1, action, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1;
}

/// Keys that a journal cannot hold must not reach the game, or a replay would lack them.
static bool is_key(const SDL_Event *event) {
    return event->type == SDL_KEYDOWN || event->type == SDL_KEYUP;
}

static bool take_if_input(void *user, telemetry_input *input) {
    (void)user;
    SDL_Event event;
    return first_event(&event, SDL_PEEKEVENT) && telemetry_sdl2_to_input(&event, input) &&
           first_event(&event, SDL_GETEVENT);
}

int telemetry_sdl2_poll_event(telemetry *t, SDL_Window *window, SDL_Event *event) {
    if (!first_event(event, SDL_PEEKEVENT)) SDL_PumpEvents();
    for (;;) {
        // Other events go around the gate, so that it is asked as often in a replay as it was live.
        telemetry_input input;
        if (first_event(event, SDL_PEEKEVENT) && !telemetry_sdl2_to_input(event, &input)) {
            if (first_event(event, SDL_GETEVENT) && !is_key(event)) return 1;
        } else if (!telemetry_next_input(t, take_if_input, NULL, &input)) {
            return 0;
        } else if (telemetry_sdl2_from_input(&input, window, event)) {
            return 1;
        }
    }
}
