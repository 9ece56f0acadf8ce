if(TARGET telemetry_sdl2)
    telemetry_unit_tests(telemetry_sdl2_internal)
endif()
