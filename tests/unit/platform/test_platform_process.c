// What the library relies on in every back end's clocks, threads and surroundings.
#include "support/test.h"

#include "platform/clock.h"
#include "platform/cpu.h"
#include "platform/process.h"
#include "platform/thread.h"

#include <errno.h>
#include <string.h>
#include <time.h>

static void the_wall_clock_counts_from_1970(void **state) {
    (void)state;
    int64_t before_s = time(NULL), now_s = tlm_wall_ns() / TLM_NS_PER_S;
    assert_in_range(now_s, before_s - 1, time(NULL) + 1);
}

static void a_sleep_is_never_short_and_outlasts_its_ticks(void **state) {
    (void)state;
    uint64_t start_ns = tlm_steady_ns(), start_ticks = tlm_ticks();
    tlm_sleep_ms(20);
    assert_true(tlm_steady_ns() - start_ns >= UINT64_C(20) * TLM_NS_PER_MS);
    assert_true(tlm_ticks() - start_ticks >= 20 * tlm_ticks_within_a_ms());
}

static void a_bell_keeps_its_rings_as_one(void **state) {
    (void)state;
    tlm_bell bell;
    assert_int_equal(tlm_bell_open(&bell), 0);
    assert_false(tlm_bell_wait(&bell, 1));
    tlm_bell_ring(&bell);
    tlm_bell_ring(&bell);
    assert_true(tlm_bell_wait(&bell, 0));
    assert_false(tlm_bell_wait(&bell, 0));
    tlm_bell_close(&bell);
}

enum { THREADS = 4, TURNS = 20000 };

typedef struct tally {
    tlm_mutex mutex;
    tlm_bell done;
    int count;
} tally;

static void take_turns(void *argument) {
    tally *shared = argument;
    for (int turn = 0; turn < TURNS; turn++) {
        tlm_mutex_lock(&shared->mutex);
        if (++shared->count == THREADS * TURNS) tlm_bell_ring(&shared->done);
        tlm_mutex_unlock(&shared->mutex);
    }
}

static void threads_take_turns_at_a_mutex_and_wake_a_waiter(void **state) {
    (void)state;
    tally shared = {0};
    tlm_thread threads[THREADS];
    tlm_mutex_init(&shared.mutex);
    assert_int_equal(tlm_bell_open(&shared.done), 0);
    assert_true(tlm_mutex_try_lock(&shared.mutex));
    assert_false(tlm_mutex_try_lock(&shared.mutex));
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(tlm_thread_start(&threads[i], "turns", take_turns, &shared), 0);
    tlm_mutex_unlock(&shared.mutex);
    assert_true(tlm_bell_wait(&shared.done, 100000));
    for (int i = 0; i < THREADS; i++) tlm_thread_join(&threads[i]);
    assert_int_equal(shared.count, THREADS * TURNS);
    tlm_bell_close(&shared.done);
    tlm_mutex_destroy(&shared.mutex);
}

static void a_variable_is_read_whole_or_not_at_all_and_can_be_unset(void **state) {
    (void)state;
    static char setting[] = "TELEMETRY_TEST_VARIABLE=four";
    const char *name = "TELEMETRY_TEST_VARIABLE";
    assert_int_equal(putenv(setting), 0);
    char value[5] = "old";
    assert_false(tlm_variable_get(name, value, 4));
    assert_string_equal(value, "old");
    assert_true(tlm_variable_get(name, value, 5));
    assert_string_equal(value, "four");
    tlm_variable_unset(name);
    assert_false(tlm_variable_get(name, value, 5));
    assert_null(getenv(name));
}

static void random_bytes_fill_any_size(void **state) {
    (void)state;
    unsigned char first[1000] = {0}, second[1000] = {0};
    tlm_random_bytes(first, sizeof first);
    tlm_random_bytes(second, sizeof second);
    assert_memory_not_equal(first + 984, second + 984, 16);
    assert_true(tlm_system_random_bytes(first, 256));
}

static void errors_are_put_in_words(void **state) {
    (void)state;
    assert_string_equal(tlm_describe_error(ENOSPC).text, "No space left on device");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_wall_clock_counts_from_1970),
        cmocka_unit_test(a_sleep_is_never_short_and_outlasts_its_ticks),
        cmocka_unit_test(a_bell_keeps_its_rings_as_one),
        cmocka_unit_test(threads_take_turns_at_a_mutex_and_wake_a_waiter),
        cmocka_unit_test(a_variable_is_read_whole_or_not_at_all_and_can_be_unset),
        cmocka_unit_test(random_bytes_fill_any_size),
        cmocka_unit_test(errors_are_put_in_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
