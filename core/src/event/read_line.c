#include "event/read_line.h"

#include "json/token.h"

#include <stdio.h>
#include <string.h>

#define SCHEMA_VERSION 1

typedef struct key_rule {
    char name[16];
    uint8_t name_size;
    uint8_t type;   ///< A tlm_json_type
    uint16_t field; ///< The offset of the event's field that holds it decoded, or NO_FIELD
} key_rule;

#define NO_FIELD UINT16_MAX
#define NAMED(name) name, sizeof(name) - 1
#define FIELD(member) offsetof(tlm_event_line, member)

static const key_rule rules[TLM_KEY_COUNT] = {
    {NAMED("schema_version"), TLM_JSON_NUMBER, NO_FIELD},
    {NAMED("event"), TLM_JSON_STRING, FIELD(name)},
    {NAMED("event_id"), TLM_JSON_STRING, FIELD(event_id)},
    {NAMED("timestamp_utc"), TLM_JSON_STRING, FIELD(timestamp_utc)},
    {NAMED("game_time"), TLM_JSON_NUMBER, NO_FIELD},
    {NAMED("session_id"), TLM_JSON_STRING, FIELD(session_id)},
    {NAMED("instance_id"), TLM_JSON_STRING, FIELD(instance_id)},
    {NAMED("seq"), TLM_JSON_NUMBER, FIELD(seq)},
    {NAMED("player_id"), TLM_JSON_STRING, FIELD(player_id)},
    {NAMED("is_server"), TLM_JSON_BOOL, FIELD(is_server)},
    {NAMED("party_size"), TLM_JSON_NUMBER, FIELD(party_size)},
    {NAMED("build"), TLM_JSON_STRING, FIELD(build)},
    {NAMED("map"), TLM_JSON_STRING, FIELD(map)},
    {NAMED("cheats_used"), TLM_JSON_BOOL, FIELD(cheats_used)},
    {NAMED("payload"), TLM_JSON_OBJECT, NO_FIELD},
    {NAMED("context"), TLM_JSON_OBJECT, NO_FIELD},
    {NAMED("sample_rate"), TLM_JSON_NUMBER, NO_FIELD},
    {NAMED("replayed"), TLM_JSON_BOOL, FIELD(replayed)},
};

const char *tlm_event_key_name(tlm_event_key key) {
    return rules[key].name;
}

tlm_event_key tlm_event_key_of(const tlm_json *member) {
    const tlm_json *name = tlm_json_key(member);
    for (tlm_event_key key = 0; key < TLM_KEY_COUNT; key++) {
        bool may_match = name->size - 2 == rules[key].name_size || (name->tag & TLM_JSON_ESCAPED);
        if (may_match && tlm_json_string_is_sized(name, rules[key].name, rules[key].name_size))
            return key;
    }
    return TLM_KEY_COUNT;
}

static void *field_of_json(tlm_event_line *event, tlm_event_key key) {
    return (char *)event + rules[key].field;
}

/// Puts a value, which may be null or NULL, in the event's `values` and in the field that decodes
/// it. A string with escapes is left as it was written. False for a value of the wrong type.
static bool set_envelope_key(tlm_event_line *event, tlm_event_key key, const tlm_json *value) {
    if (tlm_json_is(value, TLM_JSON_NULL)) value = NULL;
    if (value && tlm_json_type_of(value) != rules[key].type) return false;
    event->values[key] = value;
    if (rules[key].field == NO_FIELD) return true;

    if (rules[key].type == TLM_JSON_STRING) {
        telemetry_span *text = field_of_json(event, key);
        *text = value ? (telemetry_span){value->text + 1, value->size - 2} : (telemetry_span){0};
    } else if (rules[key].type == TLM_JSON_BOOL) {
        *(bool *)field_of_json(event, key) = tlm_json_is_true(value);
    } else {
        uint64_t *count = field_of_json(event, key);
        *count = 0;
        return !value || tlm_json_uint64(value, count);
    }
    return true;
}

static bool decode_strings(tlm_envelope_reader *reader, size_t line_size) {
    char *out = NULL;
    for (tlm_event_key key = 0; key < TLM_KEY_COUNT; key++) {
        const tlm_json *value = reader->event.values[key];
        if (!value || !(value->tag & TLM_JSON_ESCAPED)) continue;
        if (!out) {
            tlm_text_clear(&reader->decoded);
            out = tlm_text_room(&reader->decoded, line_size);
            if (!out) return false;
        }
        char *end = tlm_json_put_string(out, value);
        *(telemetry_span *)field_of_json(&reader->event, key) =
            (telemetry_span){out, (size_t)(end - out)};
        out = end;
    }
    return true;
}

static const char *expected_of(tlm_event_key key) {
    bool is_count = rules[key].type == TLM_JSON_NUMBER && rules[key].field != NO_FIELD;
    return is_count ? "a whole number from 0" : tlm_json_type_name(rules[key].type);
}

static bool refuse_line(char problem[TLM_PROBLEM_SIZE], const char *cause) {
    snprintf(problem, TLM_PROBLEM_SIZE, "%s", cause);
    return false;
}

bool tlm_envelope_read(tlm_envelope_reader *reader, const tlm_json *object,
                       char problem[TLM_PROBLEM_SIZE]) {
    static const tlm_json empty_object = {"{}", 2, TLM_JSON_OBJECT | 1u << TLM_JSON_NODES_SHIFT};
    reader->session_keys.size = reader->player_keys.size = 0;

    const tlm_json *values[TLM_KEY_COUNT + 1] = {0};
    TLM_JSON_EACH(member, object) values[tlm_event_key_of(member)] = member;
    if (!values[TLM_KEY_EVENT]) return refuse_line(problem, "not an event: it has no \"event\"");
    if (tlm_json_double_or(values[TLM_KEY_SCHEMA_VERSION], 0) > SCHEMA_VERSION)
        return refuse_line(problem, "\"schema_version\" is above 1; read it with a newer release");

    tlm_event_line *event = &reader->event;
    for (tlm_event_key key = 0; key < TLM_KEY_COUNT; key++) {
        if (set_envelope_key(event, key, values[key])) continue;
        snprintf(problem, TLM_PROBLEM_SIZE, "\"%s\" is not %s", rules[key].name, expected_of(key));
        return false;
    }
    if (!event->event_id.size)
        return refuse_line(problem,
                           "it has no \"event_id\"; `telemetry emit` gives lines an envelope");
    event->payload =
        event->values[TLM_KEY_PAYLOAD] ? event->values[TLM_KEY_PAYLOAD] : &empty_object;
    event->text = tlm_json_raw(object);
    event->object = object;
    if (!event->name.data) return refuse_line(problem, "\"event\" is not a string");
    return decode_strings(reader, object->size) || refuse_line(problem, "out of memory");
}

void tlm_envelope_reader_init(tlm_envelope_reader *reader, const telemetry_allocator *allocator) {
    memset(reader, 0, sizeof *reader);
    reader->payload_parser.allocator = allocator;
    reader->context_parser.allocator = allocator;
    reader->decoded.allocator = allocator;
}

void tlm_envelope_reader_free(tlm_envelope_reader *reader) {
    tlm_json_parser_free(&reader->payload_parser);
    tlm_json_parser_free(&reader->context_parser);
    tlm_text_free(&reader->decoded);
}

typedef struct match {
    tlm_envelope_reader *reader;
    const char *at;
    const char *end;
} match;

// Inlined, so that each comparison is of a known size and becomes a few instructions.
static inline bool take(match *m, const char *literal) {
    if (!tlm_starts_with(m->at, m->end, literal)) return false;
    m->at += strlen(literal);
    return true;
}

static bool take_scalar(match *m, tlm_event_key key) {
    tlm_json *node = &m->reader->scalars[key];
    tlm_token_error error;
    m->at = tlm_token_scalar(node, m->at, m->end, &error);
    return m->at && tlm_json_is_tidy(node) && set_envelope_key(&m->reader->event, key, node);
}

/// `take_scalar` for the strings that are new on every line, which are never empty or null.
static inline bool take_member_text(match *m, tlm_event_key key, telemetry_span *text) {
    if (!take(m, "\"")) return false;
    const char *start = m->at;
    const char *quote = tlm_find_special(start, m->end);
    if (quote == start || quote == m->end || *quote != '"') return false;
    m->at = tlm_token_done(&m->reader->scalars[key], start - 1, quote + 1, TLM_JSON_STRING);
    m->reader->event.values[key] = &m->reader->scalars[key];
    *text = (telemetry_span){start, (size_t)(quote - start)};
    return true;
}

static bool take_object(match *m, tlm_event_key key, tlm_json_parser *parser) {
    if (m->at == m->end || *m->at != '{') return false;
    const tlm_json *object = tlm_json_parse_member(parser, m->at, (size_t)(m->end - m->at));
    if (!object) return false;
    m->reader->event.values[key] = object;
    m->at += object->size;
    return true;
}

static bool take_session_keys(match *m) {
    return take(m, ",\"session_id\":") && take_scalar(m, TLM_KEY_SESSION_ID) &&
           take(m, ",\"instance_id\":") && take_scalar(m, TLM_KEY_INSTANCE_ID) &&
           take(m, ",\"seq\":");
}

static bool take_player_keys(match *m) {
    return take(m, ",\"player_id\":") && take_scalar(m, TLM_KEY_PLAYER_ID) &&
           take(m, ",\"is_server\":") && take_scalar(m, TLM_KEY_IS_SERVER) &&
           take(m, ",\"party_size\":") && take_scalar(m, TLM_KEY_PARTY_SIZE) &&
           take(m, ",\"build\":") && take_scalar(m, TLM_KEY_BUILD) && take(m, ",\"map\":") &&
           take_scalar(m, TLM_KEY_MAP) && take(m, ",\"cheats_used\":") &&
           take_scalar(m, TLM_KEY_CHEATS_USED) && take(m, ",\"payload\":");
}

/// The text ends with the next key, so equal bytes cannot be the start of a longer value.
static bool take_cached_keys(match *m, tlm_envelope_keys *cached, bool (*take_keys)(match *)) {
    size_t left = (size_t)(m->end - m->at);
    if (!cached->size || left < cached->size || memcmp(m->at, cached->text, cached->size) != 0) {
        size_t copied = left < sizeof cached->text ? left : sizeof cached->text;
        memcpy(cached->text, m->at, copied);
        match in_copy = {m->reader, cached->text, cached->text + copied};
        cached->size = take_keys(&in_copy) ? (size_t)(in_copy.at - cached->text) : 0;
    }
    m->at += cached->size;
    return cached->size != 0;
}

static bool take_optional_keys(match *m) {
    tlm_event_line *event = &m->reader->event;
    event->values[TLM_KEY_CONTEXT] = NULL;
    event->values[TLM_KEY_SAMPLE_RATE] = NULL;
    event->values[TLM_KEY_REPLAYED] = NULL;
    event->replayed = false;
    if (take(m, ",\"context\":") && !take_object(m, TLM_KEY_CONTEXT, &m->reader->context_parser))
        return false;
    if (take(m, ",\"sample_rate\":") && !take_scalar(m, TLM_KEY_SAMPLE_RATE)) return false;
    return !take(m, ",\"replayed\":") || take_scalar(m, TLM_KEY_REPLAYED);
}

bool tlm_envelope_match(tlm_envelope_reader *reader, telemetry_span line) {
    static const tlm_json version = {
        "1", 1, TLM_JSON_NUMBER | TLM_JSON_INTEGER | 1u << TLM_JSON_NODES_SHIFT};
    tlm_event_line *event = &reader->event;
    match m = {reader, line.data, line.data + line.size};
    bool matched = take(&m, TLM_EVENT_LINE_START "1,\"event\":") &&
                   take_member_text(&m, TLM_KEY_EVENT, &event->name) &&
                   take(&m, ",\"event_id\":") &&
                   take_member_text(&m, TLM_KEY_EVENT_ID, &event->event_id) &&
                   take(&m, ",\"timestamp_utc\":") &&
                   take_member_text(&m, TLM_KEY_TIMESTAMP_UTC, &event->timestamp_utc) &&
                   take(&m, ",\"game_time\":") && take_scalar(&m, TLM_KEY_GAME_TIME) &&
                   take_cached_keys(&m, &reader->session_keys, take_session_keys) &&
                   take_scalar(&m, TLM_KEY_SEQ) &&
                   take_cached_keys(&m, &reader->player_keys, take_player_keys) &&
                   take_object(&m, TLM_KEY_PAYLOAD, &reader->payload_parser) &&
                   take_optional_keys(&m) && take(&m, "}") && m.at == m.end;
    if (!matched) return false;
    event->values[TLM_KEY_SCHEMA_VERSION] = &version;
    event->payload = event->values[TLM_KEY_PAYLOAD];
    event->text = line;
    event->object = NULL;
    return true;
}

static bool is_clean(const tlm_event_line *event) {
    const tlm_json *context = event->values[TLM_KEY_CONTEXT];
    return !event->object && tlm_json_is_tidy(event->payload) &&
           (!context || tlm_json_is_tidy(context));
}

/// A null is kept where the line had one, or has to have the key.
static bool has_key(const tlm_event_line *event, tlm_event_key key) {
    if (event->values[key] || key == TLM_KEY_PAYLOAD) return true;
    if (!event->object) return key < TLM_KEY_PAYLOAD;
    return tlm_json_get(event->object, tlm_event_key_name(key)) != NULL;
}

static void write_members(tlm_text *out, const tlm_event_line *event) {
    const char *opener = "{\"";
    for (tlm_event_key key = 0; key < TLM_KEY_COUNT; key++) {
        if (!has_key(event, key)) continue;
        tlm_text_add_string(out, opener);
        tlm_text_add_string(out, tlm_event_key_name(key));
        tlm_text_add_string(out, "\":");
        tlm_json_write(out, key == TLM_KEY_PAYLOAD ? event->payload : event->values[key]);
        opener = ",\"";
    }
    TLM_JSON_EACH(member, event->object) {
        if (tlm_event_key_of(member) != TLM_KEY_COUNT) continue;
        tlm_text_add_string(out, ",");
        tlm_json_write(out, tlm_json_key(member));
        tlm_text_add_string(out, ":");
        tlm_json_write(out, member);
    }
    tlm_text_add_string(out, "}");
}

void tlm_event_write(tlm_text *out, const tlm_event_line *event) {
    if (is_clean(event))
        tlm_text_add(out, event->text.data, event->text.size);
    else
        write_members(out, event);
    tlm_text_add(out, "\n", 1);
}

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
    if (at == end || (*at != '.' && *at != ',')) return at;
    const char *first = ++at;
    for (int weight = 100; at < end && tlm_is_digit(*at); at++, weight /= 10)
        *milliseconds += (*at - '0') * weight;
    return at > first ? at : NULL;
}

static bool read_offset(const char *at, const char *end, int *minutes) {
    *minutes = 0;
    if (end - at > 1 && *at == ' ') at++;
    if (at == end || (end - at == 3 && memcmp(at, "UTC", 3) == 0)) return true;
    if (end - at == 1) return *at == 'Z' || *at == 'z';
    bool is_whole_hours = end - at == 3;
    if (!is_whole_hours && end - at != OFFSET_SIZE && end - at != OFFSET_SIZE - 1) return false;
    if (end - at == OFFSET_SIZE && at[3] != ':') return false;
    const char *last = is_whole_hours ? "00" : end - 2;
    const char text[] = {at[1], at[2], ':', last[0], last[1]};
    if (!read_minutes(text, minutes)) return false;
    if (*at == '-') *minutes = -*minutes;
    return *at == '-' || *at == '+';
}

bool tlm_parse_timestamp(telemetry_span text, int64_t *unix_ms) {
    if (text.size < DATE_AND_TIME_SIZE) return false;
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
