#include "spool/ledger.h"

_Static_assert(2 * sizeof(tlm_ledger) <= TLM_SCRATCH_BYTES, "both are in the scratch area");
_Static_assert(TELEMETRY_REJECTED < TLM_REASON_COUNT, "each reason has a count");
_Static_assert(TELEMETRY_REJECTED + 1 <= TLM_RECORD_TEXT_SIZE / TLM_LINE_SIZE(sizeof(tlm_ledger)),
               "the last lines take no more than one record may");

static bool is_text(telemetry_span text, const char *wanted) {
    return tlm_spans_equal(text, tlm_span_of(wanted));
}

static void note_report(tlm_ledger *ledger, telemetry_span payload) {
    telemetry_span key, inside;
    telemetry_field count, reason;
    if (!telemetry_next_field(&payload, &key, &count, &inside)) return;
    if (!telemetry_next_field(&payload, &key, &reason, &inside)) return;
    if (count.kind != TELEMETRY_KIND_UINT || reason.kind != TELEMETRY_KIND_SIZED_STRING) return;
    for (int i = TELEMETRY_INVALID; i <= TELEMETRY_REJECTED; i++) {
        const char *name = telemetry_status_name((telemetry_status)i);
        if (is_text((telemetry_span){reason.as.string, reason.count}, name))
            ledger->balance[i] -= count.as.uint64;
    }
}

static void note_own_event(tlm_ledger *ledger, telemetry_span body, bool is_written) {
    telemetry_envelope envelope;
    telemetry_event event;
    if (!tlm_read_event_record(body, &envelope, &event)) return;
    if (is_text(event.name, "events_dropped") && is_written) note_report(ledger, event.payload);
    if (is_text(event.name, "session_ended"))
        memcpy(ledger->ended_session, envelope.session_id, 16);
    if (is_text(event.name, "process_crashed") || is_text(event.name, "telemetry_stopped")) {
        ledger->has_ending = true;
    } else if (is_text(event.name, "session_started")) {
        memset(ledger->ended_session, 0, sizeof ledger->ended_session);
        ledger->has_ending = false;
    }
}

static void note_envelope(tlm_ledger *ledger, const char *body) {
    memcpy(&ledger->last, body, sizeof ledger->last);
    ledger->last.name_size = 0;
    size_t size =
        (size_t)ledger->last.build_size + ledger->last.map_size + ledger->last.context_size;
    // Only a program that calls a sink by itself can pass the limits.
    if (size > sizeof ledger->strings)
        size = ledger->last.build_size = ledger->last.map_size = ledger->last.context_size = 0;
    memcpy(ledger->strings, body + sizeof ledger->last, size);
    ledger->envelope_size = (uint32_t)(sizeof ledger->last + size);
}

/// The lines that an earlier spool passed on are only text here, so it tells what they said.
static void inherit(tlm_ledger *ledger, telemetry_span body) {
    const tlm_ledger *earlier = (const void *)body.data;
    const size_t start = offsetof(tlm_ledger, next_seq);
    if (body.size != sizeof *earlier || earlier->next_seq < ledger->next_seq) return;
    memcpy((char *)ledger + start, body.data + start, sizeof *ledger - start);
}

void tlm_ledger_note(tlm_ledger *ledger, tlm_record record, telemetry_status loss,
                     const char **envelope) {
    if (TLM_UNLIKELY(record.kind == TLM_RECORD_LEDGER)) {
        inherit(ledger, record.body);
        *envelope = NULL;
        return;
    }
    bool is_own = TLM_UNLIKELY(record.kind == TLM_RECORD_EVENT) && tlm_record_is_essential(record);
    if (is_own) note_own_event(ledger, record.body, loss == TELEMETRY_OK);
    if (loss != TELEMETRY_OK && !is_own) ledger->balance[loss]++;
    if (record.kind != TLM_RECORD_COMPACT && record.kind != TLM_RECORD_EVENT) return;

    const char *source = record.kind == TLM_RECORD_EVENT ? record.body.data : record.envelope.data;
    if (source != *envelope) note_envelope(ledger, *envelope = source);
    // Both kinds of record begin with the number and the two times.
    memcpy(&ledger->last, record.body.data, offsetof(tlm_event_record, sample_rate));
    if (ledger->last.seq >= ledger->next_seq) ledger->next_seq = ledger->last.seq + 1;
}

uint64_t tlm_ledger_owed(const tlm_ledger *ledger, const tlm_spool_life *life, size_t reason) {
    uint64_t owed = ledger->balance[reason] + tlm_load(&life->dropped[reason]);
    return owed <= INT64_MAX ? owed : 0; // A sink may be told of drops that came before it.
}

uint64_t tlm_ledger_total_owed(const tlm_ledger *ledger, const tlm_spool_life *life) {
    uint64_t total = 0;
    for (size_t i = 0; i < TLM_REASON_COUNT; i++) total += tlm_ledger_owed(ledger, life, i);
    return total;
}

/// A copy of a running game's folder looks dead too, and the game may yet use this `seq` itself. So
/// the line gets an id that the game's own could not have.
static char *put_made_line(char *out, telemetry_envelope *envelope, const char *name,
                           const telemetry_field fields[2]) {
    char packed[256], id[TELEMETRY_UUID_SIZE];
    tlm_packer packer = tlm_event_packer(packed + sizeof packed);
    size_t size = (size_t)(tlm_pack_fields(&packer, packed, fields, 2) - packed);
    telemetry_event event = {{name, strlen(name)}, {packed, size}, true};
    char *end = tlm_put_line(out, envelope, &event, TLM_OWN_KEYS, &(tlm_last_line){0});
    if (!end) return out;
    telemetry_envelope other = *envelope;
    other.instance_id ^= UINT64_C(1) << 32;
    telemetry_event_id(&other, id);
    memcpy(out + strlen(TLM_LINE_START "\"\"" TLM_EVENT_ID_KEY) + event.name.size, id,
           sizeof id - 1);
    envelope->seq++;
    return end;
}

char *tlm_put_last_lines(char *out, const tlm_ledger *ledger, const tlm_spool_life *life) {
    telemetry_envelope envelope;
    telemetry_event blank;
    telemetry_span body = {(const char *)&ledger->last, ledger->envelope_size};
    if (body.size > sizeof ledger->last + sizeof ledger->strings) return out;
    if (!tlm_read_event_record(body, &envelope, &blank)) return out;
    uint64_t next_seq = tlm_load(&life->next_seq), stalled_ms = tlm_load(&life->stalled_ms);
    int64_t alive_ms = (int64_t)tlm_load(&life->alive_ms);
    envelope.seq = next_seq > ledger->next_seq ? next_seq : ledger->next_seq;
    envelope.sample_rate = 0;
    if (alive_ms > envelope.unix_ms) envelope.unix_ms = alive_ms;
    if (memcmp(envelope.session_id, ledger->ended_session, 16) == 0)
        memset(envelope.session_id, 0, 16);

    for (size_t i = TELEMETRY_INVALID; i <= TELEMETRY_REJECTED; i++) {
        telemetry_field fields[] = {
            telemetry_uint("count", tlm_ledger_owed(ledger, life, i)),
            telemetry_string("reason", telemetry_status_name((telemetry_status)i))};
        if (fields[0].as.uint64 > 0) out = put_made_line(out, &envelope, "events_dropped", fields);
    }
    if (ledger->has_ending || tlm_load(&life->is_closed)) return out;
    telemetry_field fields[] = {telemetry_bool("hung", stalled_ms > 0),
                                telemetry_double("stalled_s", (double)stalled_ms / 1000)};
    return put_made_line(out, &envelope, "process_died", fields);
}
