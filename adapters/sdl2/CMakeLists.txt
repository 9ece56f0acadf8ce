telemetry_library(sdl2 SOURCES events.c keys.c poll.c PUBLIC SDL2::SDL2 PACKAGES SDL2 PKG_CONFIG sdl2)
