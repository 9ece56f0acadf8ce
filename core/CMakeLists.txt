find_package(Threads REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

telemetry_sources(sources src/*/*.c)
add_library(telemetry ${sources})
add_library(telemetry::telemetry ALIAS telemetry)
telemetry_strict(telemetry)
set_target_properties(telemetry PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(telemetry PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                           PRIVATE src)
target_link_libraries(telemetry PRIVATE Threads::Threads OpenSSL::Crypto $<$<NOT:$<BOOL:${WIN32}>>:m>)

# The library with its private headers, for the tools and the tests.
add_library(telemetry_internal INTERFACE)
target_include_directories(telemetry_internal INTERFACE src)
target_link_libraries(telemetry_internal INTERFACE telemetry Threads::Threads)
