# Tests that run this build's programs in an emulator, beside the native ones in build/.
# scripts/cross sets the emulator up.
telemetry_test_program(busy_game SOURCES busy_game.c LINK telemetry_internal)
add_custom_target(cross_programs DEPENDS busy_game)
set(scripts test_kills test_replays test_tools)

if(WIN32)
    telemetry_test_program(terminate SOURCES terminate_win32.c)
    # On the DLL, as a Unity game would be. The other programs link the static library.
    telemetry_test_program(faulty_game SOURCES faulty_game_win32.c LINK telemetry_shared)
    target_compile_options(faulty_game PRIVATE -g)
    add_dependencies(cross_programs terminate faulty_game telemetry_upload_shared)
    list(APPEND scripts test_windows)
endif()

set(variables PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/e2e TELEMETRY_CROSS_DIR=${PROJECT_BINARY_DIR}
    TELEMETRY_EMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR})
foreach(script IN LISTS scripts)
    # By its path: CMake would run a target in the emulator.
    add_test(NAME cross_${script} COMMAND ${Python3_EXECUTABLE} -B -m unittest -v ${script}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(cross_${script} PROPERTIES TIMEOUT 600 ENVIRONMENT "${variables}")
endforeach()
