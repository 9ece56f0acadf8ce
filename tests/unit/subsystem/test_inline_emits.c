// Generated code stores most events by itself. They must be those that the library would have
// stored.
#include "support/rig.h"

#include <telemetry/spooling.h>

#ifdef TLM_SPOOLS_INLINE
static size_t asked_bytes, inline_count;

static tlm_run *hold_and_note(tlm_front *front, size_t text_bytes, uint64_t ticks) {
    asked_bytes = text_bytes;
    return tlm_hold_ready_run(front, text_bytes, ticks);
}

static void check_and_commit(tlm_front *front, tlm_run *run, size_t name_size, char *end) {
    // No move starts after the end, and none is longer than 16 bytes.
    bool fits = (size_t)(end - tlm_run_text(run)) + 16 <= asked_bytes;
    tlm_commit(front, run, name_size, end);
    assert_true(fits);
    inline_count++;
}

#define tlm_hold_ready_run hold_and_note
#define tlm_commit check_and_commit
#define assert_some_were_inline() assert_true(inline_count > 0), inline_count = 0
#else
#define assert_some_were_inline() (void)0
#endif

#include "telemetry_events.h"

static telemetry_singles random_singles(uint64_t *seed) {
    static const char text[] = "twenty bytes of text";
    uint64_t draw = next_random(seed);
    telemetry_singles event = {.flag = draw & 1,
                               .low = (int64_t)next_random(seed),
                               .high = next_random(seed) / 2,
                               .ratio = (float)(draw % 1000) / 8,
                               .exact = (double)draw / 3,
                               .word = draw % 23 > 20 ? NULL : text + draw % 23,
                               .view = (int)(draw / 32 % 4)};
    memset(&event.player, (int)(draw / 128 % 3), sizeof event.player);
    return event;
}

static void every_type_of_field_arrives_as_it_does_through_the_library(void **state) {
    test_rig *rig = *state;
    telemetry *t = rig_start_with_file(rig);
    uint64_t seed = 12;
    for (int n = 0; n < 2000; n++) {
        telemetry_singles event = random_singles(&seed);
        telemetry_set_game_time(t, n);
        if (n % 100 == 0) telemetry_set_party_size(t, n);
        telemetry_emit_singles(t, &event);
        telemetry_emit_typed(t, &tlm_generated_type_singles, &event);
    }
    rig_stop(rig);
    assert_some_were_inline();
    json_t *events = rig_read(rig);
    assert_int_equal(json_array_size(events), 4000);
    for (size_t i = 0; i < 4000; i += 2) {
        json_t *first = json_array_get(events, i), *second = json_array_get(events, i + 1);
        assert_int_equal(json_integer_value(json_object_get(first, "seq")), i);
        static const char *const own[] = {"seq", "event_id", "timestamp_utc"};
        for (size_t k = 0; k < COUNT_OF(own); k++) {
            json_object_set(second, own[k], json_object_get(first, own[k]));
        }
        assert_true(json_equal(first, second));
    }
}

static void emit_many(telemetry *t, const char *word) {
    for (int n = 0; n < 1000; n++) telemetry_emit_singles(t, &(telemetry_singles){.word = word});
}

static void what_lies_behind_a_string_is_not_stored(void **state) {
    test_rig *rig = *state;
    telemetry *t = rig_start_with_file(rig);
#ifdef TLM_SPOOLS_INLINE
    // Later fields would cover it, but a kill can come between.
    _Alignas(32) static const char secret[32] = "-v\0PRIVATE";
    tlm_read_text text = {0};
    assert_true(tlm_read(tlm_front_of(t), secret + 1, &text));
    assert_memory_equal(&text.bytes, (char[16]){"v"}, 16);
#else
    (void)t;
    skip();
#endif
}

static void a_rule_that_is_set_in_play_holds_for_them(void **state) {
    test_rig *rig = *state;
    telemetry *t = rig_start_with_file(rig);
    emit_many(t, "kept");
    assert_some_were_inline();
    telemetry_set_sample_rate(t, "singles", 0);
    emit_step(t, 0);
    emit_many(t, "left out");
    rig_stop(rig);
    rig_read(rig);
    assert_int_equal(rig_count(rig, "singles"), 1000);
}

static void drops_are_reported_by_the_next_of_them(void **state) {
    test_rig *rig = *state;
    telemetry *t = rig_start_with_file(rig);
    emit_many(t, "before");
    telemetry_emit(t, "", NULL, 0);
    telemetry_emit_singles(t, &(telemetry_singles){0});
    emit_step(t, 0);
    rig_stop(rig);
    json_t *report = json_array_get(rig_read(rig), 1001);
    assert_string_equal(json_string_value(json_object_get(report, "event")), "events_dropped");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(every_type_of_field_arrives_as_it_does_through_the_library),
        test_with_rig(what_lies_behind_a_string_is_not_stored),
        test_with_rig(a_rule_that_is_set_in_play_holds_for_them),
        test_with_rig(drops_are_reported_by_the_next_of_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
