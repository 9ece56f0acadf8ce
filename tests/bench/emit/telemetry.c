#include "contestant.h"
#include "telemetry_events.h"

#include <telemetry/sinks.h>

static telemetry *t;
static bool is_typed;

#ifdef CONTESTANT_UPLOADS
#include <telemetry/consent.h>
#include <telemetry/upload.h>

static void expect_trouble(void *user, telemetry_status code, const char *message) {
    (void)user, (void)code, (void)message;
}

/// The variant is the server's address.
static telemetry *launch(telemetry_config *config, const char *variant) {
    static telemetry_uploader uploader;
    uploader = telemetry_uploader_default();
    uploader.url = variant;
    uploader.proxy = "";
    uploader.interval_ms = 10; // So that it is at work for the whole trial
    config->upload = &uploader;
    config->warning.warn = expect_trouble;
    telemetry *launched = telemetry_launch(config, 2, (char *[]){"game", "-telemetry"});
    telemetry_set_consent(launched, TELEMETRY_CONSENT_GRANTED);
    return launched;
}
#else
static telemetry *launch(const telemetry_config *config, const char *variant) {
    int argc = strcmp(variant, "off") == 0 ? 1 : 2;
    return telemetry_launch(config, argc, (char *[]){"game", "-telemetry"});
}
#endif

void contestant_start(const char *folder, const char *variant, bool may_wait) {
    telemetry_config config = telemetry_config_default();
    config.build = BUILD;
    config.directory = folder;
    config.wait_when_full = may_wait;
    is_typed = strcmp(variant, "untyped") != 0;
    t = launch(&config, variant);
    telemetry_begin_session(t, SESSION);
    telemetry_set_player_id(t, "test");
    telemetry_set_party_size(t, 3);
    telemetry_set_map(t, MAP);
    telemetry_set_game_time(t, GAME_TIME);
}

void contestant_prepare_thread(void) {}

void contestant_settle(void) {
    telemetry_flush(t, 10000);
}

static void emit_typed(const craft *event) {
    telemetry_emit_item_crafted(t, &(telemetry_item_crafted){.item = event->item,
                                                             .material = event->material,
                                                             .station = event->station,
                                                             .grade = event->grade,
                                                             .quality = event->quality});
}

static void emit_untyped(const craft *event) {
    telemetry_field fields[] = {
        telemetry_string("item", event->item), telemetry_string("material", event->material),
        telemetry_string("station", event->station), telemetry_string("grade", event->grade),
        telemetry_double("quality", event->quality)};
    telemetry_emit(t, TELEMETRY_EVENT_ITEM_CRAFTED, fields, 5);
}

void contestant_emit(const craft *events, size_t count) {
    if (is_typed) {
        for (size_t i = 0; i < count; i++) emit_typed(&events[i]);
    } else {
        for (size_t i = 0; i < count; i++) emit_untyped(&events[i]);
    }
}

void contestant_stop(void) {
#ifdef CONTESTANT_UPLOADS
    telemetry_set_sink(t, telemetry_null_sink()); // Quitting would give a slow server its 2 s
#endif
    telemetry_destroy(t);
}
