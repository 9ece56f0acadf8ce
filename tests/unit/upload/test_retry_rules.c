#include "support/test.h"

#include "upload/backoff.h"
#include "upload/reply.h"

#include <string.h>

static void waits_double_up_to_the_ceiling_and_stay_there(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 100; seed++) {
        tlm_backoff backoff = {.first_ms = 2000, .max_ms = 300000, .seed = seed};
        for (uint32_t failures = 0, window_ms = 2000; failures < 100; failures++) {
            assert_in_range(tlm_backoff_next_ms(&backoff, 0), window_ms / 2, window_ms);
            window_ms = window_ms < 150000 ? window_ms * 2 : 300000;
        }
    }
}

static void clients_that_are_told_one_time_come_back_spread_out_after_it(void **state) {
    (void)state;
    unsigned tenths[11] = {0};
    uint64_t seed = 1;
    for (int client = 0; client < 1000; client++) {
        tlm_backoff backoff = {.first_ms = 2000, .max_ms = 300000, .seed = next_random(&seed)};
        uint32_t wait_ms = tlm_backoff_next_ms(&backoff, 600);
        assert_in_range(wait_ms, 600000, 601000);
        tenths[(wait_ms - 600000) / 100]++;
    }
    for (int i = 0; i < 10; i++) assert_in_range(tenths[i], 60, 140);
}

static void a_server_cannot_ask_for_more_than_a_day(void **state) {
    (void)state;
    tlm_backoff backoff = {.first_ms = 2000, .max_ms = 300000};
    assert_in_range(tlm_backoff_next_ms(&backoff, UINT64_MAX), 86400000, 86401000);
}

static tlm_verdict judge(telemetry_upload_format format, int status, const char *text) {
    return tlm_judge_reply(&(tlm_reply){.status = status, .text = {text, strlen(text)}}, format);
}

static void otlp_repeats_a_request_only_after_four_statuses_or_no_answer(void **state) {
    (void)state;
    assert_int_equal(judge(TELEMETRY_UPLOAD_OTLP, 0, ""), TLM_VERDICT_BUSY);
    for (int status = 200; status < 600; status++) {
        tlm_verdict verdict = judge(TELEMETRY_UPLOAD_OTLP, status, "");
        assert_int_equal(verdict == TLM_VERDICT_BUSY || verdict == TLM_VERDICT_UNCLEAR,
                         status == 429 || (status >= 502 && status <= 504));
    }
}

static void clickhouses_own_code_says_what_a_500_means(void **state) {
    (void)state;
    const telemetry_upload_format format = TELEMETRY_UPLOAD_CLICKHOUSE;
    assert_int_equal(judge(format, 500, "Code: 27, e.displayText()"), TLM_VERDICT_BAD_DATA);
    assert_int_equal(judge(format, 500, "Code: 252. DB::Exception"), TLM_VERDICT_BUSY);
    assert_int_equal(judge(format, 500, "Code: 164, readonly"), TLM_VERDICT_WRONG_KEY);
    assert_int_equal(judge(format, 500, "Code: "), TLM_VERDICT_UNCLEAR);
    assert_int_equal(judge(TELEMETRY_UPLOAD_NDJSON, 500, "Code: 27"), TLM_VERDICT_UNCLEAR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waits_double_up_to_the_ceiling_and_stay_there),
        cmocka_unit_test(clients_that_are_told_one_time_come_back_spread_out_after_it),
        cmocka_unit_test(a_server_cannot_ask_for_more_than_a_day),
        cmocka_unit_test(otlp_repeats_a_request_only_after_four_statuses_or_no_answer),
        cmocka_unit_test(clickhouses_own_code_says_what_a_500_means),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
