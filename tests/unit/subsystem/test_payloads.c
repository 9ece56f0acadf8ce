#include "support/rig.h"

#include <math.h>
#include <stdio.h>

#define EMIT(t, name, ...)                                                                         \
    telemetry_emit(t, name, (telemetry_field[]){__VA_ARGS__},                                      \
                   COUNT_OF(((telemetry_field[]){__VA_ARGS__})))

static void every_kind_of_value_is_written(void **state) {
    test_rig *rig = *state;
    telemetry *t = rig_start_in_memory(rig);
    EMIT(t, "e", telemetry_null("a"), telemetry_bool("b", true), telemetry_int("c", INT64_MIN),
         telemetry_uint("d", UINT64_C(13097442885663472141)), telemetry_float("e", 0.1f),
         telemetry_double("f", INFINITY), telemetry_string("g", NULL),
         telemetry_sized_string("h", "a\0bc", 3));
    assert_last_payload(rig, "{\"a\":null,\"b\":true,\"c\":-9223372036854775808,"
                             "\"d\":13097442885663472141,\"e\":0.1,\"f\":null,\"g\":null,"
                             "\"h\":\"a\\u0000b\"}");

    telemetry_field inner[] = {telemetry_int("x", -1), telemetry_string("y", "")};
    EMIT(t, "e", telemetry_array("a", inner, 2), telemetry_object("o", inner, 2),
         telemetry_array("none", NULL, 0), telemetry_hashed_id("p", telemetry_hash_id(t, "test")));
    assert_last_payload(rig, "{\"a\":[-1,\"\"],\"o\":{\"x\":-1,\"y\":\"\"},\"none\":[],"
                             "\"p\":\"9f86d081884c7d659a2feaa0c55ad015\"}");
    telemetry_emit(t, "e", NULL, 0);
    assert_last_payload(rig, "{}");
}

static void a_nan_among_fifty_events_costs_only_its_value(void **state) {
    test_rig *rig = *state;
    telemetry *t = rig_start_in_memory(rig);
    for (int i = 0; i < 50; i++) EMIT(t, "e", telemetry_double("v", i == 17 ? NAN : 1.5));
    assert_int_equal(json_array_size(rig_read(rig)), 50);
    assert_contains(telemetry_memory_line(rig->memory, "e", 17), "{\"v\":null}");
}

static void strings_of_every_length_and_alignment_are_whole(void **state) {
    test_rig *rig = *state;
    telemetry *t = rig_start_in_memory(rig);
    for (int size = 0; size <= TELEMETRY_MAX_STRING_BYTES; size++) {
        char *block = malloc(size % 17 + size + 1), *text = block + size % 17;
        for (int i = 0; i < size; i++) text[i] = (char)('a' + (i + size) % 26);
        text[size] = '\0';
        EMIT(t, "e", telemetry_string(text, text));
        char expected[600];
        snprintf(expected, sizeof expected, "{\"%s\":\"%s\"}", text, text);
        assert_last_payload(rig, expected);
        free(block);
    }
    assert_int_equal(rig->warning_count, 0);
}

static void a_long_string_is_cut_between_characters_with_one_warning_a_name(void **state) {
    test_rig *rig = *state;
    telemetry *t = rig_start_in_memory(rig);
    char text[300] = {0}, expected[300];
    memset(text, 'x', 254);
    snprintf(expected, sizeof expected, "{\"s\":\"%.254s\"}", text);
    memcpy(text + 254, "€", 3);
    for (int i = 0; i < 3; i++) EMIT(t, "first", telemetry_string("s", text));
    assert_last_payload(rig, expected);
    assert_int_equal(rig->warning_count, 1);
    assert_string_equal(rig->warning, "first: a string was cut to 256 bytes");
    EMIT(t, "second", telemetry_string("s", text));
    assert_int_equal(rig->warning_count, 2);
    assert_int_equal(telemetry_get_counts(t).dropped, 0);
}

/// Emits one event that is at a limit and two that are past it.
static void assert_limit(test_rig *rig, void (*emit)(telemetry *, size_t), size_t limit,
                         const char *cause) {
    telemetry *t = rig_start_in_memory(rig);
    for (size_t size = limit; size <= limit + 2; size++) emit(t, size);
    telemetry_flush(t, 1000);
    assert_event_names(rig, "e events_dropped");
    assert_last_payload(rig, "{\"count\":2,\"reason\":\"too_large\"}");
    assert_contains(rig_last_line(rig), "\"seq\":3,");
    assert_int_equal(rig->warning_count, 1);
    assert_contains(rig->warning, cause);
}

static void emit_wide(telemetry *t, size_t count) {
    char keys[70][4];
    telemetry_field fields[70];
    for (unsigned i = 0; i < 70; i++) {
        snprintf(keys[i], sizeof keys[i], "%u", i);
        fields[i] = telemetry_null(keys[i]);
    }
    telemetry_emit(t, "e", fields, count);
}

static void emit_deep(telemetry *t, size_t levels) {
    telemetry_field chain[16] = {telemetry_null("k")};
    for (size_t i = 1; i < levels; i++) chain[i] = telemetry_object("k", &chain[i - 1], 1);
    telemetry_emit(t, "e", &chain[levels - 1], 1);
}

static void emit_long(telemetry *t, size_t count) {
    static const char text[253] = {0}; // Each item packs into 256 bytes.
    telemetry_field items[70];
    for (size_t i = 0; i < count; i++) items[i] = telemetry_sized_string(NULL, text, sizeof text);
    EMIT(t, "e", telemetry_array("a", items, count));
}

static void an_event_may_have_64_fields(void **state) {
    assert_limit(*state, emit_wide, 64, "e: dropped, because an object in it has over 64 fields");
}

static void an_event_may_have_8_levels(void **state) {
    assert_limit(*state, emit_deep, 8, "over 8 levels");
}

static void an_event_may_have_16_kib(void **state) {
    assert_limit(*state, emit_long, 63, "over 16 KiB");
}

static void an_event_that_makes_no_sense_is_counted_and_named(void **state) {
    test_rig *rig = *state;
    telemetry *t = rig_start_in_memory(rig);
    telemetry_field loop = telemetry_object("again", &loop, 1);
    telemetry_emit(t, "loop", &loop, 1);
    telemetry_emit(t, NULL, NULL, 0);
    EMIT(t, "odd", telemetry_field_of("k", (telemetry_kind)99, 0));
    telemetry_flush(t, 1000);
    rig_read(rig);
    assert_int_equal(rig_dropped(rig, "too_large"), 1);
    assert_int_equal(rig_dropped(rig, "invalid"), 2);
    assert_contains(rig->warning, "odd: dropped, because a field is of no known kind");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(every_kind_of_value_is_written),
        test_with_rig(a_nan_among_fifty_events_costs_only_its_value),
        test_with_rig(strings_of_every_length_and_alignment_are_whole),
        test_with_rig(a_long_string_is_cut_between_characters_with_one_warning_a_name),
        test_with_rig(an_event_may_have_64_fields),
        test_with_rig(an_event_may_have_8_levels),
        test_with_rig(an_event_may_have_16_kib),
        test_with_rig(an_event_that_makes_no_sense_is_counted_and_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
