/// Journals that a person, or another program, wrote.
#include "rig.h"

/// Says what arrived, and on which frame.
static void assert_plays(rig *r, const char *expected) {
    tlm_text seen = {0};
    while (!telemetry_get_replay_status(r->t).at_end) {
        begin_frame(r);
        int frame = (int)r->clock.frame;
        for (telemetry_input in; next_input(r, NULL, &in);) {
            tlm_text_printf(&seen, "%d:%s%c%u,%g ", frame, in.text ? in.text : in.key,
                            in.down ? '+' : '-', in.modifiers, in.x);
        }
        for (telemetry_span data; next_data(r, "server", (telemetry_span){0}, &data);)
            tlm_text_printf(&seen, "%d:[%.*s] ", frame, (int)data.size, data.data);
        end_frame(r, 16);
    }
    assert_string_equal(tlm_text_string(&seen), expected);
    tlm_text_free(&seen);
}

static void inputs_alone_are_a_script_in_any_order(void **state) {
    rig *r = *state;
    replay_script(r, "{'kind':'input','frame':7,'type':'keyboard','key':'w','state':'up'}\n"
                     "{'kind':'input','type':'command','text':'quit'}\n"
                     "{'kind':'input','frame':2,'type':'keyboard','key':'w','state':true}\n"
                     "{'kind':'input','frame':3,'type':'data','channel':'server','text':'hi'}");
    assert_plays(r, "2:w+0,0 3:[hi] 7:w-0,0 7:quit-0,0 ");
    assert_int_equal(r->clock.time_ns, 8 * 16000000);
    assert_int_equal(r->warning_count, 0);
    assert_faithful(r, "0 marks, all as recorded");
}

static void another_programs_shapes_are_read_and_its_extras_skipped(void **state) {
    rig *r = *state;
    replay_script(
        r, "{'kind':'header','python':'3.12.3','seed':13097442885663472141}\r\n\r\n"
           "{'kind':'weather','t':0,'frame':0}\r\n"
           "{'kind':'input','t':0.1,'frame':1,'type':'pointer','x':1.5,'y':2,'pick':true}\r\n"
           "{'kind':'input','frame':2,'type':'keyboard','key':'a','state':1,'modifiers':[1,0,1]}\n"
           "{'kind':'frames','t':0,'frame':0,'ms':[16.5,800],'draw_ms':[1,2]}\n"
           "{'kind':'frames','ms':[0.25]}\n");
    assert_int_equal(telemetry_seed(r->t), 13097442885663472141u);
    assert_plays(r, "1:-0,1.5 2:a+5,0 ");
    assert_int_equal(r->clock.time_ns, 816750000);
    assert_int_equal(r->warning_count, 0);
}

/// The series was packed apart from the library, from docs/journal-format.md.
static void packed_frame_times_mean_what_the_format_says(void **state) {
    rig *r = *state;
    const uint64_t expected_us[] = {16670, 17020, 16300, 812400, 16550, 0};
    replay_script(r, "{'kind':'frames','count':6,'ms_packed':'CFA0mZivAAm4UAAm3hA0N'}");
    for (size_t i = 0; i < COUNT_OF(expected_us); i++) {
        idle(r, 1);
        assert_int_equal(r->clock.delta_ns, expected_us[i] * 1000);
    }
}

static void a_script_checks_only_the_marks_and_fields_that_it_names(void **state) {
    rig *r = *state;
    for (int64_t level = 2; level <= 3; level++) {
        replay_script(r, "{'kind':'mark','frame':0,'name':'won','fields':{'level':2.0}}");
        begin_frame(r);
        mark_number(r, "noise", 1);
        telemetry_field fields[] = {telemetry_int("score", 9), telemetry_int("level", level)};
        telemetry_mark(r->t, "won", fields, 2);
        end_frame(r, 16);
        assert_int_equal(telemetry_finish_replay(r->t), level == 2);
    }
}

static void a_script_leaves_live_the_channels_that_it_does_not_name(void **state) {
    rig *r = *state;
    replay_script(r, "{'kind':'end','frames':3}");
    assert_true(next_data(r, "map", (telemetry_span){"gym", 3}, &(telemetry_span){0}));
    assert_true(telemetry_load_landed(r->t, "map", NULL, NULL));
}

static void a_mistake_gets_its_file_line_and_cause(void **state) {
    rig *r = *state;
    const char *mistakes[][2] = {
        {"{'type':'keyboard','key':'w','state':1}", "a record needs \"kind\""},
        {"{'kind':'Input ','type':'quit'}", "\"kind\" takes lower-case letters only"},
        {"{'kind':'input','type':'command'}", "a command needs \"text\""},
        {"{'kind':'input','type':'keybaord'}", "\"type\" is not a known type of input"},
        {"{'kind':'input','type':'keyboard','key':'w'}", "this input needs \"state\""},
        {"{'kind':'input','type':'keypress'}", "this input needs \"key\""},
        {"{'kind':'input','type':'mousemove','x':'left'}", "this input cannot have that \"x\""},
        {"{'kind':'input','type':'quit','frame':-1}", "\"frame\" is not a whole number"},
        {"{'kind':'input','type':'data','bytes':'#'}", "\"bytes\" is not base64"},
        {"{'kind':'frames','ms':[16,'slow']}", "\"ms\" holds something that is not a number"},
        {"{'kind':'mark','fields':{}}", "a mark needs \"name\""},
        {"{'kind':'entropy','seed':'lucky'}", "\"seed\" is not a whole number"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        tlm_text text = {0};
        tlm_text_printf(&text, "{'kind':'header'}\n%s\n{'kind':'end','frames':1}", mistakes[i][0]);
        replay_script(r, tlm_text_string(&text));
        tlm_text_clear(&text);
        tlm_text_printf(&text, "run.jsonl:2: %s", mistakes[i][1]);
        assert_one_warning(r, tlm_text_string(&text));
        assert_false(telemetry_finish_replay(r->t));
        tlm_text_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(inputs_alone_are_a_script_in_any_order),
        test_with_rig(another_programs_shapes_are_read_and_its_extras_skipped),
        test_with_rig(packed_frame_times_mean_what_the_format_says),
        test_with_rig(a_script_checks_only_the_marks_and_fields_that_it_names),
        test_with_rig(a_script_leaves_live_the_channels_that_it_does_not_name),
        test_with_rig(a_mistake_gets_its_file_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
