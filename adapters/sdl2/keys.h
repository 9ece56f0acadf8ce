/// Keys and modifiers, between SDL's numbers and the journal's names.
#ifndef TLM_SDL2_KEYS_H
#define TLM_SDL2_KEYS_H

#include <telemetry/sdl2.h>

/// Returns false for a key that has no name.
bool tlm_sdl2_name_key(SDL_Keycode code, char name[TELEMETRY_KEY_SIZE]);

/// SDLK_UNKNOWN for a name that no key has.
SDL_Keycode tlm_sdl2_find_key(const char *name);

uint32_t tlm_sdl2_read_modifiers(uint32_t sdl_modifiers);
Uint16 tlm_sdl2_write_modifiers(uint32_t modifiers);

#endif
