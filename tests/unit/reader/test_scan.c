#include "support/test.h"

#include "json/token.h"

#include <string.h>

typedef const char *finder(const char *at, const char *end);

/// Each text is a block of its exact size, so that AddressSanitizer sees a read past its end.
static void assert_agree_on_every_byte_and_place(finder *fast, finder *scalar) {
    for (size_t size = 1; size <= 50; size++) {
        char *text = malloc(size);
        assert_non_null(text);
        for (size_t place = 0; place < size; place++) {
            for (int byte = 0; byte < 256; byte++) {
                memset(text, 'a', size);
                text[place] = (char)byte;
                assert_ptr_equal(fast(text, text + size), scalar(text, text + size));
            }
        }
        free(text);
    }
}

static void vector_search_for_specials_agrees_with_the_scalar_one(void **state) {
    (void)state;
    assert_agree_on_every_byte_and_place(tlm_find_special, tlm_find_special_scalar);
}

static void vector_search_for_breaks_agrees_with_the_scalar_one(void **state) {
    (void)state;
    assert_agree_on_every_byte_and_place(tlm_find_break, tlm_find_break_scalar);
}

static void searches_stop_at_the_first_of_several(void **state) {
    (void)state;
    const char text[] = "twenty plain letters\\ \"quoted\" \r\n and as many again after them";
    const char *end = text + sizeof text - 1;
    assert_ptr_equal(tlm_find_special(text, end), strchr(text, '\\'));
    assert_ptr_equal(tlm_find_break(text, end), strchr(text, '\r'));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vector_search_for_specials_agrees_with_the_scalar_one),
        cmocka_unit_test(vector_search_for_breaks_agrees_with_the_scalar_one),
        cmocka_unit_test(searches_stop_at_the_first_of_several),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
