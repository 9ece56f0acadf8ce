if(TARGET sample_game)
    telemetry_unit_tests(sample_game)
endif()
