/// A catalogue's sampling and rate limits, through the code that is generated from it.
#include "support/test.h"
#include "telemetry_events.h"

#include <telemetry/sinks.h>

#include <stdio.h>

typedef struct game {
    telemetry *t;
    telemetry_memory *lines;
    int64_t now_ns;
} game;

static int64_t read_clock(void *user) {
    return ((game *)user)->now_ns;
}

static void ignore_warning(void *user, telemetry_status code, const char *message) {
    (void)user, (void)code, (void)message;
}

static void start(game *g, const telemetry_catalogue *catalogue) {
    telemetry_config config = telemetry_config_default();
    config.catalogue = catalogue;
    config.clock = (telemetry_clock){.wall_ns = read_clock, .user = g};
    config.warning.warn = ignore_warning;
    g->now_ns = 1000000000;
    g->lines = telemetry_memory_create(NULL);
    g->t = telemetry_create(&config);
    telemetry_set_sink(g->t, telemetry_memory_sink(g->lines));
}

static void stop(game *g) {
    telemetry_destroy(g->t);
    telemetry_memory_destroy(g->lines);
}

/// How many of two emits in the session were kept.
static size_t play_session(game *g, int number, bool typed) {
    char id[32];
    snprintf(id, sizeof id, "match %d", number);
    telemetry_begin_session(g->t, id);
    size_t before = telemetry_memory_count(g->lines, TELEMETRY_EVENT_SAMPLED);
    for (int i = 0; i < 2; i++) {
        if (typed) telemetry_emit_sampled(g->t, &(telemetry_sampled){0});
        if (!typed) telemetry_emit(g->t, TELEMETRY_EVENT_SAMPLED, NULL, 0);
    }
    return telemetry_memory_count(g->lines, TELEMETRY_EVENT_SAMPLED) - before;
}

static void peers_keep_the_same_share_of_whole_sessions(void **state) {
    (void)state;
    game server;
    game client;
    start(&server, NULL);
    start(&client, &telemetry_game_catalogue);
    size_t sessions_kept = 0;
    for (int i = 0; i < 400; i++) {
        size_t kept = play_session(&server, i, true);
        assert_int_not_equal(kept, 1);
        assert_int_equal(play_session(&client, i, false), kept);
        sessions_kept += kept / 2;
    }
    assert_in_range(sessions_kept, 70, 130);
    assert_contains(telemetry_memory_line(server.lines, "sampled", 0), "\"sample_rate\":0.25");
    assert_int_equal(telemetry_get_counts(server.t).dropped, 0);
    stop(&server);
    stop(&client);
}

static void emit_limited(game *g, int count) {
    for (int i = 0; i < count; i++) telemetry_emit_limited(g->t, &(telemetry_limited){0});
}

static void events_past_the_catalogues_rate_are_counted(void **state) {
    (void)state;
    game g;
    start(&g, NULL);
    emit_limited(&g, 20);
    g.now_ns += 1000000000;
    emit_limited(&g, 5);
    telemetry_flush(g.t, 0);
    assert_int_equal(telemetry_memory_count(g.lines, "limited"), 10);
    assert_contains(telemetry_memory_line(g.lines, "events_dropped", 0),
                    "{\"count\":15,\"reason\":\"rate_limited\"}");
    stop(&g);
}

static void a_value_set_at_run_time_beats_the_catalogue(void **state) {
    (void)state;
    game g;
    start(&g, NULL);
    telemetry_set_sample_rate(g.t, TELEMETRY_EVENT_UNSAMPLED, 1);
    telemetry_set_rate_limit(g.t, TELEMETRY_EVENT_LIMITED, 0);
    telemetry_emit_unsampled(g.t, &(telemetry_unsampled){0});
    emit_limited(&g, 20);
    assert_int_equal(telemetry_memory_count(g.lines, "unsampled"), 1);
    assert_int_equal(telemetry_memory_count(g.lines, "limited"), 20);
    stop(&g);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(peers_keep_the_same_share_of_whole_sessions),
        cmocka_unit_test(events_past_the_catalogues_rate_are_counted),
        cmocka_unit_test(a_value_set_at_run_time_beats_the_catalogue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
