#include "launch.h"

#include "format/memory.h"
#include "launch_journal.h"
#include "platform/file.h"
#include "subsystem/config.h"
#include "switches.h"

static void destroy_launch(void *self, uint32_t timeout_ms) {
    (void)timeout_ms;
    tlm_launch *launch = self;
    tlm_release(&telemetry_get_config(launch->t)->allocator, launch);
}

tlm_launch *tlm_get_launch(telemetry *t) {
    tlm_launch *launch = tlm_get_part(t, TLM_PART_LAUNCH);
    if (launch) return launch;
    launch = tlm_allocate_zeroed(&telemetry_get_config(t)->allocator, sizeof *launch);
    if (!launch) {
        TLM_WARN(t, TELEMETRY_NO_MEMORY, "out of memory; no sink is chosen");
        return NULL;
    }
    launch->t = t;
    tlm_set_part(t, TLM_PART_LAUNCH, (tlm_part){.self = launch, .destroy = destroy_launch});
    return launch;
}

static telemetry_sink make_sink(const tlm_launch *launch) {
    if (launch->wants_file) return telemetry_jsonl_sink(launch->t, NULL);
    if (telemetry_get_config(launch->t)->editor) return telemetry_log_sink(launch->t, NULL, NULL);
    return telemetry_null_sink();
}

void tlm_install_sink(tlm_launch *launch) {
    telemetry_set_sink(launch->t, make_sink(launch));
}

static bool wants_file(telemetry *t, const char *value) {
    bool is_on = value != NULL;
    if (value && *value && !tlm_parse_on_off(value, strlen(value), &is_on)) {
        TLM_WARN(t, TELEMETRY_INVALID,
                 "-telemetry=%s: it takes no value; for a folder, use -telemetry-dir=DIR", value);
    }
    return is_on;
}

static void warn_of_mistakes(telemetry *t, const tlm_switches *switches) {
    if (switches->unknown) {
        // Not its value, which may be a secret.
        TLM_WARN(t, TELEMETRY_INVALID, "%.*s: no such switch; it is ignored",
                 (int)strcspn(switches->unknown, "="), switches->unknown);
    }
    if (switches->dir && !*switches->dir) {
        TLM_WARN(t, TELEMETRY_INVALID, "-telemetry-dir has no folder; write -telemetry-dir=DIR");
    }
}

static void emit_app_started(telemetry *t) {
    telemetry_field fields[] = {telemetry_string("platform", tlm_platform_name()),
                                telemetry_string("library", TELEMETRY_VERSION)};
    tlm_emit_own(t, "app_started", fields, 2);
}

telemetry *telemetry_launch(const telemetry_config *given, int argc, char *const *argv) {
    tlm_switches switches = tlm_parse_switches(argc, argv);
    telemetry_config config = tlm_complete_config(given);
    if (switches.dir && *switches.dir) config.directory = switches.dir;
    char directory[TLM_PATH_SIZE];
    if (tlm_path_absolute(config.directory, directory) == 0) config.directory = directory;

    telemetry *t = telemetry_create(&config);
    tlm_launch *launch = t ? tlm_get_launch(t) : NULL;
    if (!launch) return t;
    warn_of_mistakes(t, &switches);
    tlm_launch_journal(t, &switches, argc, argv);
    launch->wants_file = wants_file(t, switches.file);
    tlm_install_sink(launch);
    emit_app_started(t);
    return t;
}
