telemetry_tool_library()
telemetry_embed(tools_completion completion_scripts telemetry.bash telemetry.zsh telemetry.fish)
