#include "spool/record.h"

#include "base/number.h"
#include "spool/input.h"

bool tlm_record_is_essential(tlm_record record) {
    const tlm_event_record *stored = (const void *)record.body.data;
    return record.kind == TLM_RECORD_EVENT && record.body.size >= sizeof *stored &&
           stored->flags & TLM_IS_ESSENTIAL;
}

static telemetry_span span_after(telemetry_span before, size_t size) {
    return (telemetry_span){before.data + before.size, size};
}

bool tlm_read_event_record(telemetry_span body, telemetry_envelope *envelope,
                           telemetry_event *event) {
    const tlm_event_record *stored = (const void *)body.data;
    if (body.size < sizeof *stored) return false;
    size_t before_payload = sizeof *stored + stored->build_size + stored->map_size +
                            stored->context_size + stored->name_size;
    if (before_payload > body.size) return false;

    envelope->seq = stored->seq;
    envelope->unix_ms = stored->unix_ms;
    envelope->game_time = stored->game_time;
    envelope->sample_rate = stored->sample_rate;
    envelope->instance_id = stored->instance_id;
    memcpy(envelope->session_id, stored->session_id, sizeof envelope->session_id);
    envelope->player_id = stored->player_id;
    envelope->party_size = stored->party_size;
    envelope->is_server = stored->flags & TLM_IS_SERVER;
    envelope->cheats_used = stored->flags & TLM_CHEATS_USED;
    envelope->replayed = stored->flags & TLM_REPLAYED;
    envelope->build = (telemetry_span){body.data + sizeof *stored, stored->build_size};
    envelope->map = span_after(envelope->build, stored->map_size);
    envelope->context = span_after(envelope->map, stored->context_size);
    event->name = span_after(envelope->context, stored->name_size);
    event->payload = span_after(event->name, body.size - before_payload);
    return true;
}

/// `held` is how much else the line will come from, which with the type must not pass a record's.
TLM_INLINE bool read_type(telemetry_span types, size_t place, size_t held, telemetry_span *name,
                          telemetry_span *layout) {
    tlm_type_record head;
    if (place * 8 + sizeof head > types.size) return false;
    memcpy(&head, types.data + place * 8, sizeof head);
    size_t size = (size_t)head.name_size + head.layout_size;
    if (place * 8 + sizeof head + size > types.size) return false;
    *name = (telemetry_span){types.data + place * 8 + sizeof head, head.name_size};
    *layout = span_after(*name, head.layout_size);
    return name->size > 0 && held + size <= TLM_MAX_RECORD_BYTES;
}

TLM_INLINE char *put_block_event(char *out, tlm_record record, telemetry_span types,
                                 tlm_last_line *last) {
    const tlm_compact_record *stored = (const void *)record.body.data;
    telemetry_envelope changed, *envelope = &last->envelope;
    telemetry_event event;
    telemetry_span layout = TLM_OWN_KEYS;
    size_t start = offsetof(tlm_compact_record, values), end = record.body.size;
    size_t held = record.body.size + record.envelope.size;
    if (end < start || held > TLM_MAX_RECORD_BYTES || record.envelope.size == 0) return NULL;
    if (record.envelope.data != last->source) {
        if (!tlm_read_event_record(record.envelope, envelope = &changed, &event)) return NULL;
    }
    envelope->seq = stored->seq;
    envelope->unix_ms = stored->unix_ms;
    envelope->game_time = stored->game_time;
    envelope->sample_rate = 0;

    if (record.kind == TLM_RECORD_NAMED) { // The name's size and text start where `type` does.
        event.name = (telemetry_span){record.body.data + start - 1, stored->type & 0xffu};
        start += event.name.size - 1;
    } else {
        if (!read_type(types, stored->type & ~TLM_IS_SAMPLED, held, &event.name, &layout))
            return NULL;
        if (stored->type & TLM_IS_SAMPLED) {
            end -= sizeof envelope->sample_rate;
            memcpy(&envelope->sample_rate, record.body.data + end, sizeof envelope->sample_rate);
        }
    }
    if (end < start) return NULL;
    event.payload = (telemetry_span){record.body.data + start, end - start};
    out = tlm_put_line(out, envelope, &event, layout, last);
    if (out) last->source = record.envelope.data;
    return out;
}

static char *put_whole_event(char *out, telemetry_span body, tlm_last_line *last) {
    telemetry_envelope envelope;
    telemetry_event event;
    if (!tlm_read_event_record(body, &envelope, &event)) return NULL;
    return tlm_put_line(out, &envelope, &event, TLM_OWN_KEYS, last);
}

char *tlm_put_mark_line(char *out, const tlm_mark_record *mark, const telemetry_event *event,
                        telemetry_span layout) {
    out = tlm_put_double(TLM_PUT(out, "{\"kind\":\"mark\",\"t\":"), (double)mark->time_ms / 1000);
    out = tlm_put_uint(TLM_PUT(out, ",\"frame\":"), mark->frame);
    out = tlm_put_json_string(TLM_PUT(out, ",\"name\":"), event->name.data, event->name.size);
    if (mark->flags & TLM_MARK_IS_EVENT) out = TLM_PUT(out, ",\"event\":true");
    if (mark->flags & TLM_MARK_VARIES) out = TLM_PUT(out, ",\"varies\":true");
    if (mark->flags & TLM_MARK_IS_FROM_WORKER) out = TLM_PUT(out, ",\"worker\":true");
    out = tlm_put_payload(TLM_PUT(out, ",\"fields\":"), event->payload, layout);
    return out ? TLM_PUT(out, "}\n") : NULL;
}

static char *put_mark(char *out, telemetry_span body, telemetry_span types) {
    const tlm_mark_record *mark = (const void *)body.data;
    if (body.size < sizeof *mark || body.size - sizeof *mark < mark->name_size) return NULL;
    telemetry_event event = {.name = {body.data + sizeof *mark, mark->name_size}};
    event.payload = span_after(event.name, body.size - sizeof *mark - mark->name_size);
    telemetry_span layout = TLM_OWN_KEYS;
    if (mark->type && !read_type(types, mark->type, body.size, &event.name, &layout)) return NULL;
    return tlm_put_mark_line(out, mark, &event, layout);
}

char *tlm_put_record_text(char *out, tlm_record record, telemetry_span types, tlm_last_line *last) {
    switch (record.kind) {
    case TLM_RECORD_EVENT: return put_whole_event(out, record.body, last);
    case TLM_RECORD_NAMED:
    case TLM_RECORD_COMPACT: return put_block_event(out, record, types, last);
    case TLM_RECORD_LEDGER: return out;
    case TLM_RECORD_MARK: return put_mark(out, record.body, types);
    case TLM_RECORD_FIELDS:
        out = tlm_put_packed_json(out, record.body);
        return out ? TLM_PUT(out, "\n") : NULL;
    case TLM_RECORD_INPUT: return tlm_put_input_line(out, record.body);
    case TLM_RECORD_TEXT:
    case TLM_RECORD_MORE_TEXT: return tlm_put_bytes(out, record.body.data, record.body.size);
    default: return NULL;
    }
}
