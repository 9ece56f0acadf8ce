#include "reader/envelope.h"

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

static void *field_of(tlm_event_line *event, tlm_event_key key) {
    return (char *)event + rules[key].field;
}

bool tlm_envelope_set(tlm_event_line *event, tlm_event_key key, const tlm_json *value) {
    if (tlm_json_is(value, TLM_JSON_NULL)) value = NULL;
    if (value && tlm_json_type_of(value) != rules[key].type) return false;
    event->values[key] = value;
    if (rules[key].field == NO_FIELD) return true;

    if (rules[key].type == TLM_JSON_STRING) {
        telemetry_span *text = field_of(event, key);
        *text = value ? (telemetry_span){value->text + 1, value->size - 2} : (telemetry_span){0};
    } else if (rules[key].type == TLM_JSON_BOOL) {
        *(bool *)field_of(event, key) = tlm_json_is_true(value);
    } else {
        uint64_t *count = field_of(event, key);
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
        *(telemetry_span *)field_of(&reader->event, key) =
            (telemetry_span){out, (size_t)(end - out)};
        out = end;
    }
    return true;
}

static const char *expected_of(tlm_event_key key) {
    bool is_count = rules[key].type == TLM_JSON_NUMBER && rules[key].field != NO_FIELD;
    return is_count ? "a whole number from 0" : tlm_json_type_name(rules[key].type);
}

static bool refuse(char problem[TLM_PROBLEM_SIZE], const char *cause) {
    snprintf(problem, TLM_PROBLEM_SIZE, "%s", cause);
    return false;
}

bool tlm_envelope_read(tlm_envelope_reader *reader, const tlm_json *object,
                       char problem[TLM_PROBLEM_SIZE]) {
    static const tlm_json empty_object = {"{}", 2, TLM_JSON_OBJECT | 1u << TLM_JSON_NODES_SHIFT};
    reader->session_run.size = reader->player_run.size = 0;

    const tlm_json *values[TLM_KEY_COUNT + 1] = {0};
    TLM_JSON_EACH(member, object) values[tlm_event_key_of(member)] = member;
    if (!values[TLM_KEY_EVENT]) return refuse(problem, "not an event: it has no \"event\"");
    if (tlm_json_double_or(values[TLM_KEY_SCHEMA_VERSION], 0) > SCHEMA_VERSION)
        return refuse(problem, "\"schema_version\" is above 1; read it with a newer release");

    tlm_event_line *event = &reader->event;
    for (tlm_event_key key = 0; key < TLM_KEY_COUNT; key++) {
        if (tlm_envelope_set(event, key, values[key])) continue;
        snprintf(problem, TLM_PROBLEM_SIZE, "\"%s\" is not %s", rules[key].name, expected_of(key));
        return false;
    }
    if (!event->event_id.size)
        return refuse(problem, "it has no \"event_id\"; `telemetry emit` gives lines an envelope");
    event->payload =
        event->values[TLM_KEY_PAYLOAD] ? event->values[TLM_KEY_PAYLOAD] : &empty_object;
    event->text = tlm_json_raw(object);
    event->object = object;
    if (!event->name.data) return refuse(problem, "\"event\" is not a string");
    return decode_strings(reader, object->size) || refuse(problem, "out of memory");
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
