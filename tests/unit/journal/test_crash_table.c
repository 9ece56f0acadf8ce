/// How many subsystems the crash handler serves. The faults themselves are in e2e/test_crash.py.
#include "rig.h"

#include <telemetry/crash.h>

static void a_seventeenth_subsystem_is_refused_until_another_is_destroyed(void **state) {
    rig *r = *state;
    telemetry *others[16];
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        others[i] = telemetry_create(NULL);
        assert_int_equal(telemetry_install_crash_handler(others[i]), TELEMETRY_OK);
        assert_int_equal(telemetry_install_crash_handler(others[i]), TELEMETRY_OK);
    }
    launch(r, NULL);
    assert_int_equal(telemetry_install_crash_handler(r->t), TELEMETRY_TOO_LARGE);
    assert_one_warning(r, "16 subsystems have it already");
    telemetry_destroy(others[0]);
    assert_int_equal(telemetry_install_crash_handler(r->t), TELEMETRY_OK);
    for (size_t i = 1; i < COUNT_OF(others); i++) telemetry_destroy(others[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(a_seventeenth_subsystem_is_refused_until_another_is_destroyed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
