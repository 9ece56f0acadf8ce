#include "spool/record.h"

#include "base/number.h"
#include "spool/journal_lines.h"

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

// The walk

static const tlm_record no_record = {.kind = TLM_RECORD_NONE};

static uint64_t offset_of(const tlm_walk *walk, uint64_t position) {
    return position & (walk->ring.size - 1);
}

/// The committed record at a position whose mark is held, if it is whole.
TLM_INLINE tlm_record record_at(tlm_walk *walk, uint64_t position) {
    tlm_record record = tlm_ring_record(&walk->earlier, position);
    record.body.data = tlm_ring_body(&walk->ring, position);
    // A block that is cut still has its first events.
    size_t needed = record.kind == TLM_RECORD_BLOCK ? sizeof(uint64_t) : record.body.size;
    bool is_cut = offset_of(walk, position) + tlm_record_bytes(needed) > walk->bytes_held;
    walk->damaged += is_cut;
    walk->is_after_hole = record.kind == TLM_RECORD_NONE || is_cut ||
                          (record.kind == TLM_RECORD_MORE_TEXT && walk->is_after_hole);
    return walk->is_after_hole ? no_record : record;
}

/// How far before a block's event its envelope lies, or 0 if it is too small to say.
TLM_INLINE uint64_t envelope_distance(telemetry_span body, uint64_t position) {
    const tlm_compact_record *stored = (const void *)body.data;
    if (body.size < offsetof(tlm_compact_record, type)) return 0;
    return (uint16_t)(position - stored->envelope_at);
}

/// A block's event at a position, with its envelope if that is sound.
TLM_INLINE tlm_record event_at(const tlm_walk *walk, uint64_t position, tlm_record_kind kind,
                               size_t size) {
    telemetry_span body = {tlm_ring_body(&walk->ring, position), size};
    uint64_t distance = envelope_distance(body, position);
    if (distance % 8 != 0 || distance > offset_of(walk, position)) distance = 0;
    tlm_record found = tlm_ring_record(&walk->ring, position - distance);
    bool is_sound = found.kind == TLM_RECORD_ENVELOPE && found.body.size < distance;
    return (tlm_record){kind, body, {found.body.data, is_sound ? found.body.size : 0}};
}

/// Moves `*position` to the first record before `end`, and gives it. An envelope is no record of
/// its own, but a part of the events that follow it.
TLM_INLINE tlm_record seek(tlm_walk *walk, uint64_t *position, uint64_t end) {
    while (*position < end) {
        uint64_t offset = offset_of(walk, *position);
        if (offset + sizeof(uint64_t) > walk->bytes_held) {
            *position += walk->ring.size - offset;
            walk->is_after_hole = true;
            continue;
        }
        tlm_record record = record_at(walk, *position);
        bool is_hole = record.kind == TLM_RECORD_NONE;
        if (is_hole ? !walk->skips_holes : record.kind != TLM_RECORD_ENVELOPE) return record;
        *position += tlm_record_bytes(record.body.size);
    }
    return no_record;
}

/// Finds the cursor's event, or closes the cursor.
TLM_INLINE bool settle(tlm_walk *walk, tlm_cursor *cursor) {
    tlm_record event = seek(walk, &cursor->position, cursor->end);
    cursor->seq = tlm_record_seq(event);
    cursor->size = event.body.size;
    cursor->kind = event.kind;
    if (tlm_is_block_event(event.kind)) return true;
    *cursor = walk->cursors[--walk->cursor_count];
    return false;
}

TLM_INLINE bool advance(tlm_walk *walk, tlm_cursor *cursor) {
    cursor->position += tlm_record_bytes(cursor->size);
    return settle(walk, cursor);
}

/// Opens the block at the walk's position, at its first event from `seq` on.
static void enter_block(tlm_walk *walk, size_t size, uint64_t seq) {
    tlm_cursor *cursor = &walk->cursors[walk->cursor_count++];
    cursor->block = walk->position;
    cursor->position = walk->position + TLM_BLOCK_HEAD_BYTES;
    cursor->end = walk->position + tlm_record_bytes(size);
    bool is_open = settle(walk, cursor);
    while (is_open && cursor->seq < seq) is_open = advance(walk, cursor);
}

static size_t find_earliest(const tlm_walk *walk) {
    size_t earliest = 0;
    for (size_t i = 1; i < walk->cursor_count; i++) {
        if (walk->cursors[i].seq < walk->cursors[earliest].seq) earliest = i;
    }
    return earliest;
}

void tlm_walk_from(tlm_walk *walk, tlm_bookmark bookmark, uint64_t end) {
    walk->position = bookmark.tail;
    walk->seal = bookmark.seal;
    walk->end = end;
    walk->is_after_hole = false;
    walk->cursor_count = 0;
    for (tlm_record passed;
         (passed = seek(walk, &walk->position, bookmark.next)).kind != TLM_RECORD_NONE;) {
        if (passed.kind == TLM_RECORD_BLOCK && walk->cursor_count < TLM_MAX_OPEN_BLOCKS) {
            enter_block(walk, passed.body.size, bookmark.seq);
        }
        walk->position += tlm_record_bytes(passed.body.size);
    }
}

tlm_bookmark tlm_walk_bookmark(const tlm_walk *walk) {
    tlm_bookmark bookmark = {walk->position, walk->position, 0, walk->seal};
    for (size_t i = 0; i < walk->cursor_count; i++) {
        if (walk->cursors[i].block < bookmark.tail) bookmark.tail = walk->cursors[i].block;
    }
    if (walk->cursor_count > 0) bookmark.seq = walk->cursors[find_earliest(walk)].seq;
    return bookmark;
}

tlm_record tlm_walk_next(tlm_walk *walk) {
    for (;;) {
        bool has_blocks = walk->cursor_count > 0;
        uint64_t end = has_blocks && walk->position <= walk->seal ? walk->seal : walk->end;
        tlm_record next = seek(walk, &walk->position, end);
        if (next.kind == TLM_RECORD_NONE && (walk->position < end || !has_blocks)) return no_record;

        tlm_cursor *earliest = &walk->cursors[find_earliest(walk)];
        // Only damage opens more blocks at once than there can be.
        bool is_crowded =
            next.kind == TLM_RECORD_BLOCK && walk->cursor_count == TLM_MAX_OPEN_BLOCKS;
        if (has_blocks &&
            (next.kind == TLM_RECORD_NONE || earliest->seq < tlm_record_seq(next) || is_crowded)) {
            tlm_record event = event_at(walk, earliest->position, earliest->kind, earliest->size);
            advance(walk, earliest);
            return event;
        }
        uint64_t position = walk->position;
        if (next.kind == TLM_RECORD_BLOCK) enter_block(walk, next.body.size, 0);
        walk->position += tlm_record_bytes(next.body.size);
        // A compact event is met here only if the mark of its block is lost.
        if (tlm_is_block_event(next.kind))
            return event_at(walk, position, next.kind, next.body.size);
        if (next.kind != TLM_RECORD_BLOCK) return next;
    }
}
