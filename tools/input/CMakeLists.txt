find_package(ZLIB REQUIRED)
telemetry_tool_library(ZLIB::ZLIB PkgConfig::JANSSON)
