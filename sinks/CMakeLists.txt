telemetry_sources(sources *.c launch/*.c)
target_sources(telemetry PRIVATE ${sources})
target_include_directories(telemetry PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
