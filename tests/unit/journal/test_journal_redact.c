/// Credentials on a command line and in variables.
#include "support/test.h"

#include "journal/api/journal.h"

static void assert_shown_as(const char *first, const char *second, const char *expected) {
    tlm_text json = {0};
    char *argv[] = {(char *)first, (char *)second};
    tlm_add_redacted_arguments(&json, 2, argv);
    assert_string_equal(tlm_text_string(&json), expected);
    tlm_text_free(&json);
}

static void credentials_are_hidden_however_they_are_passed(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"-password=two words&more", "[\"-password=***\"]"},
        {"--api-key=abc", "[\"--api-key=***\"]"},
        {"-AUTH_PASSWORD=abc", "[\"-AUTH_PASSWORD=***\"]"},
        {"-sessionToken:abc", "[\"-sessionToken:***\"]"},
        {"-dbPass=abc", "[\"-dbPass=***\"]"},
        {"-url=https://me:p@ss@host/v1", "[\"-url=https://***@host/v1\"]"},
        {"-url=https://host/?db=a&key=abc&n=1", "[\"-url=https://host/?db=a&key=***&n=1\"]"},
        {"gym?Password=abc", "[\"gym?Password=***\"]"},
        {"Authorization: Bearer abc", "[\"Authorization:***\"]"},
        {"-exec=wait 5; rcon_password abc", "[\"-exec=wait 5; rcon_password ***\"]"},
        {"{\"secret\":\"abc\"}", "[\"{\\\"secret\\\"***\"]"},
        {"-connect=me:abc@host:7777", "[\"-connect=***@host:7777\"]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) assert_shown_as(cases[i][0], NULL, cases[i][1]);
    assert_shown_as("--token", "abc", "[\"--token\",\"***\"]");
    assert_shown_as("+password", "abc", "[\"+password\",\"***\"]");
}

static void other_arguments_are_left_whole(void **state) {
    (void)state;
    const char *cases[] = {"-keyboard=us",    "-renderpass=3",           "-author=me",
                           "/opt/key/game",   "-connect=localhost:7777", "https://host/a@b",
                           "-icon=ui@2x.png", "-dir=C:/Игрок@1",         ""};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tlm_text expected = {0};
        tlm_text_printf(&expected, "[\"%s\",\"next\"]", cases[i]);
        assert_shown_as(cases[i], "next", tlm_text_string(&expected));
        tlm_text_free(&expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(credentials_are_hidden_however_they_are_passed),
        cmocka_unit_test(other_arguments_are_left_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
