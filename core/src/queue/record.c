#include "queue/record.h"

#include "format/input.h"

static const tlm_event_record *event_of(tlm_record record) {
    bool is_event = record.kind == TLM_RECORD_EVENT && record.body.size >= sizeof(tlm_event_record);
    return is_event ? (const void *)record.body.data : NULL;
}

bool tlm_record_is_essential(tlm_record record) {
    const tlm_event_record *stored = event_of(record);
    return stored && stored->flags & TLM_IS_ESSENTIAL;
}

static telemetry_span span_after(telemetry_span before, size_t size) {
    return (telemetry_span){before.data + before.size, size};
}

static char *put_event(char *out, tlm_record record, tlm_last_line *last) {
    const tlm_event_record *stored = event_of(record);
    if (!stored) return NULL;
    size_t before_payload = sizeof *stored + stored->build_size + stored->map_size +
                            stored->context_size + stored->name_size;
    if (before_payload > record.body.size) return NULL;

    telemetry_envelope envelope;
    envelope.seq = stored->seq;
    envelope.unix_ms = stored->unix_ms;
    envelope.game_time = stored->game_time;
    envelope.sample_rate = stored->sample_rate;
    envelope.instance_id = stored->instance_id;
    memcpy(envelope.session_id, stored->session_id, sizeof envelope.session_id);
    envelope.player_id = stored->player_id;
    envelope.party_size = stored->party_size;
    envelope.is_server = stored->flags & TLM_IS_SERVER;
    envelope.cheats_used = stored->flags & TLM_CHEATS_USED;
    envelope.replayed = stored->flags & TLM_REPLAYED;
    envelope.build = (telemetry_span){record.body.data + sizeof *stored, stored->build_size};
    envelope.map = span_after(envelope.build, stored->map_size);
    envelope.context = span_after(envelope.map, stored->context_size);
    telemetry_event event = {.name = span_after(envelope.context, stored->name_size)};
    event.payload = span_after(event.name, record.body.size - before_payload);
    return tlm_put_line(out, &envelope, &event, last);
}

char *tlm_put_record_text(char *out, tlm_record record, tlm_last_line *last) {
    switch (record.kind) {
    case TLM_RECORD_EVENT: return put_event(out, record, last);
    case TLM_RECORD_FIELDS:
        out = tlm_put_packed_json(out, record.body);
        return out ? TLM_PUT(out, "\n") : NULL;
    case TLM_RECORD_INPUT: return tlm_put_input_line(out, record.body);
    case TLM_RECORD_TEXT:
    case TLM_RECORD_MORE_TEXT: return tlm_put_bytes(out, record.body.data, record.body.size);
    default: return NULL;
    }
}
