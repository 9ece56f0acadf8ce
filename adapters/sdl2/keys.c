#include "keys.h"

static const struct {
    uint32_t ours, either, left;
} modifier_keys[] = {
    {TELEMETRY_MODIFIER_SHIFT, KMOD_SHIFT, KMOD_LSHIFT},
    {TELEMETRY_MODIFIER_CONTROL, KMOD_CTRL, KMOD_LCTRL},
    {TELEMETRY_MODIFIER_ALT, KMOD_ALT, KMOD_LALT},
    {TELEMETRY_MODIFIER_SUPER, KMOD_GUI, KMOD_LGUI},
};

static bool types_a_character(SDL_Keycode code) {
    return code > SDLK_SPACE && code != SDLK_DELETE && !(code & SDLK_SCANCODE_MASK);
}

bool tlm_sdl2_name_key(SDL_Keycode code, char name[TELEMETRY_KEY_SIZE]) {
    const char *sdl_name = SDL_GetKeyName(code);
    SDL_snprintf(name, TELEMETRY_KEY_SIZE, types_a_character(code) ? "%s" : "<%s>", sdl_name);
    // Not tolower, which follows the locale and would damage UTF-8.
    for (char *c = name; *c; c++)
        if (*c >= 'A' && *c <= 'Z') *c = (char)(*c - 'A' + 'a');
    return *sdl_name != '\0';
}

SDL_Keycode tlm_sdl2_find_key(const char *name) {
    size_t size = SDL_strlen(name);
    if (size < 3 || name[0] != '<' || name[size - 1] != '>') return SDL_GetKeyFromName(name);
    char bare[TELEMETRY_KEY_SIZE];
    SDL_strlcpy(bare, name + 1, SDL_min(size - 1, sizeof bare));
    return SDL_GetKeyFromName(bare);
}

uint32_t tlm_sdl2_read_modifiers(uint32_t sdl_modifiers) {
    uint32_t modifiers = 0;
    for (size_t i = 0; i < SDL_arraysize(modifier_keys); i++)
        if (sdl_modifiers & modifier_keys[i].either) modifiers |= modifier_keys[i].ours;
    return modifiers;
}

Uint16 tlm_sdl2_write_modifiers(uint32_t modifiers) {
    uint32_t sdl_modifiers = 0;
    for (size_t i = 0; i < SDL_arraysize(modifier_keys); i++)
        if (modifiers & modifier_keys[i].ours) sdl_modifiers |= modifier_keys[i].left;
    return (Uint16)sdl_modifiers;
}
