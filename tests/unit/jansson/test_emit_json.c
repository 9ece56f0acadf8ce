#include "support/test.h"

#include <telemetry/jansson.h>
#include <telemetry/sinks.h>

#include <stdio.h>

typedef struct game {
    telemetry *t;
    telemetry_memory *lines;
    char warning[256];
} game;

static void keep_warning(void *user, telemetry_status code, const char *message) {
    (void)code;
    game *g = user;
    snprintf(g->warning, sizeof g->warning, "%s", message);
}

static int start(void **state) {
    game *g = *state = calloc(1, sizeof *g);
    if (!g) return -1;
    telemetry_config config = telemetry_config_default();
    config.warning = (telemetry_warning_hook){keep_warning, g};
    g->lines = telemetry_memory_create(NULL);
    g->t = telemetry_create(&config);
    telemetry_set_sink(g->t, telemetry_memory_sink(g->lines));
    return 0;
}

static int stop(void **state) {
    game *g = *state;
    telemetry_destroy(g->t);
    telemetry_memory_destroy(g->lines);
    free(g);
    return 0;
}

/// Takes the reference. Returns the line from its payload on, or NULL if there is no line.
static const char *emit(game *g, json_t *payload) {
    size_t index = telemetry_memory_count(g->lines, "sent");
    telemetry_emit_json_new(g->t, "sent", payload);
    const char *line = telemetry_memory_line(g->lines, "sent", index);
    return line ? strstr(line, "\"payload\":") + strlen("\"payload\":") : NULL;
}

static json_t *parse(const char *text) {
    json_t *value = json_loads(text, JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, NULL);
    assert_non_null(value);
    return value;
}

static void every_kind_of_value_arrives_in_its_order(void **state) {
#define EVERY_KIND                                                                                 \
    "{\"z\":null,\"a\":[true,false,[],{}],\"low\":-9223372036854775808,\"real\":0.1,"              \
    "\"text\":{\"é\":\"a\\u0000\\\"b\"}}"
    assert_string_equal(emit(*state, parse(EVERY_KIND)), EVERY_KIND "}");
}

static void the_payload_is_always_an_object(void **state) {
    assert_string_equal(emit(*state, NULL), "{}}");
    assert_string_equal(emit(*state, json_integer(7)), "{\"value\":7}}");
    assert_string_equal(emit(*state, parse("[1]")), "{\"value\":[1]}}");
}

static json_t *nested(int levels) {
    json_t *value = json_object();
    for (int i = 1; i < levels; i++) value = json_pack("{so}", "in", value);
    return value;
}

static json_t *wide(int fields) {
    json_t *object = json_object();
    for (int i = 0; i < fields; i++) {
        char key[16];
        snprintf(key, sizeof key, "k%d", i);
        json_object_set_new(object, key, json_true());
    }
    return object;
}

static json_t *long_array(int items) {
    json_t *array = json_array();
    for (int i = 0; i < items; i++) json_array_append_new(array, json_real(i));
    return array;
}

static void a_payload_past_a_limit_is_dropped_and_counted(void **state) {
    game *g = *state;
    assert_non_null(emit(g, nested(TELEMETRY_MAX_LEVELS)));
    assert_non_null(emit(g, wide(TELEMETRY_MAX_FIELDS)));
    assert_non_null(emit(g, long_array(1600)));
    assert_string_equal(g->warning, "");

    assert_null(emit(g, nested(TELEMETRY_MAX_LEVELS + 1)));
    assert_contains(g->warning, "sent: dropped, because it has over 8 levels");
    assert_null(emit(g, wide(TELEMETRY_MAX_FIELDS + 1)));
    assert_null(emit(g, long_array(1700)));
    assert_int_equal(telemetry_get_counts(g->t).dropped, 3);
}

static void a_value_that_holds_itself_is_dropped(void **state) {
    json_t *outer = nested(2);
    json_t *inner = json_object_get(outer, "in");
    json_object_set(inner, "out", outer);
    assert_null(emit(*state, json_incref(outer)));
    json_object_clear(inner);
    json_decref(outer);
}

static void a_long_string_is_cut_between_characters(void **state) {
    char expected[300];
    snprintf(expected, sizeof expected, "{\"value\":\"%0255d\"}}", 0);
    assert_string_equal(emit(*state, json_sprintf("%0255d€", 0)), expected);
}

static void only_the_new_form_takes_the_reference(void **state) {
    const game *g = *state;
    json_t *payload = json_incref(json_incref(json_object()));
    telemetry_emit_json(g->t, "sent", payload);
    telemetry_emit_json(NULL, "sent", payload);
    assert_int_equal(payload->refcount, 3);
    telemetry_emit_json_new(g->t, "sent", payload);
    telemetry_emit_json_new(NULL, "sent", payload);
    assert_int_equal(payload->refcount, 1);
    json_decref(payload);
}

static void real_payloads_come_out_equal(void **state) {
    FILE *file = fopen(TEST_DATA_DIR "/waves/events.jsonl", "rb");
    if (!file) skip();
    size_t count = 0;
    for (json_t *event; (event = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL)); count++) {
        json_t *sent = json_object_get(event, "payload");
        json_t *written = parse(emit(*state, json_incref(sent)));
        assert_true(json_equal(sent, written));
        json_decref(written);
        json_decref(event);
    }
    fclose(file);
    assert_int_equal(count, 4648);
}

#define test_in_game(test) cmocka_unit_test_setup_teardown(test, start, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_game(every_kind_of_value_arrives_in_its_order),
        test_in_game(the_payload_is_always_an_object),
        test_in_game(a_payload_past_a_limit_is_dropped_and_counted),
        test_in_game(a_value_that_holds_itself_is_dropped),
        test_in_game(a_long_string_is_cut_between_characters),
        test_in_game(only_the_new_form_takes_the_reference),
        test_in_game(real_payloads_come_out_equal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
