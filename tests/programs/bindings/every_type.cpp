/// Emits what test_bindings.py expects of every language.
#include "telemetry_events.h"

#include <telemetry/telemetry.hpp>

static void emit_typed(telemetry_cpp::handle t, telemetry_id player) {
    t.emit(telemetry_singles{true, INT64_MIN, UINT64_MAX, 0.1f, 0.1, "é€😀",
                             TELEMETRY_SINGLES_VIEW_2D, player});
    telemetry_singles untouched;
    t.emit(untouched);

    const bool flags[] = {true, false, true};
    const char *const words[] = {"a", nullptr, ""};
    const telemetry_collections_views views[] = {TELEMETRY_COLLECTIONS_VIEWS_FAR, {}};
    const float share = 0.5f;
    const char *const goods[] = {"ore", "wood"};
    const int64_t amounts[] = {-1, 2};
    t.emit(telemetry_collections{
        {flags, 3}, {words, 3}, {views, 2}, {&player, &share, 1}, {goods, amounts, 2}});
    t.emit(telemetry_collections{});
    t.emit(telemetry_config_{1, 2, 3, 4, TELEMETRY_CONFIG_TYPE_NULL, 5, 6, 7});
    t.emit(telemetry_system{});
    t.emit(telemetry_unsampled{});
}

static void emit_untyped(telemetry_cpp::handle t, telemetry_id player) {
    const telemetry_cpp::field items[] = {{nullptr, 1}, {nullptr, "two"}};
    t.emit("untyped", {{"none", nullptr},
                       {"flag", true},
                       {"low", -1},
                       {"high", UINT64_MAX},
                       {"ratio", 0.1f},
                       {"exact", 0.1},
                       {"word", std::string("é")},
                       {"player", player},
                       telemetry_array("items", items, 2)});
    t.emit(TELEMETRY_EVENT_UNSAMPLED);
}

int main(int argc, char **argv) {
    telemetry_config config = telemetry_config_default();
    config.build = "1.2";
    config.player_salt = "salt";
    config.catalogue = &telemetry_game_catalogue;
    auto t = telemetry_cpp::subsystem::launch(config, argc, argv);

    t.begin_session("0f8fad5b-d9cb-469f-a165-70867728950e");
    t.set_map(std::string("gym"));
    t.set_party_size(3);
    t.set_player_id("p1");
    t.set_game_time(1.5);
    t.set_context({{"variant", "b"}});
    emit_typed(t, t.hash_id("p1"));
    emit_untyped(t, t.hash_id("p1"));
    t.mark_cheat_used("god");
}
