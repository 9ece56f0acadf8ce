telemetry_tool_library($<$<NOT:$<BOOL:${WIN32}>>:m>)
telemetry_embed(tools_page page_files head.html page.css)
