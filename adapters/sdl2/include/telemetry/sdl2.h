/// SDL2's events as journal input, and back. Link `telemetry::sdl2`. For the thread that polls SDL.
///
/// Input is keys, text, the mouse, game controllers, SDL_WINDOWEVENT_SIZE_CHANGED and SDL_QUIT.
/// A key's repeats are left out; the text that they type is not.
#ifndef TELEMETRY_SDL2_H
#define TELEMETRY_SDL2_H

#include <telemetry/input.h>

#include <SDL.h>

/// Stands in for SDL_PollEvent. Input passes the journal's gate, and holds only what a journal
/// keeps, so that it looks the same live and in a replay. Its window id is `window`'s, or 0 for
/// NULL. Other events come as SDL gave them, and are not recorded.
TELEMETRY_API int telemetry_sdl2_poll_event(telemetry *t, SDL_Window *window, SDL_Event *event);

/// A `telemetry_poll_input_fn`, for a game that handles `telemetry_input` itself. It discards the
/// events that are not input, and does not use `user`.
TELEMETRY_API bool telemetry_sdl2_poll(void *user, telemetry_input *input);

/// Returns false for an event that is not input. A key that types a character is named by it, as
/// "w". Others have SDL's name in lower case, as "<escape>", "<space>" or "<left shift>".
TELEMETRY_API bool telemetry_sdl2_to_input(const SDL_Event *event, telemetry_input *input);

/// Returns false for input that SDL has no event for. A key's scancode follows from this machine's
/// keyboard layout, and a modifier is the left one of its pair.
TELEMETRY_API bool telemetry_sdl2_from_input(const telemetry_input *input, SDL_Window *window,
                                             SDL_Event *event);

#endif
