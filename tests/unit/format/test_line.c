#include "base/encode.h"
#include "event/line.h"
#include "event/pack.h"
#include "support/test.h"

#include <string.h>

#define SPAN(literal) ((telemetry_span){literal, sizeof(literal) - 1})

static telemetry_span pack(char buffer[256], const telemetry_field *fields, size_t count) {
    tlm_packer packer = tlm_event_packer(buffer + 256);
    char *end = tlm_pack_fields(&packer, buffer, fields, count);
    assert_non_null(end);
    return (telemetry_span){buffer, (size_t)(end - buffer)};
}

static telemetry_envelope example_envelope(void) {
    telemetry_envelope envelope = {.seq = 41,
                                   .unix_ms = INT64_C(1798174466118),
                                   .game_time = 63.25,
                                   .instance_id = 0x7c3e9f415d2ab801u,
                                   .party_size = 3,
                                   .build = SPAN("0.4.1+a1b2c3d"),
                                   .map = SPAN("gym")};
    tlm_parse_uuid("0f8fad5b-d9cb-469f-a165-70867728950e", envelope.session_id);
    tlm_parse_uuid("9f86d081884c7d659a2feaa0c55ad015", envelope.player_id.bytes);
    return envelope;
}

static void a_line_has_its_keys_in_order(void **state) {
    (void)state;
    char packed[256], line[2048], id[TELEMETRY_UUID_SIZE];
    telemetry_field fields[] = {telemetry_string("enemy", "slime"),
                                telemetry_double("time_to_kill_s", 4.2)};
    telemetry_envelope envelope = example_envelope();
    telemetry_event event = {SPAN("enemy_killed"), pack(packed, fields, 2), false};
    size_t length = telemetry_format_line(&envelope, &event, line, sizeof line);
    assert_string_equal(
        line,
        "{\"schema_version\":1,\"event\":\"enemy_killed\","
        "\"event_id\":\"01a2ab8c-e046-7c3e-9f41-5d2a00000029\","
        "\"timestamp_utc\":\"2026-12-25T04:54:26.118Z\",\"game_time\":63.25,"
        "\"session_id\":\"0f8fad5b-d9cb-469f-a165-70867728950e\","
        "\"instance_id\":\"7c3e9f415d2ab801\",\"seq\":41,"
        "\"player_id\":\"9f86d081884c7d659a2feaa0c55ad015\",\"is_server\":false,\"party_size\":3,"
        "\"build\":\"0.4.1+a1b2c3d\",\"map\":\"gym\",\"cheats_used\":false,"
        "\"payload\":{\"enemy\":\"slime\",\"time_to_kill_s\":4.2}}\n");
    assert_int_equal(length, strlen(line));
    telemetry_event_id(&envelope, id);
    assert_string_equal(id, "01a2ab8c-e046-7c3e-9f41-5d2a00000029");
    assert_int_equal(telemetry_format_line(&envelope, &event, line, 100), 0);
}

static void optional_keys_follow_the_payload(void **state) {
    (void)state;
    char packed[256], line[2048];
    telemetry_envelope envelope = {.sample_rate = 0.25, .replayed = true};
    envelope.context = pack(packed, (telemetry_field[]){telemetry_string("variant", "b")}, 1);
    telemetry_format_line(&envelope, &(telemetry_event){.name = SPAN("e")}, line, sizeof line);
    assert_contains(line, "\"session_id\":null,");
    assert_contains(line, "\"player_id\":\"\",");
    assert_contains(line, "\"payload\":{},\"context\":{\"variant\":\"b\"},\"sample_rate\":0.25,"
                          "\"replayed\":true}\n");
}

static void change_one_value(telemetry_envelope *envelope, uint64_t draw) {
    switch (draw % 12) {
    case 0: envelope->unix_ms++; break;
    case 1: envelope->game_time += 0.125; break;
    case 2: envelope->instance_id += UINT64_C(1) << draw % 64; break;
    case 3: envelope->session_id[draw / 12 % 16]++; break;
    case 4: envelope->player_id.bytes[draw / 12 % 16]++; break;
    case 5: envelope->party_size++; break;
    case 6: envelope->is_server ^= true; break;
    case 7: envelope->cheats_used ^= true; break;
    case 8: envelope->map = draw & 64 ? SPAN("gym") : SPAN("gum"); break;
    case 9: envelope->build = draw & 64 ? SPAN("1") : SPAN("12"); break;
    default: envelope->seq += draw >> 30;
    }
}

static void text_copied_from_the_line_before_is_never_stale(void **state) {
    (void)state;
    static char lines[2000 * 512];
    char alone[2048], *out = lines;
    telemetry_envelope envelope = example_envelope();
    telemetry_event event = {.name = SPAN("step")};
    tlm_last_line last = {0};
    uint64_t seed = 5;
    for (int i = 0; i < 2000; i++) {
        change_one_value(&envelope, next_random(&seed));
        char *end = tlm_put_line(out, &envelope, &event, TLM_OWN_KEYS, &last);
        assert_int_equal(end - out, telemetry_format_line(&envelope, &event, alone, sizeof alone));
        assert_memory_equal(out, alone, (size_t)(end - out));
        out = end;
    }
}

static void a_sink_can_walk_the_fields(void **state) {
    (void)state;
    char buffer[256];
    telemetry_field items[] = {telemetry_int(NULL, -7), telemetry_array(NULL, NULL, 0)};
    telemetry_field fields[] = {telemetry_array("list", items, 2), telemetry_string("s", "abc")};
    telemetry_span packed = pack(buffer, fields, 2), key, inside, unused;
    telemetry_field value;

    assert_true(telemetry_next_field(&packed, &key, &value, &inside));
    assert_memory_equal(key.data, "list", key.size);
    assert_true(value.kind == TELEMETRY_KIND_ARRAY && value.count == 2);
    assert_true(telemetry_next_field(&inside, &key, &value, &unused));
    assert_true(value.kind == TELEMETRY_KIND_INT && value.as.int64 == -7);

    assert_true(telemetry_next_field(&packed, &key, &value, &inside));
    assert_true(value.kind == TELEMETRY_KIND_SIZED_STRING && value.count == 3);
    assert_memory_equal(value.as.string, "abc", 3);
    assert_false(telemetry_next_field(&packed, &key, &value, &inside));
}

static void a_field_that_is_cut_short_gives_no_line(void **state) {
    (void)state;
    char buffer[256], line[2048];
    telemetry_field items[] = {telemetry_string("a", "text"), telemetry_double("b", 1)};
    telemetry_span whole = pack(buffer, (telemetry_field[]){telemetry_object("o", items, 2)}, 1);
    for (size_t size = 1; size < whole.size; size++) {
        telemetry_event event = {SPAN("e"), {whole.data, size}, false};
        assert_int_equal(telemetry_format_line(&(telemetry_envelope){0}, &event, line, 2048), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_has_its_keys_in_order),
        cmocka_unit_test(optional_keys_follow_the_payload),
        cmocka_unit_test(text_copied_from_the_line_before_is_never_stale),
        cmocka_unit_test(a_sink_can_walk_the_fields),
        cmocka_unit_test(a_field_that_is_cut_short_gives_no_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
