// A file takes events as compact records, and other sinks take them with their keys. Both must come
// to the same lines.
#include "base/hash.h"
#include "event/pack.h"
#include "subsystem/types.h"
#include "support/rig.h"
#include "telemetry_events.h"

#include <telemetry/journal.h>

#include <stdio.h>
#include <stdlib.h>

#ifndef _WIN32
#include <sys/mman.h>
#include <unistd.h>
#endif

static const char *random_string(uint64_t *seed) {
    static const char text[] =
        "the quick brown fox jumps over the lazy dog, and then does it again";
    uint64_t draw = next_random(seed);
    return draw % 16 == 0 ? NULL
                          : text + sizeof text - 1 - draw / 16 % (draw & 1 ? 18 : sizeof text);
}

static size_t fill_value(char *value, telemetry_type type, uint64_t *seed) {
    uint64_t draw = next_random(seed);
    uint32_t label = draw % 5;
    const char *string = random_string(seed);
    float reals[3] = {(float)(draw % 999) / 7, -1e20f, (float)draw};
    switch (type) {
    case TELEMETRY_TYPE_BOOL: return *value = (char)(draw & 1), 1;
    case TELEMETRY_TYPE_STRING: return memcpy(value, &string, sizeof string), sizeof string;
    case TELEMETRY_TYPE_ENUM: return memcpy(value, &label, 4), 4;
    case TELEMETRY_TYPE_FLOAT: return memcpy(value, &draw, 4), 4;
    case TELEMETRY_TYPE_ID: return memset(value, (int)(draw % 3), 16), 16;
    case TELEMETRY_TYPE_VEC2: return memcpy(value, reals, 8), 8;
    case TELEMETRY_TYPE_VEC3: return memcpy(value, reals, 12), 12;
    case TELEMETRY_TYPE_UINT:
        draw >>= 1 + draw % 63; // jansson reads no more than 63 bits.
        // fall through
    default: return memcpy(value, &draw, 8), 8;
    }
}

enum { MEMBER_BYTES = 24, MAX_MEMBERS = 6, MAX_ITEMS = 150 };

static size_t size_of_member(const telemetry_member *m) {
    return m->shape == TELEMETRY_SHAPE_SINGLE ? tlm_size_of_type(m->type)
                                              : (1u + m->shape) * sizeof(char *);
}

/// As a compiler would lay them out, or backwards, or far apart as the C# binding does. Returns
/// where the last one ends.
static size_t place_members(telemetry_member *members, size_t count, uint64_t style) {
    size_t end = 0;
    for (size_t i = 0; i < count; i++) {
        telemetry_member *m = &members[style == 0 ? count - 1 - i : i];
        size_t size = size_of_member(m), alignment = size % 8 == 0 ? 8 : size % 4 == 0 ? 4 : 1;
        m->offset = (uint16_t)(style == 1 ? i * MEMBER_BYTES : (end + alignment - 1) & -alignment);
        end = m->offset + size;
    }
    return end;
}

/// A type that `number` decides, with values that `seed` does.
static void emit_made_up(telemetry *t, uint64_t number, uint64_t *seed) {
    static const char *const labels[] = {"near", "far \"off\"", ""};
    static const char *const keys[] = {"a",  "k\xc3\xa9y", "", "a_key_of_more_than_16_bytes",
                                       "\"", "z"};
    static uint64_t items[MAX_MEMBERS][2][MAX_ITEMS * 2];
    char name[32];
    telemetry_member members[MAX_MEMBERS] = {{0}};
    uint64_t shape_seed = number;
    telemetry_event_type type = {.size = sizeof type,
                                 .name = name,
                                 .members = members,
                                 .sample_rate = number % 7 ? 1 : 0.999,
                                 .fingerprint = number % 5 ? tlm_mix(number) : 0};
    type.name_size = (uint32_t)snprintf(name, sizeof name, "made_%d", (int)number / 2);
    type.member_count = next_random(&shape_seed) % (MAX_MEMBERS + 1);
    for (size_t i = 0; i < type.member_count; i++) {
        uint64_t draw = next_random(&shape_seed);
        telemetry_member *m = &members[i];
        *m = (telemetry_member){keys[i],
                                (uint8_t)strlen(keys[i]),
                                1 + draw % 10,
                                number % 2 && draw / 30 % 8 ? 0 : draw / 10 % 3,
                                TELEMETRY_TYPE_ID,
                                0,
                                3,
                                labels,
                                0};
    }
    // With no byte to spare, so that AddressSanitizer sees a read beyond it.
    size_t size = place_members(members, type.member_count, number / 2 % 4);
    char *values = memset(malloc(size + !size), '#', size);
    for (size_t i = 0; i < type.member_count; i++) {
        const telemetry_member *m = &members[i];
        char *value = values + m->offset, *first = (char *)items[i][0],
             *second = (char *)items[i][1];
        size_t count = next_random(seed) %
                       ((number + i) % 4 || m->shape == TELEMETRY_SHAPE_MAP ? 5 : MAX_ITEMS);
        for (size_t k = 0, at = 0; k < count; k++) {
            at += fill_value(second + at, m->type, seed);
            memset(first + 16 * k, (int)k + 1, 16);
        }
        uintptr_t map[] = {(uintptr_t)first, (uintptr_t)second, count};
        if (m->shape == TELEMETRY_SHAPE_SINGLE) fill_value(value, m->type, seed);
        if (m->shape == TELEMETRY_SHAPE_ARRAY) memcpy(value, map + 1, 2 * sizeof *map);
        if (m->shape == TELEMETRY_SHAPE_MAP) memcpy(value, map, sizeof map);
    }
    telemetry_emit_typed(t, &type, values);
    free(values);
}

static void play(telemetry *t) {
    uint64_t seed = 9;
    for (int n = 0; n < 500; n++) {
        telemetry_field field = telemetry_string("s", random_string(&seed));
        if (n % 7 == 0) telemetry_set_map(t, random_string(&seed));
        if (n % 11 == 0) telemetry_set_context(t, &field, n % 2);
        if (n % 13 == 0) telemetry_set_player_id(t, random_string(&seed));
        if (n % 17 == 0) telemetry_set_party_size(t, n);
        if (n % 90 == 0) telemetry_begin_session(t, n % 180 ? "a" : "b");
        if (n == 300) telemetry_mark_cheat_used(t, "god");
        if (n > 400) telemetry_set_game_time(t, n / 60.0);
        telemetry_emit(t, "untyped", &field, 1);
        telemetry_emit_enemy_killed(t, &(telemetry_enemy_killed){.enemy = random_string(&seed)});
        for (int k = 0; k < 4; k++) emit_made_up(t, 1 + next_random(&seed) % 400, &seed);
    }
}

static json_t *finish_and_read(test_rig *rig) {
    rig_stop(rig);
    size_t i;
    json_t *events = json_incref(rig_read(rig)), *event;
    json_array_foreach(events, i, event) {
        json_object_del(event, "event_id");
        json_object_del(event, "instance_id");
    }
    return events;
}

static void a_file_gets_the_lines_that_any_other_sink_does(void **state) {
    test_rig *rig = *state;
    rig_take_clocks(rig);
    rig->config.build = "1.0";
    play(rig_start_with_file(rig));
    json_t *in_file = finish_and_read(rig);
    play(rig_start_in_memory(rig));
    json_t *in_memory = finish_and_read(rig);
    assert_true(json_array_size(in_file) > 2900 && json_equal(in_file, in_memory));
    json_decref(in_file);
    json_decref(in_memory);
}

static void types_beyond_what_the_spool_has_room_for_are_written_too(void **state) {
    test_rig *rig = *state;
    rig->config.ring_bytes = 128 << 10;
    rig->config.wait_when_full = true;
    a_file_gets_the_lines_that_any_other_sink_does(state);
}

static char *record_play(test_rig *rig, telemetry *t) {
    test_path path;
    snprintf(path.text, sizeof path.text, "%s/%s.journal", rig->folder,
             rig->memory ? "keyed" : "compact");
    assert_int_equal(telemetry_start_journal(t, path.text), TELEMETRY_OK);
    play(t);
    rig_stop(rig);
    return read_file(path.text, NULL);
}

static void a_journal_gets_the_same_marks_whatever_the_sink(void **state) {
    test_rig *rig = *state;
    rig_take_clocks(rig);
    char *with_file = record_play(rig, rig_start_with_file(rig));
    char *with_memory = record_play(rig, rig_start_in_memory(rig));
    assert_true(strlen(with_file) > 300000);
    assert_string_equal(strchr(with_file, '\n'), strchr(with_memory, '\n'));
    free(with_file);
    free(with_memory);
}

static size_t count_bytes_in_spool(test_rig *rig, const void *text, size_t length) {
    test_path path;
    size_t size, count = 0;
    rig_find_files(rig, ".spool", &path);
    char *spool = read_file(path.text, &size);
    for (size_t at = 0; at + length <= size; at++) count += memcmp(spool + at, text, length) == 0;
    free(spool);
    return count;
}

static size_t count_in_spool(test_rig *rig, const char *text) {
    return count_bytes_in_spool(rig, text, strlen(text));
}

static void a_name_and_its_keys_are_stored_once_even_beside_a_rule(void **state) {
    test_rig *rig = *state;
    rig->config.ring_bytes = 256 << 10;
    telemetry *t = rig_start_with_file(rig);
    telemetry_set_rate_limit(t, "enemy_killed", 1000);
    for (int n = 0; n < 100; n++) {
        telemetry_event_type copy = tlm_generated_type_enemy_killed; // As another module has one
        telemetry_emit_typed(t, &copy, &(telemetry_enemy_killed){.enemy = "troll"});
    }
    assert_int_equal(count_in_spool(rig, "troll"), 100);
    assert_int_equal(count_in_spool(rig, "enemy_killed"), 1);
    assert_int_equal(count_in_spool(rig, "time_to_kill_s"), 1);
}

static void a_rule_set_in_play_holds_for_a_type_already_seen_and_for_no_other(void **state) {
    test_rig *rig = *state;
    telemetry *t = rig_start_with_file(rig);
    for (int n = 0; n < 20; n++) {
        if (n == 5) telemetry_set_sample_rate(t, "enemy_killed", 0);
        telemetry_emit_enemy_killed(t, &(telemetry_enemy_killed){0});
        telemetry_emit(t, "enemy_killed", NULL, 0);
        telemetry_emit(t, "enemy_kissed", NULL, 0);
    }
    rig_stop(rig);
    rig_read(rig);
    assert_int_equal(rig_count(rig, "enemy_killed"), 10);
    assert_int_equal(rig_count(rig, "enemy_kissed"), 20);
}

static void any_number_of_made_up_names_is_kept_and_leaves_room_for_rules(void **state) {
    test_rig *rig = *state;
    telemetry *t = rig_start_with_file(rig);
    char name[32];
    for (int n = 0; n < 6000; n++) {
        snprintf(name, sizeof name, "item_%d", n);
        telemetry_emit(t, name, NULL, 0);
    }
    telemetry_set_sample_rate(t, name, 0);
    telemetry_emit(t, name, NULL, 0);
    rig_stop(rig);
    assert_int_equal(json_array_size(rig_read(rig)), 6000);
    assert_int_equal(rig_count(rig, "item_5999"), 1);
    assert_int_equal(rig->warning_count, 0);
}

/// An event whose one field is an enum with so many labels.
static tlm_type *add_enum_type(tlm_types *types, uint64_t key, size_t name_size, size_t labels) {
    static const char *low[3000];
    for (size_t i = 0; i < labels; i++) low[i] = "low";
    char name[80] = {0};
    memset(name, 'e', name_size);
    telemetry_member member = {"k", 1, TELEMETRY_TYPE_ENUM, .label_count = labels, .labels = low};
    telemetry_event_type type = {sizeof type, 0, name, name_size, 1, &member, .sample_rate = 1};
    return tlm_get_type(types, key, (telemetry_span){name, name_size}, &type);
}

/// What follows it may be the entry of another thread.
static void making_a_type_writes_nothing_beyond_its_entry(void **state) {
    (void)state;
    static tlm_types first, second;
    for (size_t name_size = 1; name_size <= 64; name_size++) {
        add_enum_type(&first, name_size, name_size, 1);
        char *next = second.entries + tlm_load(&first.entry_bytes);
        *next = 1;
        assert_non_null(add_enum_type(&second, name_size, name_size, 1));
        assert_int_equal(*next, 1);
        *next = 0;
    }
}

static void large_types_leave_room_for_names_warnings_and_rules(void **state) {
    (void)state;
    static tlm_types types;
    uint64_t key = 1;
    while (add_enum_type(&types, key, 1, 3000)) key++;
    assert_in_range(key, 50, 200);
    telemetry_span name = {"door", 4};
    assert_non_null(tlm_get_type(&types, tlm_name_key(name), name, NULL));
    assert_true(tlm_is_first_warning(&types, (telemetry_span){"gate", 4}));
    assert_true(tlm_set_rate_limit(&types, (telemetry_span){"hatch", 5}, 1));
}

static void drops_are_reported_by_the_next_event_that_is_kept(void **state) {
    test_rig *rig = *state;
    telemetry *t = rig_start_with_file(rig);
    emit_step(t, 0);
    telemetry_emit(t, "", NULL, 0);
    emit_step(t, 1);
    emit_step(t, 2);
    rig_stop(rig);
    assert_event_names(rig, "step step events_dropped step");
}

static void what_lies_behind_a_string_never_reaches_the_spool(void **state) {
    test_rig *rig = *state;
    telemetry *t = rig_start_with_file(rig);
    telemetry_emit(t, "e\0PRIVATE", (telemetry_field[]){telemetry_string("k", "v\0PRIVATE")}, 1);
    telemetry_emit(t, "e\0PRIVATE", NULL, 0);
    assert_int_equal(count_in_spool(rig, "IVATE"), 0);
}

static void a_structs_padding_and_pointers_never_reach_the_spool(void **state) {
    test_rig *rig = *state;
    typedef struct {
        bool is_open;
        double angle;
        const char *door;
        float speed;
    } padded;
    const telemetry_member members[] = {
        {"is_open", 7, TELEMETRY_TYPE_BOOL, .offset = offsetof(padded, is_open)},
        {"door", 4, TELEMETRY_TYPE_STRING, .offset = offsetof(padded, door)},
        {"angle", 5, TELEMETRY_TYPE_DOUBLE, .offset = offsetof(padded, angle)},
        {"speed", 5, TELEMETRY_TYPE_FLOAT, .offset = offsetof(padded, speed)}};
    telemetry_event_type type = {sizeof type, 0, "swung", 5, 4, members, 1, .fingerprint = 7};
    padded values;
    memcpy(&values, "\1SECRET", 8);
    values.angle = values.speed = 2;
    values.door = "gate";
    telemetry_emit_typed(rig_start_with_file(rig), &type, &values);
    assert_int_equal(count_in_spool(rig, "gate"), 1);
    assert_int_equal(count_in_spool(rig, "SEC"), 0);
    assert_int_equal(count_bytes_in_spool(rig, &values.door, sizeof values.door), 0);
}

static void a_string_may_end_where_its_memory_does(void **state) {
    test_rig *rig = *state;
#ifdef _WIN32
    (void)rig;
    skip();
#else
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_int_equal(mprotect(pages + page, page, PROT_NONE), 0);
    memset(pages, 'x', page - 1);
    telemetry *t = rig_start_with_file(rig);
    for (size_t size = 1; size < 80; size++) {
        const char *text = pages + page - 1 - size;
        telemetry_emit(t, text, (telemetry_field[]){telemetry_string(text, text)}, 1);
        telemetry_emit_enemy_killed(t, &(telemetry_enemy_killed){.enemy = text});
    }
    rig_stop(rig);
    rig_read(rig);
    for (size_t size = 1; size < 80; size++)
        assert_int_equal(rig_count(rig, pages + page - 1 - size), 1);
    munmap(pages, 2 * page);
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(a_file_gets_the_lines_that_any_other_sink_does),
        test_with_rig(types_beyond_what_the_spool_has_room_for_are_written_too),
        test_with_rig(a_journal_gets_the_same_marks_whatever_the_sink),
        test_with_rig(a_name_and_its_keys_are_stored_once_even_beside_a_rule),
        test_with_rig(a_rule_set_in_play_holds_for_a_type_already_seen_and_for_no_other),
        test_with_rig(any_number_of_made_up_names_is_kept_and_leaves_room_for_rules),
        cmocka_unit_test(making_a_type_writes_nothing_beyond_its_entry),
        cmocka_unit_test(large_types_leave_room_for_names_warnings_and_rules),
        test_with_rig(drops_are_reported_by_the_next_event_that_is_kept),
        test_with_rig(what_lies_behind_a_string_never_reaches_the_spool),
        test_with_rig(a_structs_padding_and_pointers_never_reach_the_spool),
        test_with_rig(a_string_may_end_where_its_memory_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
