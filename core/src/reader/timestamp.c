#include "reader/event.h"

#include "reader/token.h"

#define DATE_AND_TIME_SIZE 19 // 2026-12-25T04:54:26
#define OFFSET_SIZE 6         // +01:00; strftime leaves out the colon

/// Two digits' value, or a number that is out of every field's range.
static int two_digits(const char *text) {
    if (!tlm_is_digit(text[0]) || !tlm_is_digit(text[1])) return 10000;
    return (text[0] - '0') * 10 + (text[1] - '0');
}

static bool read_days(const char *text, int64_t *days) {
    static const int before_month[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    int year = two_digits(text) * 100 + two_digits(text + 2);
    int month = two_digits(text + 5);
    int day = two_digits(text + 8);
    if (text[4] != '-' || text[7] != '-') return false;
    if (year < 1 || year > 9999 || month < 1 || month > 12) return false;

    bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    int length = before_month[month] - before_month[month - 1] + (is_leap && month == 2);
    int past = year - 1;
    const int before_1970 = 719162;
    *days = past * 365 + past / 4 - past / 100 + past / 400 + before_month[month - 1] +
            (is_leap && month > 2) + day - 1 - before_1970;
    return day >= 1 && day <= length;
}

static bool read_minutes(const char *text, int *minutes) {
    int hour = two_digits(text);
    int minute = two_digits(text + 3);
    *minutes = hour * 60 + minute;
    return text[2] == ':' && hour < 24 && minute < 60;
}

/// Returns the fraction's end, or NULL when it has no digit.
static const char *read_milliseconds(const char *at, const char *end, int *milliseconds) {
    *milliseconds = 0;
    if (*at != '.') return at;
    const char *first = ++at;
    for (int weight = 100; at < end && tlm_is_digit(*at); at++, weight /= 10)
        *milliseconds += (*at - '0') * weight;
    return at > first ? at : NULL;
}

static bool read_offset(const char *at, const char *end, int *minutes) {
    *minutes = 0;
    if (end - at == 1) return *at == 'Z' || *at == 'z';
    if (end - at != OFFSET_SIZE && end - at != OFFSET_SIZE - 1) return false;
    if (end - at == OFFSET_SIZE && at[3] != ':') return false;
    const char text[] = {at[1], at[2], ':', end[-2], end[-1]};
    if (!read_minutes(text, minutes)) return false;
    if (*at == '-') *minutes = -*minutes;
    return *at == '-' || *at == '+';
}

bool tlm_parse_timestamp(telemetry_span text, int64_t *unix_ms) {
    if (text.size <= DATE_AND_TIME_SIZE) return false;
    const char *at = text.data;
    const char *end = at + text.size;
    int64_t days;
    int minutes, milliseconds, offset_minutes;
    int seconds = two_digits(at + 17);
    if (at[10] != 'T' && at[10] != 't' && at[10] != ' ') return false;
    if (!read_days(at, &days) || !read_minutes(at + 11, &minutes)) return false;
    if (at[16] != ':' || seconds > 60) return false;
    at = read_milliseconds(at + DATE_AND_TIME_SIZE, end, &milliseconds);
    if (!at || !read_offset(at, end, &offset_minutes)) return false;
    *unix_ms = ((days * 24 * 60 + minutes - offset_minutes) * 60 + seconds) * 1000 + milliseconds;
    return true;
}
