#include "database/event_key.h"

#include "internal/base.h"

#include <string.h>

enum { STEM_AT = 6, STEM_SIZE = 6, SERIAL_AT = 12, SERIAL_SIZE = 4, IS_DIGIT = 16 };

// Upper case is left out on purpose: ids that differ only in case are different ids.
static const uint8_t digits[256] = {
    ['0'] = 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, ['a'] = 26, 27, 28, 29, 30, 31,
};

static bool read_hex(const char *text, uint8_t *bytes, size_t count) {
    unsigned all = IS_DIGIT;
    for (size_t i = 0; i < count; i++) {
        unsigned high = digits[(uint8_t)text[2 * i]], low = digits[(uint8_t)text[2 * i + 1]];
        all &= high & low;
        bytes[i] = (uint8_t)(high << 4 | (low & 15));
    }
    return all != 0;
}

static bool read_uuid(telemetry_span id, uint8_t uuid[16]) {
    const char *text = id.data;
    return id.size == TLM_UUID_LENGTH && text[8] == '-' && text[13] == '-' && text[18] == '-' &&
           text[23] == '-' && read_hex(text, uuid, 4) && read_hex(text + 9, uuid + 4, 2) &&
           read_hex(text + 14, uuid + 6, 2) && read_hex(text + 19, uuid + 8, 2) &&
           read_hex(text + 24, uuid + 10, 6);
}

static int64_t big_endian(const uint8_t *bytes, size_t count) {
    int64_t value = 0;
    for (size_t i = 0; i < count; i++) value = value << 8 | bytes[i];
    return value;
}

static bool stems_from(const uint8_t uuid[16], telemetry_span instance_id) {
    uint8_t made[16] = {0};
    if (instance_id.size < 2 * STEM_SIZE) return false;
    if (!read_hex(instance_id.data, made + STEM_AT, STEM_SIZE)) return false;
    tlm_set_uuid_version(made, 7);
    return memcmp(made + STEM_AT, uuid + STEM_AT, STEM_SIZE) == 0;
}

event_key event_key_of(telemetry_span event_id, telemetry_span instance_id, uint64_t seq) {
    event_key key = {0};
    key.is_uuid = read_uuid(event_id, key.uuid);
    key.has_stem = key.is_uuid && key.uuid[STEM_AT] >> 4 == 7;
    if (!key.has_stem) return key;
    key.stem = big_endian(key.uuid + STEM_AT, STEM_SIZE);
    key.serial = (uint32_t)big_endian(key.uuid + SERIAL_AT, SERIAL_SIZE);
    key.is_native = key.serial == seq && stems_from(key.uuid, instance_id);
    return key;
}

static void sql_other_id(sqlite3_context *context, int count, sqlite3_value **arguments) {
    (void)count;
    telemetry_span text = {.data = (const char *)sqlite3_value_text(arguments[0])};
    text.size = (size_t)sqlite3_value_bytes(arguments[0]);
    event_key key = event_key_of(text, (telemetry_span){0}, 0);
    if (key.is_uuid)
        sqlite3_result_blob(context, key.uuid, sizeof key.uuid, SQLITE_TRANSIENT);
    else
        sqlite3_result_value(context, arguments[0]);
}

int event_key_register(sqlite3 *db) {
    return sqlite3_create_function(db, "other_id", 1, SQLITE_UTF8 | SQLITE_DIRECTONLY, NULL,
                                   sql_other_id, NULL, NULL);
}
