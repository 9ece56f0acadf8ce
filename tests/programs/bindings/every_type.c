/// Emits what test_bindings.py expects of every language.
#include "telemetry_events.h"

#include <telemetry/sinks.h>

static void emit_typed(telemetry *t, telemetry_id player) {
    telemetry_emit_singles(t, &(telemetry_singles){true, INT64_MIN, UINT64_MAX, 0.1f, 0.1, "é€😀",
                                                   TELEMETRY_SINGLES_VIEW_2D, player});
    telemetry_emit_singles(t, &(telemetry_singles){0});
    telemetry_emit_collections(
        t, &(telemetry_collections){
               .flags = {(bool[]){true, false, true}, 3},
               .words = {(const char *[]){"a", NULL, ""}, 3},
               .views = {(telemetry_collections_views[]){TELEMETRY_COLLECTIONS_VIEWS_FAR,
                                                         TELEMETRY_COLLECTIONS_VIEWS_UNSET},
                         2},
               .shares = {&player, (float[]){0.5f}, 1},
               .stock = {(const char *[]){"ore", "wood"}, (int64_t[]){-1, 2}, 2},
           });
    telemetry_emit_collections(t, &(telemetry_collections){0});
    telemetry_emit_config(t, &(telemetry_config_){.class_ = 1,
                                                  .auto_ = 2,
                                                  .errno_ = 3,
                                                  .config = 4,
                                                  .type = TELEMETRY_CONFIG_TYPE_NULL,
                                                  .equals = 5,
                                                  .slot_1 = 6,
                                                  .slot1 = 7});
    telemetry_emit_system(t, &(telemetry_system){0});
    telemetry_emit_unsampled(t, &(telemetry_unsampled){0});
}

static void emit_untyped(telemetry *t, telemetry_id player) {
    telemetry_field items[] = {telemetry_int(NULL, 1), telemetry_string(NULL, "two")};
    telemetry_field fields[] = {
        telemetry_null("none"),
        telemetry_bool("flag", true),
        telemetry_int("low", -1),
        telemetry_uint("high", UINT64_MAX),
        telemetry_float("ratio", 0.1f),
        telemetry_double("exact", 0.1),
        telemetry_string("word", "é"),
        telemetry_hashed_id("player", player),
        telemetry_array("items", items, 2),
    };
    telemetry_emit(t, "untyped", fields, sizeof fields / sizeof fields[0]);
    telemetry_emit(t, TELEMETRY_EVENT_UNSAMPLED, NULL, 0);
}

int main(int argc, char **argv) {
    telemetry_config config = telemetry_config_default();
    config.build = "1.2";
    config.player_salt = "salt";
    config.catalogue = &telemetry_game_catalogue;
    telemetry *t = telemetry_launch(&config, argc, argv);

    telemetry_begin_session(t, "0f8fad5b-d9cb-469f-a165-70867728950e");
    telemetry_set_map(t, "gym");
    telemetry_set_party_size(t, 3);
    telemetry_set_player_id(t, "p1");
    telemetry_set_game_time(t, 1.5);
    telemetry_set_context(t, (telemetry_field[]){telemetry_string("variant", "b")}, 1);
    emit_typed(t, telemetry_hash_id(t, "p1"));
    emit_untyped(t, telemetry_hash_id(t, "p1"));
    telemetry_mark_cheat_used(t, "god");
    telemetry_destroy(t);
}
