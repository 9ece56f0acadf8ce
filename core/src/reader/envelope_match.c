#include "reader/envelope.h"

#include "reader/token.h"

#include <string.h>

typedef struct match {
    tlm_envelope_reader *reader;
    const char *at;
    const char *end;
} match;

// Inlined, so that each comparison is of a known size and becomes a few instructions.
static inline bool take(match *m, const char *literal) {
    size_t size = strlen(literal);
    if ((size_t)(m->end - m->at) < size || memcmp(m->at, literal, size) != 0) return false;
    m->at += size;
    return true;
}

static bool take_scalar(match *m, tlm_event_key key) {
    tlm_json *node = &m->reader->scalars[key];
    tlm_token_error error;
    m->at = tlm_token_scalar(node, m->at, m->end, &error);
    return m->at && tlm_json_is_tidy(node) && tlm_envelope_set(&m->reader->event, key, node);
}

/// `take_scalar` for the strings that are new on every line, which are never empty or null.
static inline bool take_text(match *m, tlm_event_key key, telemetry_span *text) {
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

/// A run ends with the next key, so equal bytes cannot be the start of a longer value.
static bool take_run(match *m, tlm_envelope_run *run, bool (*take_keys)(match *)) {
    size_t left = (size_t)(m->end - m->at);
    if (!run->size || left < run->size || memcmp(m->at, run->text, run->size) != 0) {
        size_t copied = left < sizeof run->text ? left : sizeof run->text;
        memcpy(run->text, m->at, copied);
        match in_copy = {m->reader, run->text, run->text + copied};
        run->size = take_keys(&in_copy) ? (size_t)(in_copy.at - run->text) : 0;
    }
    m->at += run->size;
    return run->size != 0;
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
    bool matched =
        take(&m, TLM_EVENT_LINE_START "1,\"event\":") &&
        take_text(&m, TLM_KEY_EVENT, &event->name) && take(&m, ",\"event_id\":") &&
        take_text(&m, TLM_KEY_EVENT_ID, &event->event_id) && take(&m, ",\"timestamp_utc\":") &&
        take_text(&m, TLM_KEY_TIMESTAMP_UTC, &event->timestamp_utc) &&
        take(&m, ",\"game_time\":") && take_scalar(&m, TLM_KEY_GAME_TIME) &&
        take_run(&m, &reader->session_run, take_session_keys) && take_scalar(&m, TLM_KEY_SEQ) &&
        take_run(&m, &reader->player_run, take_player_keys) &&
        take_object(&m, TLM_KEY_PAYLOAD, &reader->payload_parser) && take_optional_keys(&m) &&
        take(&m, "}") && m.at == m.end;
    if (!matched) return false;
    event->values[TLM_KEY_SCHEMA_VERSION] = &version;
    event->payload = event->values[TLM_KEY_PAYLOAD];
    event->text = line;
    event->object = NULL;
    return true;
}
