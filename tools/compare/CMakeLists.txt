telemetry_tool_library(tools_input $<$<NOT:$<BOOL:${WIN32}>>:m>)
