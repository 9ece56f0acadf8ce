telemetry_unit_tests()
