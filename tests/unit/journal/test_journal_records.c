/// What a journal holds, as another JSON parser reads it.
#include "rig.h"

#include "journal/format/journal_record.h"
#include "platform/process.h"
#include "platform/thread.h"

#include <stdio.h>

static json_int_t number_in(const json_t *record, const char *key) {
    return json_integer_value(json_object_get(record, key));
}

static void the_header_says_what_ran_and_with_what(void **state) {
    rig *r = *state;
    telemetry_field settings[] = {telemetry_int("bots", 4), telemetry_string("map", "gym")};
    r->options = (telemetry_journal_config){
        .settings = settings, .setting_count = 2, .window_width = 1280, .window_height = 720};
    r->config.build = "0.4.1+a1b2c3d";
    record(r, "-telemetry-seed=13097442885663472141");
    quit(r);
    json_t *header = only_record(r, "header");
    assert_has(header, "{'version':2,'build':'0.4.1+a1b2c3d','seed':'13097442885663472141',"
                       "'from':'launch','window':{'width':1280,'height':720},"
                       "'settings':{'bots':4,'map':'gym'}}");
    assert_int_equal(number_in(header, "pid"), tlm_process_id());
    assert_int_equal(json_array_size(json_object_get(header, "argv")), 3);
    assert_int_equal(json_string_length(json_object_get(header, "started")), 24);
    assert_null(json_object_get(header, "session_id"));
}

static void a_journal_begun_in_a_session_names_it(void **state) {
    rig *r = *state;
    launch(r, NULL);
    telemetry_begin_session(r->t, "0f8fad5b-d9cb-469f-a165-70867728950e");
    idle(r, 5);
    assert_int_equal(telemetry_start_journal(r->t, r->path.text), TELEMETRY_OK);
    idle(r, 3);
    telemetry_stop_journal(r->t, "reported");
    assert_has(only_record(r, "header"),
               "{'session_id':'0f8fad5b-d9cb-469f-a165-70867728950e','from':'play'}");
    assert_has(only_record(r, "end"), "{'frames':3,'reason':'reported'}");
    assert_string_equal(telemetry_journal_path(r->t), r->path.text);
}

static void records_carry_their_time_and_frame(void **state) {
    rig *r = *state;
    record(r, NULL);
    idle(r, 100);
    begin_frame(r);
    telemetry_input key = key_down("w");
    next_input(r, &key, NULL);
    r->now_ns += 5000000;
    mark_number(r, "lap", 2);
    telemetry_record_log(r->t, TELEMETRY_LEVEL_WARNING, "audio", "no \"device\"\n");
    end_frame(r, 11);
    quit(r);
    assert_has(only_record(r, "input"),
               "{'t':1.6,'frame':100,'type':'keyboard','key':'w','state':1}");
    assert_has(json_array_get(records_of(r, "mark"), 1),
               "{'t':1.605,'frame':100,'name':'lap','fields':{'n':2}}");
    assert_has(only_record(r, "log"), "{'t':1.605,'frame':100,'level':'WARNING','logger':'audio',"
                                      "'message':'no \\'device\\'\\n'}");
    assert_has(only_record(r, "end"), "{'t':1.616,'frame':101,'frames':101,'reason':'quit'}");
}

static void blocks_of_frames_total_their_phases_and_stalls(void **state) {
    rig *r = *state;
    record(r, NULL);
    for (int frame = 0; frame < 522; frame++) {
        begin_frame(r);
        telemetry_begin_phase(r->t, "update");
        r->now_ns += frame == 515 ? 800000000 : 1000000;
        telemetry_begin_phase(r->t, TELEMETRY_PHASE_DRAW);
        end_frame(r, 9);
    }
    quit(r);
    json_t *blocks = records_of(r, "frames");
    assert_int_equal(json_array_size(blocks), 2);
    assert_has(json_array_get(blocks, 0), "{'frame':0,'count':512,'stalls':0}");
    assert_has(json_array_get(blocks, 1), "{'t':5.12,'frame':512,'count':10,'stalls':1,"
                                          "'phases_ms':{'update':809.0,'draw':90.0}}");
}

static void describe_player(void *user, telemetry_section *section) {
    telemetry_add_row(section, telemetry_uint("frame", ((rig *)user)->clock.frame));
    telemetry_add_row(section, telemetry_string("weapon", "axe"));
}

static void add_row(void *user, const char *title, const char *key, const char *value) {
    tlm_text_printf(user, "%s.%s=%s\n", title, key, value);
}

static void assert_overlay_shows(rig *r, const char *rows) {
    tlm_text overlay = {0};
    telemetry_visit_sections(r->t, add_row, &overlay);
    assert_contains(tlm_text_string(&overlay), rows);
    tlm_text_free(&overlay);
}

static void one_provider_serves_the_overlay_and_a_sample_every_five_seconds(void **state) {
    rig *r = *state;
    record(r, "-telemetry-seed=7");
    telemetry_register_section(r->t, "Player", describe_player, r);
    idle(r, 700);
    assert_overlay_shows(r, "Player.frame=700\nPlayer.weapon=axe\nSession.recording=run.jsonl\n"
                            "Session.seed=7\nSession.frame=700\nSession.records=7\nSession.size=");
    quit(r);
    json_t *samples = records_of(r, "state");
    assert_int_equal(json_array_size(samples), 3);
    assert_has(json_object_get(json_array_get(samples, 1), "sections"),
               "{'Player':{'frame':314,'weapon':'axe'}}");
}

static void the_session_section_follows_a_replay(void **state) {
    rig *r = *state;
    replay_script(r, "{'kind':'header','seed':7}\n{'kind':'mark','frame':8,'name':'lap'}\n");
    idle(r, 4);
    assert_overlay_shows(r, "Session.replay=run.jsonl\nSession.seed=7\nSession.frame=4 of 9\n"
                            "Session.verdict=0 of 1 mark as recorded so far\n");
    idle(r, 6);
    assert_overlay_shows(r, "Session.frame=9 of 9, now live\n");
}

static json_int_t total_of(const json_t *records) {
    json_int_t total = 0;
    for (size_t i = 0; i < json_array_size(records); i++) {
        json_int_t repeats = number_in(json_array_get(records, i), "repeats");
        total += repeats ? repeats : 1;
    }
    return total;
}

static void a_million_identical_errors_are_counted_and_the_session_still_ends(void **state) {
    rig *r = *state;
    record(r, NULL);
    telemetry_memory *events = telemetry_memory_create(NULL);
    telemetry_set_sink(r->t, telemetry_memory_sink(events));
    telemetry_begin_session(r->t, NULL);
    for (int i = 0; i < 1000003; i++)
        telemetry_record_log(r->t, TELEMETRY_LEVEL_ERROR, "render", "no texture");
    quit(r);
    json_t *lines = records_of(r, "log");
    assert_in_range(json_array_size(lines), 2, 10);
    assert_int_equal(total_of(lines), 1000003);
    assert_int_equal(telemetry_memory_count(events, "session_ended"), 1);
    assert_has(only_record(r, "end"), "{'reason':'quit'}");
    telemetry_memory_destroy(events);
}

static void counts_hold_among_thousands_of_different_lines(void **state) {
    rig *r = *state;
    record(r, NULL);
    for (int i = 0; i < 3000; i++) {
        char message[32];
        snprintf(message, sizeof message, "entity %d", i / 2);
        telemetry_record_log(r->t, TELEMETRY_LEVEL_INFO, NULL, message);
    }
    quit(r);
    assert_int_equal(total_of(records_of(r, "log")), 3000);
}

static void a_caught_failure_keeps_its_traceback_and_a_fatal_one_is_the_ending(void **state) {
    rig *r = *state;
    record(r, NULL);
    for (int i = 0; i < 25; i++)
        telemetry_record_exception(r->t, "LuaError", "nil", "ai.lua:4\r\nmain.lua:9\n", false);
    telemetry_record_exception(r->t, "Assert", "hp >= 0", NULL, true);
    quit(r);
    json_t *found = records_of(r, "exception");
    assert_int_equal(total_of(found), 26);
    assert_has(json_array_get(found, 0), "{'type':'LuaError','message':'nil','fatal':false,"
                                         "'traceback':['ai.lua:4','main.lua:9'],'thread':'game'}");
    json_t *fatal = json_array_get(found, 2);
    assert_has(fatal, "{'type':'Assert','fatal':true}");
    json_t *top = json_array_get(json_object_get(fatal, "traceback"), 0);
    tlm_stack_line line;
    assert_true(tlm_parse_stack_line(
        (telemetry_span){json_string_value(top), json_string_length(top)}, &line));
    assert_contains(line.module.data, "test_journal_records");
    assert_has(only_record(r, "end"), "{'reason':'exception'}");
}

static void a_mark_has_none_of_an_events_limits(void **state) {
    rig *r = *state;
    r->config.ring_bytes = 128 << 10;
    const size_t sizes[] = {300, 760, 770, 16000, 17000, 1 << 20};
    char *text = memset(test_malloc(1 << 20), 'x', 1 << 20);
    record(r, NULL);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        telemetry_field field = telemetry_sized_string("text", text, sizes[i]);
        telemetry_mark(r->t, "long", &field, 1);
    }
    quit(r);
    test_free(text);
    json_t *marks = records_of(r, "mark");
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        json_t *fields = json_object_get(json_array_get(marks, i + 1), "fields");
        assert_int_equal(json_string_length(json_object_get(fields, "text")), sizes[i]);
    }
    assert_int_equal(r->warning_count, 0);
}

static void talk(void *user) {
    rig *r = user;
    for (int i = 0; i < 1000; i++) {
        mark_number(r, "job", i);
        telemetry_emit(r->t, "job_done", NULL, 0);
        telemetry_record_log(r->t, TELEMETRY_LEVEL_INFO, "jobs", "done");
    }
}

static void four_threads_lose_nothing(void **state) {
    rig *r = *state;
    record(r, NULL);
    tlm_thread threads[4];
    for (int i = 0; i < 4; i++) assert_int_equal(tlm_thread_start(&threads[i], "job", talk, r), 0);
    idle(r, 1000);
    for (int i = 0; i < 4; i++) tlm_thread_join(&threads[i]);
    quit(r);
    json_t *marks = records_of(r, "mark");
    assert_int_equal(json_array_size(marks), 1 + 8000);
    assert_has(json_array_get(marks, 1), "{'worker':true}");
    assert_int_equal(total_of(records_of(r, "log")), 4000);
}

static void journals_start_and_stop_while_other_threads_mark(void **state) {
    rig *r = *state;
    r->config.ring_bytes = 1 << 20;
    launch(r, NULL);
    for (int round = 0; round < 20; round++) {
        tlm_thread thread;
        tlm_path_remove(r->path.text);
        assert_int_equal(telemetry_start_journal(r->t, r->path.text), TELEMETRY_OK);
        assert_int_equal(tlm_thread_start(&thread, "job", talk, r), 0);
        idle(r, 100 * round);
        telemetry_stop_journal(r->t, NULL);
        tlm_thread_join(&thread);
        assert_int_equal(number_in(only_record(r, "end"), "frames"), 100 * round);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(the_header_says_what_ran_and_with_what),
        test_with_rig(a_journal_begun_in_a_session_names_it),
        test_with_rig(records_carry_their_time_and_frame),
        test_with_rig(blocks_of_frames_total_their_phases_and_stalls),
        test_with_rig(one_provider_serves_the_overlay_and_a_sample_every_five_seconds),
        test_with_rig(the_session_section_follows_a_replay),
        test_with_rig(a_million_identical_errors_are_counted_and_the_session_still_ends),
        test_with_rig(counts_hold_among_thousands_of_different_lines),
        test_with_rig(a_caught_failure_keeps_its_traceback_and_a_fatal_one_is_the_ending),
        test_with_rig(a_mark_has_none_of_an_events_limits),
        test_with_rig(four_threads_lose_nothing),
        test_with_rig(journals_start_and_stop_while_other_threads_mark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
