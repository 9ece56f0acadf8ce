#include "library_events.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static const catalogue_field app_started[] = {
    {.name = "platform",
     .type = TELEMETRY_TYPE_STRING,
     .unit = "",
     .description = "The operating system"},
    {.name = "library",
     .type = TELEMETRY_TYPE_STRING,
     .unit = "",
     .description = "The version of the telemetry library"},
};

static const catalogue_field session_ended[] = {
    {.name = "duration_s",
     .type = TELEMETRY_TYPE_DOUBLE,
     .unit = "s",
     .description = "Since session_started"},
};

static const catalogue_field cheat_used[] = {
    {.name = "command",
     .type = TELEMETRY_TYPE_STRING,
     .unit = "",
     .description = "The first word of the command"},
};

// In the order of telemetry_status, so that the generated enum has the same numbers.
static const char *const drop_reasons[] = {
    "invalid",     "no_memory", "io_error",  "timed_out",    "ring_full",
    "folder_full", "disk_full", "too_large", "rate_limited", "rejected",
};

static const catalogue_field events_dropped[] = {
    {.name = "count", .type = TELEMETRY_TYPE_UINT, .unit = "", .description = "Events lost"},
    {.name = "reason",
     .type = TELEMETRY_TYPE_ENUM,
     .labels = drop_reasons,
     .label_count = COUNT_OF(drop_reasons),
     .unit = "",
     .description = "Why they were lost"},
};

#define NAMED(text, group_name)                                                                    \
    .name = (text), .group = (group_name), .emitted_by = CATALOGUE_BOTH, .sample_rate = 1,         \
    .from_library = true
#define FIELDS(array) .fields = (array), .field_count = COUNT_OF(array)

const catalogue_event library_events[LIBRARY_EVENT_COUNT] = {
    {NAMED("app_started", "session"), FIELDS(app_started),
     .question = "How often is the game launched, and on what?"},
    {NAMED("session_started", "session"), .question = "How many launches become a session?"},
    {NAMED("session_ended", "session"), FIELDS(session_ended),
     .question = "How long do sessions last, and how many end cleanly?"},
    {NAMED("cheat_used", "session"), FIELDS(cheat_used),
     .question = "Which sessions should analysis leave out?"},
    {NAMED("events_dropped", "technical"), FIELDS(events_dropped),
     .question = "Is anything missing from the data, and why?"},
};
