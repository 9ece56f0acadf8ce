target_link_libraries(telemetry-bench PRIVATE test_server)

add_contestant(upload ../emit/telemetry.c telemetry::upload)
target_compile_definitions(bench_emit_upload PRIVATE CONTESTANT_UPLOADS)
telemetry_add_catalogue(bench_emit_upload ../emit/events.json)
