if(NOT WIN32 AND TARGET telemetry_upload)
    telemetry_unit_tests(telemetry_upload_internal test_server)
endif()
