target_include_directories(telemetry INTERFACE
                           $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/cpp/include>)

if(TELEMETRY_INSTALL)
    install(DIRECTORY cpp/include/ TYPE INCLUDE)
    install(DIRECTORY csharp DESTINATION ${TELEMETRY_DATA_DIR})
endif()
