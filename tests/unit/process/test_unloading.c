#include "platform/clock.h"
#include "support/rig.h"

#include <telemetry/crash.h>

#include <dlfcn.h>
#include <signal.h>

#define FIND(library, function) ((__typeof__(&(function)))dlsym(library, #function))

void play(telemetry *t, __typeof__(&telemetry_emit_typed) emit);

static void unload(void *library, const char *path) {
    assert_int_equal(dlclose(library), 0);
    assert_null(dlopen(path, RTLD_NOW | RTLD_NOLOAD));
}

static void a_module_can_be_unloaded_with_its_events_still_queued(void **state) {
    test_rig *rig = *state;
    rig->config.drain_ms = 3600000;
    void *module = dlopen(GAME_MODULE, RTLD_NOW);
    assert_non_null(module);
    FIND(module, play)(rig_start_with_file(rig), telemetry_emit_typed);
    unload(module, GAME_MODULE);
    rig_stop(rig);

    assert_event_names(rig, "spell_cast");
    char *payload = json_dumps(json_object_get(json_array_get(rig->events, 0), "payload"), 0);
    assert_string_equal(payload, "{\"spell\": \"blizzard\", \"school\": \"frost\"}");
    free(payload);
}

static bool count_entry(void *count, const char *name) {
    (void)name;
    return ++*(size_t *)count;
}

static size_t count_entries(const char *folder) {
    size_t count = 0;
    assert_int_equal(tlm_folder_list(folder, count_entry, &count), 0);
    return count;
}

static void load_use_and_unload(test_rig *rig) {
    void *library = dlopen(SHARED_LIBRARY, RTLD_NOW);
    assert_non_null(library);
    telemetry *t = FIND(library, telemetry_launch)(&rig->config, 2, (char *[]){"", "-telemetry"});
    FIND(library, telemetry_install_crash_handler)(t);
    FIND(library, telemetry_emit)(t, "step", NULL, 0);
    FIND(library, telemetry_destroy)(t);
    unload(library, SHARED_LIBRARY);
}

static void the_library_leaves_no_thread_handler_or_descriptor_behind(void **state) {
    test_rig *rig = *state;
    rig->config.ring_bytes = 128 << 10;
    struct sigaction before, after;
    sigaction(SIGSEGV, NULL, &before);
    size_t threads = count_entries("/proc/self/task"), files = count_entries("/proc/self/fd");
    for (int i = 0; i < 100; i++) load_use_and_unload(rig);

    sigaction(SIGSEGV, NULL, &after);
    assert_true(after.sa_handler == before.sa_handler);
    assert_int_equal(count_entries("/proc/self/fd"), files);
    // The kernel lists a thread for a moment after it has been joined.
    for (int i = 0; i < 5000 && count_entries("/proc/self/task") > threads; i++) tlm_sleep_ms(1);
    assert_true(count_entries("/proc/self/task") <= threads);
    rig_read(rig);
    assert_int_equal(rig_count(rig, "step"), 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(a_module_can_be_unloaded_with_its_events_still_queued),
        test_with_rig(the_library_leaves_no_thread_handler_or_descriptor_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
