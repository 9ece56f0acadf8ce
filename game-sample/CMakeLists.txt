option(SAMPLE_WINDOW "Give game-sample a window, if SDL2 is found" ON)
option(SAMPLE_NETWORK "Give game-sample a server and a client, if ENet is found" ON)

# All but main, so that tests and benchmarks can run the game too.
telemetry_sources(sources *.c rules/*.c input/*.c net/*.c view/*.c)
list(FILTER sources EXCLUDE REGEX "/(main|transport_[a-z]+|window_[a-z0-9]+)\\.c$")
add_library(sample_game STATIC ${sources})
telemetry_strict(sample_game)
telemetry_add_catalogue(sample_game ../catalogue/events.json)
telemetry_embed(sample_game map_files maps/gym.txt maps/mine.txt maps/marsh.txt)
telemetry_embed(sample_game art_files art/font.txt art/sprites.txt)
target_include_directories(sample_game PUBLIC .)
find_package(Threads REQUIRED)
target_link_libraries(sample_game PUBLIC telemetry::telemetry PRIVATE Threads::Threads)
if(NOT MSVC)
    target_compile_options(sample_game PUBLIC -g) # For the lines in a crash's report
endif()

if(SAMPLE_WINDOW AND TARGET telemetry_sdl2)
    target_sources(sample_game PRIVATE view/window_sdl2.c)
    target_link_libraries(sample_game PRIVATE telemetry::sdl2)
else()
    message(STATUS "game-sample is built without a window")
    target_sources(sample_game PRIVATE view/window_none.c)
endif()

find_path(ENET_INCLUDE_DIR enet/enet.h)
find_library(ENET_LIBRARY enet)
if(SAMPLE_NETWORK AND ENET_INCLUDE_DIR AND ENET_LIBRARY)
    target_sources(sample_game PRIVATE net/transport_enet.c)
    target_include_directories(sample_game SYSTEM PRIVATE ${ENET_INCLUDE_DIR})
    target_link_libraries(sample_game PRIVATE ${ENET_LIBRARY} "$<$<BOOL:${WIN32}>:ws2_32;winmm>")
else()
    message(STATUS "game-sample is built without a network")
    target_sources(sample_game PRIVATE net/transport_none.c)
endif()

set(build_string ${CMAKE_CURRENT_BINARY_DIR}/generated/build_string.h)
add_custom_target(sample_build_string BYPRODUCTS ${build_string}
    COMMAND ${CMAKE_COMMAND} -DVERSION=${PROJECT_VERSION} -DOUTPUT=${build_string}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/build_string.cmake VERBATIM)

add_executable(game-sample main.c ${build_string})
telemetry_strict(game-sample)
add_dependencies(game-sample sample_build_string)
target_include_directories(game-sample PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(game-sample PRIVATE sample_game)
