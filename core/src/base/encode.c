#include "base/encode.h"

#include "base/bytes.h"

// Wall time

#define LAST_MS INT64_C(253402300799999) // The end of 9999

typedef struct date {
    uint32_t year, month, day;
} date;

static date date_of(uint32_t days_since_1970) {
    // Counted from 1 March of the year 0, the leap day is the last of its year and of its century.
    uint32_t quarter_days = 4 * (days_since_1970 + 719468) + 3;
    uint32_t century = quarter_days / 146097;
    uint32_t in_century = quarter_days % 146097 | 3;
    uint32_t year = 100 * century + in_century / 1461;
    uint32_t fifths = 5 * (in_century % 1461 / 4) + 2;
    uint32_t from_march = fifths / 153, day = fifths % 153 / 5 + 1;
    return from_march < 10 ? (date){year, from_march + 3, day}
                           : (date){year + 1, from_march - 9, day};
}

static char *put_time_part(char *out, uint32_t value, int width, char after) {
    for (int i = width; i-- > 0; value /= 10) out[i] = (char)('0' + value % 10);
    out[width] = after;
    return out + width + 1;
}

char *tlm_put_timestamp(char *out, int64_t unix_ms) {
    unix_ms = unix_ms < 0 ? 0 : unix_ms > LAST_MS ? LAST_MS : unix_ms;
    date today = date_of((uint32_t)(unix_ms / 86400000));
    uint32_t ms = (uint32_t)(unix_ms % 86400000);
    out = put_time_part(out, today.year, 4, '-');
    out = put_time_part(out, today.month, 2, '-');
    out = put_time_part(out, today.day, 2, 'T');
    out = put_time_part(out, ms / 3600000, 2, ':');
    out = put_time_part(out, ms / 60000 % 60, 2, ':');
    out = put_time_part(out, ms / 1000 % 60, 2, '.');
    return put_time_part(out, ms % 1000, 3, 'Z');
}

char *tlm_put_file_stamp(char *out, int64_t unix_ms) {
    char full[TLM_TIMESTAMP_LENGTH];
    tlm_put_timestamp(full, unix_ms);
    for (const char *at = full; *at != '.'; at++) {
        if (*at != '-' && *at != ':') *out++ = *at;
    }
    *out = 'Z';
    return out + 1;
}

// UUIDs

char *tlm_put_uuid(char *out, const uint8_t uuid[16]) {
    out = TLM_PUT(tlm_put_hex(out, uuid, 4), "-");
    for (int at = 4; at < 10; at += 2) out = TLM_PUT(tlm_put_hex(out, uuid + at, 2), "-");
    return tlm_put_hex(out, uuid + 10, 6);
}

bool tlm_parse_uuid(const char *text, uint8_t uuid[16]) {
    bool is_braced = *text == '{';
    text += is_braced;
    for (int i = 0; i < 16; i++, text += 2) {
        if (*text == '-' && i >= 4 && i <= 10 && i % 2 == 0) text++;
        int high = tlm_hex_value(text[0]);
        int low = high < 0 ? -1 : tlm_hex_value(text[1]);
        if (low < 0) return false;
        uuid[i] = (uint8_t)(high << 4 | low);
    }
    return strcmp(text, is_braced ? "}" : "") == 0;
}

void tlm_set_uuid_version(uint8_t uuid[16], unsigned version) {
    uuid[6] = (uint8_t)(version << 4 | (uuid[6] & 0x0fu));
    uuid[8] = (uint8_t)(0x80u | (uuid[8] & 0x3fu));
}

void tlm_event_uuid(int64_t unix_ms, uint64_t instance_id, uint64_t seq, uint8_t uuid[16]) {
    for (int i = 0; i < 6; i++) uuid[i] = (uint8_t)((uint64_t)unix_ms >> (40 - 8 * i));
    for (int i = 0; i < 6; i++) uuid[6 + i] = (uint8_t)(instance_id >> (56 - 8 * i));
    for (int i = 0; i < 4; i++) uuid[12 + i] = (uint8_t)(seq >> (24 - 8 * i));
    tlm_set_uuid_version(uuid, 7);
}

// Base64

char tlm_base64_digit(unsigned value) {
    return "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[value & 63];
}

int tlm_base64_value(char digit) {
    if (digit >= 'A' && digit <= 'Z') return digit - 'A';
    if (digit >= 'a' && digit <= 'z') return digit - 'a' + 26;
    if (digit >= '0' && digit <= '9') return digit - '0' + 52;
    if (digit == '+') return 62;
    return digit == '/' ? 63 : -1;
}

char *tlm_put_base64(char *out, const void *bytes, size_t size) {
    const uint8_t *in = bytes;
    for (size_t at = 0; at < size; at += 3, out += 4) {
        size_t left = size - at;
        unsigned group = (unsigned)in[at] << 16;
        if (left > 1) group |= (unsigned)in[at + 1] << 8;
        if (left > 2) group |= in[at + 2];
        for (unsigned i = 0; i < 4; i++) out[i] = tlm_base64_digit(group >> (18 - 6 * i));
        if (left < 3) out[3] = '=';
        if (left < 2) out[2] = '=';
    }
    return out;
}

char *tlm_put_unbase64(char *out, const char *text, size_t size) {
    while (size > 0 && text[size - 1] == '=') size--;
    if (size % 4 == 1) return NULL;
    unsigned bits = 0;
    unsigned bit_count = 0;
    for (size_t i = 0; i < size; i++) {
        int value = tlm_base64_value(text[i]);
        if (value < 0) return NULL;
        bits = bits << 6 | (unsigned)value;
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        *out++ = (char)(bits >> bit_count & 255);
    }
    return out;
}
