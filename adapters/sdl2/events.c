#include "keys.h"

// A power of two, so that every position of a stick comes back exactly.
#define AXIS_RANGE 32768.0f

static bool read_key(const SDL_KeyboardEvent *key, telemetry_input *input) {
    input->type = TELEMETRY_INPUT_KEYBOARD;
    input->down = key->type == SDL_KEYDOWN;
    input->modifiers = tlm_sdl2_read_modifiers(key->keysym.mod);
    return !key->repeat && tlm_sdl2_name_key(key->keysym.sym, input->key);
}

static void read_wheel(const SDL_MouseWheelEvent *wheel, telemetry_input *input) {
    input->type = TELEMETRY_INPUT_WHEEL;
    input->dx = (float)wheel->x;
    input->dy = (float)wheel->y;
#if SDL_VERSION_ATLEAST(2, 26, 0)
    input->x = (float)wheel->mouseX;
    input->y = (float)wheel->mouseY;
#endif
}

bool telemetry_sdl2_to_input(const SDL_Event *event, telemetry_input *input) {
    *input = (telemetry_input){0};
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return read_key(&event->key, input);
    case SDL_TEXTINPUT:
        input->type = TELEMETRY_INPUT_KEYPRESS;
        SDL_utf8strlcpy(input->key, event->text.text, sizeof input->key);
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        *input = (telemetry_input){.type = TELEMETRY_INPUT_MOUSE_BUTTON,
                                   .button = event->button.button - SDL_BUTTON_LEFT,
                                   .down = event->type == SDL_MOUSEBUTTONDOWN,
                                   .x = (float)event->button.x,
                                   .y = (float)event->button.y,
                                   .modifiers = tlm_sdl2_read_modifiers(SDL_GetModState())};
        return true;
    case SDL_MOUSEMOTION:
        *input = (telemetry_input){.type = TELEMETRY_INPUT_MOUSE_MOVE,
                                   .x = (float)event->motion.x,
                                   .y = (float)event->motion.y,
                                   .dx = (float)event->motion.xrel,
                                   .dy = (float)event->motion.yrel};
        return true;
    case SDL_MOUSEWHEEL: read_wheel(&event->wheel, input); return true;
    case SDL_WINDOWEVENT:
        *input = (telemetry_input){.type = TELEMETRY_INPUT_RESIZE,
                                   .width = event->window.data1,
                                   .height = event->window.data2};
        return event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        *input = (telemetry_input){.type = TELEMETRY_INPUT_GAMEPAD_BUTTON,
                                   .device = event->cbutton.which,
                                   .button = event->cbutton.button,
                                   .down = event->type == SDL_CONTROLLERBUTTONDOWN};
        return true;
    case SDL_CONTROLLERAXISMOTION:
        *input = (telemetry_input){.type = TELEMETRY_INPUT_GAMEPAD_AXIS,
                                   .device = event->caxis.which,
                                   .axis = event->caxis.axis,
                                   .value = (float)event->caxis.value / AXIS_RANGE};
        return true;
    case SDL_QUIT: input->type = TELEMETRY_INPUT_QUIT; return true;
    default: return false;
    }
}

/// A journal can hold any number, and C leaves the conversion of one that does not fit undefined.
static Sint32 whole(float value, Sint32 low, Sint32 high) {
    if (value >= (float)high) return high;
    return value > (float)low ? (Sint32)value : low;
}

static Sint32 pixels(float value) {
    return whole(value, SDL_MIN_SINT32, SDL_MAX_SINT32);
}

static Uint8 state_of(const telemetry_input *input) {
    return input->down ? SDL_PRESSED : SDL_RELEASED;
}

static bool write_key(const telemetry_input *input, Uint32 window, SDL_KeyboardEvent *key) {
    SDL_Keycode code = tlm_sdl2_find_key(input->key);
    *key = (SDL_KeyboardEvent){.type = input->down ? SDL_KEYDOWN : SDL_KEYUP,
                               .windowID = window,
                               .state = state_of(input),
                               .keysym = {.scancode = SDL_GetScancodeFromKey(code),
                                          .sym = code,
                                          .mod = tlm_sdl2_write_modifiers(input->modifiers)}};
    return code != SDLK_UNKNOWN;
}

static void write_wheel(const telemetry_input *input, Uint32 window, SDL_MouseWheelEvent *wheel) {
    *wheel = (SDL_MouseWheelEvent){
        .type = SDL_MOUSEWHEEL, .windowID = window, .x = pixels(input->dx), .y = pixels(input->dy)};
#if SDL_VERSION_ATLEAST(2, 0, 18)
    wheel->preciseX = input->dx;
    wheel->preciseY = input->dy;
#endif
#if SDL_VERSION_ATLEAST(2, 26, 0)
    wheel->mouseX = pixels(input->x);
    wheel->mouseY = pixels(input->y);
#endif
}

bool telemetry_sdl2_from_input(const telemetry_input *input, SDL_Window *window, SDL_Event *event) {
    Uint32 id = window ? SDL_GetWindowID(window) : 0;
    SDL_zerop(event);
    switch (input->type) {
    case TELEMETRY_INPUT_KEYBOARD: return write_key(input, id, &event->key);
    case TELEMETRY_INPUT_KEYPRESS:
        event->text = (SDL_TextInputEvent){.type = SDL_TEXTINPUT, .windowID = id};
        SDL_utf8strlcpy(event->text.text, input->key, sizeof event->text.text);
        return true;
    case TELEMETRY_INPUT_MOUSE_BUTTON:
        event->button =
            (SDL_MouseButtonEvent){.type = input->down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                   .windowID = id,
                                   .button = (Uint8)((Uint8)input->button + SDL_BUTTON_LEFT),
                                   .state = state_of(input),
                                   .clicks = 1,
                                   .x = pixels(input->x),
                                   .y = pixels(input->y)};
        return true;
    case TELEMETRY_INPUT_MOUSE_MOVE:
        event->motion = (SDL_MouseMotionEvent){.type = SDL_MOUSEMOTION,
                                               .windowID = id,
                                               .x = pixels(input->x),
                                               .y = pixels(input->y),
                                               .xrel = pixels(input->dx),
                                               .yrel = pixels(input->dy)};
        return true;
    case TELEMETRY_INPUT_WHEEL: write_wheel(input, id, &event->wheel); return true;
    case TELEMETRY_INPUT_RESIZE:
        event->window = (SDL_WindowEvent){.type = SDL_WINDOWEVENT,
                                          .windowID = id,
                                          .event = SDL_WINDOWEVENT_SIZE_CHANGED,
                                          .data1 = input->width,
                                          .data2 = input->height};
        return true;
    case TELEMETRY_INPUT_GAMEPAD_BUTTON:
        event->cbutton = (SDL_ControllerButtonEvent){.type = input->down ? SDL_CONTROLLERBUTTONDOWN
                                                                         : SDL_CONTROLLERBUTTONUP,
                                                     .which = input->device,
                                                     .button = (Uint8)input->button,
                                                     .state = state_of(input)};
        return true;
    case TELEMETRY_INPUT_GAMEPAD_AXIS:
        event->caxis = (SDL_ControllerAxisEvent){
            .type = SDL_CONTROLLERAXISMOTION,
            .which = input->device,
            .axis = (Uint8)input->axis,
            .value = (Sint16)whole(input->value * AXIS_RANGE, SDL_MIN_SINT16, SDL_MAX_SINT16)};
        return true;
    case TELEMETRY_INPUT_QUIT: event->type = SDL_QUIT; return true;
    default: return false;
    }
}
