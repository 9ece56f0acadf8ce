enable_language(CXX)

telemetry_unit_tests()
telemetry_add_catalogue(test_catalogue_volume ../../fixtures/catalogue/events.json)

telemetry_test_program(test_cpp SOURCES test_cpp.cpp LINK telemetry::telemetry PkgConfig::CMOCKA)
add_dependencies(unit_tests test_cpp)
add_test(NAME test_cpp COMMAND test_cpp)
set_tests_properties(test_cpp PROPERTIES LABELS unit)
