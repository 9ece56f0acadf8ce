telemetry_tool_library(PkgConfig::JANSSON)
