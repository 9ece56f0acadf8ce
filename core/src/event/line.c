#include "event/line.h"

#include "base/bytes.h"
#include "base/encode.h"
#include "base/escape.h"
#include "base/number.h"

static char *put_event_id(char *out, const telemetry_envelope *envelope) {
    uint8_t uuid[16];
    tlm_event_uuid(envelope->unix_ms, envelope->instance_id, envelope->seq, uuid);
    return tlm_put_uuid(out, uuid);
}

static char *put_eight_hex_digits(char *out, uint32_t value) {
    // Spreads the digits over a word's bytes, the first digit lowest, and makes each a character.
    uint64_t digits = value >> 16 | (uint64_t)(value & 0xffff) << 32;
    digits = (digits >> 8 | digits << 16) & 0x00ff00ff00ff00ffu;
    digits = (digits >> 4 | digits << 8) & 0x0f0f0f0f0f0f0f0fu;
    uint64_t is_letter = (digits + 0x0606060606060606u) >> 4 & 0x0101010101010101u;
    digits += 0x3030303030303030u + is_letter * ('a' - '0' - 10);
    return (char *)memcpy(out, &digits, sizeof digits) + sizeof digits;
}

static char *put_bool(char *out, bool value) {
    return value ? TLM_PUT(out, "true") : TLM_PUT(out, "false");
}

static char *put_id_and_time(char *out, const telemetry_envelope *envelope) {
    out = put_event_id(TLM_PUT(out, TLM_EVENT_ID_KEY), envelope);
    out = tlm_put_timestamp(TLM_PUT(out, "\",\"timestamp_utc\":\""), envelope->unix_ms);
    return TLM_PUT(out, "\",\"game_time\":");
}

static char *put_game_time(char *out, const telemetry_envelope *envelope) {
    return tlm_put_double(out, envelope->game_time);
}

static char *put_session(char *out, const telemetry_envelope *envelope) {
    out = TLM_PUT(out, ",\"session_id\":");
    out = tlm_is_zero_16(envelope->session_id)
              ? TLM_PUT(out, "null")
              : TLM_PUT(tlm_put_uuid(TLM_PUT(out, "\""), envelope->session_id), "\"");
    out = TLM_PUT(out, ",\"instance_id\":\"");
    out = put_eight_hex_digits(out, (uint32_t)(envelope->instance_id >> 32));
    out = put_eight_hex_digits(out, (uint32_t)envelope->instance_id);
    return TLM_PUT(out, "\",\"seq\":");
}

static char *put_peer(char *out, const telemetry_envelope *envelope) {
    const uint8_t *player = envelope->player_id.bytes;
    out = tlm_put_hex(TLM_PUT(out, ",\"player_id\":\""), player, tlm_is_zero_16(player) ? 0 : 16);
    out = put_bool(TLM_PUT(out, "\",\"is_server\":"), envelope->is_server);
    out = tlm_put_uint(TLM_PUT(out, ",\"party_size\":"), envelope->party_size);
    out = TLM_PUT(out, ",\"build\":");
    out = tlm_put_json_string(out, envelope->build.data, envelope->build.size);
    out = tlm_put_json_string(TLM_PUT(out, ",\"map\":"), envelope->map.data, envelope->map.size);
    out = put_bool(TLM_PUT(out, ",\"cheats_used\":"), envelope->cheats_used);
    return TLM_PUT(out, ",\"payload\":");
}

static char *put_optional_keys(char *out, const telemetry_envelope *envelope) {
    if (envelope->context.size > 0) {
        out = tlm_put_packed_json(TLM_PUT(out, ",\"context\":"), envelope->context);
        if (!out) return NULL;
    }
    if (envelope->sample_rate > 0) {
        out = tlm_put_double(TLM_PUT(out, ",\"sample_rate\":"), envelope->sample_rate);
    }
    if (envelope->replayed) out = TLM_PUT(out, ",\"replayed\":true");
    return TLM_PUT(out, "}\n");
}

static bool same_text(telemetry_span a, telemetry_span b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static bool same_bits(double a, double b) {
    uint64_t a_bits, b_bits;
    memcpy(&a_bits, &a, sizeof a);
    memcpy(&b_bits, &b, sizeof b);
    return a_bits == b_bits;
}

static bool same_peer(const telemetry_envelope *a, const telemetry_envelope *b) {
    return memcmp(&a->player_id, &b->player_id, sizeof a->player_id) == 0 &&
           a->is_server == b->is_server && a->party_size == b->party_size &&
           a->cheats_used == b->cheats_used && same_text(a->build, b->build) &&
           same_text(a->map, b->map);
}

TLM_INLINE char *put_part(char *out, const telemetry_envelope *envelope, bool is_unchanged,
                          telemetry_span *part, char *(*put)(char *, const telemetry_envelope *)) {
    if (is_unchanged && part->data) return tlm_put_many_bytes(out, part->data, part->size);
    char *end = put(out, envelope);
    *part = (telemetry_span){out, (size_t)(end - out)};
    return end;
}

static void change_envelope(tlm_last_line *last, const telemetry_envelope *envelope) {
    const telemetry_envelope *was = &last->envelope;
    if (envelope->instance_id != was->instance_id)
        last->id_and_time.data = last->session.data = NULL;
    if (memcmp(envelope->session_id, was->session_id, sizeof was->session_id) != 0)
        last->session.data = NULL;
    if (!same_peer(envelope, was)) last->peer.data = NULL;
    last->envelope = *envelope;
    last->source = NULL;
}

char *tlm_put_line(char *out, const telemetry_envelope *envelope, const telemetry_event *event,
                   telemetry_span layout, tlm_last_line *last) {
    if (envelope != &last->envelope) change_envelope(last, envelope);
    out = TLM_PUT(out, TLM_LINE_START);
    out = tlm_put_short_json_string(out, event->name.data, event->name.size);
    char *id_end = out + sizeof TLM_EVENT_ID_KEY - 1 + TLM_UUID_LENGTH;
    out = put_part(out, envelope, envelope->unix_ms == last->unix_ms, &last->id_and_time,
                   put_id_and_time);
    put_eight_hex_digits(id_end - 8, (uint32_t)envelope->seq); // All that differs in a millisecond
    out = put_part(out, envelope, same_bits(envelope->game_time, last->seconds), &last->game_time,
                   put_game_time);
    out = put_part(out, envelope, true, &last->session, put_session);
    out = tlm_put_uint(out, envelope->seq);
    out = put_part(out, envelope, true, &last->peer, put_peer);
    last->unix_ms = envelope->unix_ms;
    last->seconds = envelope->game_time;

    out = tlm_put_payload(out, event->payload, layout);
    if (out) out = put_optional_keys(out, envelope);
    if (!out) *last = (tlm_last_line){0};
    return out;
}

size_t telemetry_line_capacity(const telemetry_envelope *envelope, const telemetry_event *event) {
    return TLM_LINE_SIZE(envelope->build.size + envelope->map.size + envelope->context.size +
                         event->name.size + event->payload.size);
}

size_t telemetry_format_line(const telemetry_envelope *envelope, const telemetry_event *event,
                             char *line, size_t capacity) {
    if (capacity < telemetry_line_capacity(envelope, event)) return 0;
    char *end = tlm_put_line(line, envelope, event, TLM_OWN_KEYS, &(tlm_last_line){0});
    if (!end) return 0;
    *end = '\0';
    return (size_t)(end - line);
}

void telemetry_event_id(const telemetry_envelope *envelope, char id[TELEMETRY_UUID_SIZE]) {
    *put_event_id(id, envelope) = '\0';
}
