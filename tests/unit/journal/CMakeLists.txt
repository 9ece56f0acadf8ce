add_library(journal_rig STATIC rig.c)
telemetry_warnings(journal_rig)
target_link_libraries(journal_rig PUBLIC test_support)

telemetry_unit_tests(journal_rig)
