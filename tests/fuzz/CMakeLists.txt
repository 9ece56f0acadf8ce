# A libFuzzer program for each fuzz_NAME.c, whose seeds are in seeds/NAME. scripts/fuzz runs them.
# Other builds compile the same files against a main that runs the seeds once, as a test.
file(GLOB sources CONFIGURE_DEPENDS fuzz_*.c)
add_custom_target(fuzzers)
foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    telemetry_test_program(${name} SOURCES ${source} input_file.c
                           LINK tools_input telemetry_catalogue tools_check)
    add_dependencies(fuzzers ${name})
    if(TELEMETRY_FUZZ)
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    else()
        target_sources(${name} PRIVATE run_seeds.c)
    endif()
    string(REPLACE fuzz_ "" subject ${name})
    file(GLOB seeds CONFIGURE_DEPENDS seeds/${subject}/*)
    add_test(NAME ${name} COMMAND ${name} ${seeds})
    set_tests_properties(${name} PROPERTIES LABELS unit TIMEOUT 300)
endforeach()
