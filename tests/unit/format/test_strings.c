#include "base/encode.h"
#include "base/escape.h"
#include "support/test.h"

#include <jansson.h>
#include <string.h>
#include <time.h>

static void assert_escaped(const char *text, const char *expected) {
    char json[TLM_JSON_STRING_SIZE(64) + 1];
    *tlm_put_json_string(json, text, strlen(text)) = '\0';
    assert_string_equal(json, expected);
}

static void no_control_character_is_left_bare(void **state) {
    (void)state;
    assert_escaped("a\"b\\c\n\t", "\"a\\\"b\\\\c\\n\\t\"");
    assert_escaped("\x1b[2J\x7f\xc2\x9b", "\"\\u001b[2J\\u007f\\u009b\"");
    assert_escaped("Игрок €😀", "\"Игрок €😀\"");
}

static void bytes_that_are_not_utf8_become_the_replacement_character(void **state) {
    (void)state;
    assert_escaped("x\xffy", "\"x�y\"");
    assert_escaped("\xc0\x80", "\"��\"");           // Overlong
    assert_escaped("\xed\xa0\x80", "\"���\"");      // A surrogate
    assert_escaped("\xf4\x90\x80\x80", "\"����\""); // Past U+10FFFF
    assert_escaped("x\xe2\x82", "\"x��\"");         // Cut short
}

static void any_bytes_give_a_string_that_jansson_reads(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int round = 0; round < 30000; round++) {
        char text[40], json[TLM_JSON_STRING_SIZE(sizeof text)];
        size_t size = next_random(&seed) % sizeof text;
        for (size_t i = 0; i < size; i++) {
            uint64_t draw = next_random(&seed);
            text[i] = (char)(draw % 16 == 0 ? draw >> 8 : 'a' + draw % 26);
        }
        size_t json_size = (size_t)(tlm_put_json_string(json, text, size) - json);
        json_t *parsed = json_loadb(json, json_size, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
        json_t *original = json_stringn(text, size);
        assert_non_null(parsed);
        if (original) assert_true(json_equal(parsed, original));
        if (!original) assert_true(json_string_length(parsed) > size);
        json_decref(parsed);
        json_decref(original);
    }
}

static void only_a_plain_byte_is_copied_as_it_is_at_any_place(void **state) {
    (void)state;
    for (size_t size = 0; size < 40; size++) {
        for (size_t trial = 0; trial < 40 * 256; trial++) {
            char text[40], quick[TLM_JSON_STRING_SIZE(40)], plain[sizeof quick];
            memset(text, 'a', sizeof text);
            text[trial / 256] = (char)trial;
            *tlm_put_short_json_string(quick, text, size) = '\0';
            *tlm_put_json_string(plain, text, size) = '\0';
            assert_string_equal(quick, plain);
            size_t byte = trial % 256;
            bool is_plain =
                trial / 256 >= size || (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\');
            assert_int_equal(strlen(plain) == size + 2 && !memcmp(plain + 1, text, size), is_plain);
        }
    }
}

static void timestamps_agree_with_the_c_library(void **state) {
    (void)state;
    uint64_t seed = 4;
    for (int i = 0; i < 20000; i++) {
        time_t seconds = (time_t)(next_random(&seed) % UINT64_C(30000000000));
        char ours[TLM_TIMESTAMP_LENGTH + 1], expected[64];
        *tlm_put_timestamp(ours, (int64_t)seconds * 1000 + 7) = '\0';
        strftime(expected, sizeof expected, "%Y-%m-%dT%H:%M:%S.007Z", gmtime(&seconds));
        assert_string_equal(ours, expected);
    }
}

static void a_clock_that_is_far_out_still_gives_a_timestamp(void **state) {
    (void)state;
    char text[TLM_TIMESTAMP_LENGTH + 1] = {0};
    tlm_put_timestamp(text, -5);
    assert_string_equal(text, "1970-01-01T00:00:00.000Z");
    tlm_put_timestamp(text, INT64_MAX);
    assert_string_equal(text, "9999-12-31T23:59:59.999Z");
}

static void a_uuid_is_read_as_engines_write_it(void **state) {
    (void)state;
    static const char *const forms[] = {"0f8fad5b-d9cb-469f-a165-70867728950e",
                                        "0F8FAD5BD9CB469FA16570867728950E",
                                        "{0F8FAD5B-D9CB-469F-A165-70867728950E}"};
    uint8_t uuid[16];
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        char text[TLM_UUID_LENGTH + 1];
        assert_true(tlm_parse_uuid(forms[i], uuid));
        *tlm_put_uuid(text, uuid) = '\0';
        assert_string_equal(text, forms[0]);
    }
    assert_false(tlm_parse_uuid("0f8fad5b-d9cb-469f-a165-70867728950", uuid));
    assert_false(tlm_parse_uuid("0f8fad5b-d9cb-469f-a165-70867728950e0", uuid));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_control_character_is_left_bare),
        cmocka_unit_test(bytes_that_are_not_utf8_become_the_replacement_character),
        cmocka_unit_test(any_bytes_give_a_string_that_jansson_reads),
        cmocka_unit_test(only_a_plain_byte_is_copied_as_it_is_at_any_place),
        cmocka_unit_test(timestamps_agree_with_the_c_library),
        cmocka_unit_test(a_clock_that_is_far_out_still_gives_a_timestamp),
        cmocka_unit_test(a_uuid_is_read_as_engines_write_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
