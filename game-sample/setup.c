#include "setup.h"

#include "rules/rules.h"
#include "words.h"

#include <telemetry/journal.h>

static const char *const role_names[ROLE_COUNT] = {"alone", "server", "client"};

setup setup_of(const options *o) {
    return (setup){
        .role = o->server    ? ROLE_SERVER
                : o->connect ? ROLE_CLIENT
                             : ROLE_ALONE,
        .bots = (int32_t)o->bots,
        .map = (int32_t)o->map,
        .variant = (int32_t)o->variant,
        .autopilot = o->headless,
    };
}

void setup_describe(setup s, telemetry_field fields[SETUP_FIELD_COUNT]) {
    fields[0] = telemetry_string("role", role_names[s.role]);
    fields[1] = telemetry_int("bots", s.bots);
    fields[2] = telemetry_string("map", map_names[s.map]);
    fields[3] = telemetry_string("variant", s.variant < 0 ? "none" : variant_names[s.variant]);
    fields[4] = telemetry_bool("autopilot", s.autopilot);
}

static int32_t recall_choice(telemetry *t, const char *key, const char *const *names, int32_t count,
                             int32_t live) {
    const char *name = telemetry_setting(t, telemetry_string(key, "")).as.string;
    int32_t recorded = name ? find_word(name, names, count) : NONE;
    return recorded == NONE ? live : recorded;
}

setup setup_recall(telemetry *t, const options *o) {
    setup s = setup_of(o);
    if (telemetry_get_mode(t) != TELEMETRY_MODE_REPLAYING) return s;

    int64_t bots = telemetry_setting(t, telemetry_int("bots", s.bots)).as.int64;
    if (bots >= 0 && bots < MAX_PLAYERS) s.bots = (int32_t)bots;
    s.role = recall_choice(t, "role", role_names, ROLE_COUNT, s.role);
    s.map = recall_choice(t, "map", map_names, MAP_COUNT, s.map);
    // The flag wins here, to show what a changed rule makes of the same play.
    if (s.variant < 0) s.variant = recall_choice(t, "variant", variant_names, VARIANT_COUNT, NONE);
    // A script of inputs that was written by hand has no settings, and means to steer.
    s.autopilot = telemetry_setting(t, telemetry_bool("autopilot", false)).as.boolean;
    return s;
}
