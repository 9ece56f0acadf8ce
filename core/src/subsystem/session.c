// What a game sets while it runs: sessions, the envelope's other values, and the rules for events.
#include "base/bytes.h"
#include "base/encode.h"
#include "base/escape.h"
#include "platform/clock.h"
#include "platform/sha256.h"
#include "subsystem/object.h"

#include <math.h>

// Sessions, the cheats that taint them, and hashed ids.

/// SHA-256 of the two texts, one after the other, cut to 16 bytes.
static telemetry_id hash_texts(const char *first, const char *second) {
    uint8_t digest[32];
    tlm_sha256(first, second, digest);
    telemetry_id id;
    memcpy(id.bytes, digest, sizeof id.bytes);
    return id;
}

telemetry_id telemetry_hash_id(const telemetry *t, const char *id) {
    if (!tlm_is_live(t) || !id || !*id) return (telemetry_id){{0}};
    return hash_texts(t->config.player_salt, id);
}

double tlm_draw_from(const uint8_t id[16]) {
    char digits[33];
    *tlm_put_hex(digits, id, 16) = '\0';
    uint64_t bits;
    memcpy(&bits, hash_texts("", digits).bytes, sizeof bits);
    return (double)(bits >> 11) / (double)(UINT64_C(1) << 53);
}

static void read_or_mint_id(const char *text, uint8_t id[16]) {
    if (!text || !*text) {
        tlm_random_bytes(id, 16);
        tlm_set_uuid_version(id, 4);
    } else if (!tlm_parse_uuid(text, id) || tlm_is_zero_16(id)) {
        memcpy(id, hash_texts("", text).bytes, 16);
        tlm_set_uuid_version(id, 8);
    }
}

static telemetry_field duration_of_session(telemetry *t) {
    uint64_t duration_ms =
        (tlm_config_steady_ns(&t->config) - t->session.started_ns) / TLM_NS_PER_MS;
    return telemetry_double("duration_s", (double)duration_ms / 1000);
}

void tlm_end_session_at_exit(telemetry *t, const tlm_file_sinks *files) {
    if (!tlm_mutex_try_lock(&t->session.lock)) return;
    tlm_report_drops_to(t, files);
    if (t->session.is_running && !tlm_load(&t->has_crashed)) {
        tlm_add_to_files(t, files, "session_ended", (telemetry_field[]){duration_of_session(t)}, 1);
    }
    tlm_mutex_unlock(&t->session.lock);
}

static void end_session(telemetry *t) {
    if (!t->session.is_running) return;
    t->session.is_running = false;
    tlm_store(&t->watch.disarmed_at, tlm_load(&t->watch.beats));
    tlm_report_drops(t);
    tlm_emit_own(t, "session_ended", (telemetry_field[]){duration_of_session(t)}, 1);

    tlm_snapshot *next = tlm_copy_snapshot(&t->snapshots);
    memset(next->envelope.session_id, 0, sizeof next->envelope.session_id);
    tlm_apply(t, next);
}

static void begin_session(telemetry *t, const uint8_t id[16]) {
    tlm_session *session = &t->session;
    bool is_different = memcmp(id, session->last_id, 16) != 0;
    if (session->is_running && !is_different) return;
    end_session(t);

    tlm_snapshot *next = tlm_copy_snapshot(&t->snapshots);
    memcpy(next->envelope.session_id, id, 16);
    next->session_draw = tlm_draw_from(id);
    if (is_different) next->envelope.cheats_used = session->taints_next;
    tlm_apply(t, next);

    memcpy(session->last_id, id, 16);
    session->is_running = true;
    session->taints_next = false;
    session->started_ns = tlm_config_steady_ns(&t->config);
    tlm_emit_own(t, "session_started", NULL, 0);
}

void telemetry_begin_session(telemetry *t, const char *id) {
    if (!tlm_is_live(t)) return;
    uint8_t uuid[16];
    read_or_mint_id(id, uuid);
    tlm_mutex_lock(&t->session.lock);
    begin_session(t, uuid);
    tlm_mutex_unlock(&t->session.lock);
}

void telemetry_end_session(telemetry *t) {
    if (!tlm_is_live(t)) return;
    tlm_mutex_lock(&t->session.lock);
    end_session(t);
    tlm_mutex_unlock(&t->session.lock);
}

void tlm_emit_stopped(telemetry *t, const tlm_file_sinks *files, const char *reason) {
    tlm_mutex_lock(&t->session.lock);
    if (t->session.is_running && files->count > 0) {
        tlm_report_drops_to(t, files);
        telemetry_field field = telemetry_string("reason", reason);
        tlm_add_to_files(t, files, "telemetry_stopped", &field, 1);
    }
    tlm_mutex_unlock(&t->session.lock);
}

void tlm_restart_session(telemetry *t, bool forgets_past) {
    tlm_mutex_lock(&t->session.lock);
    if (t->session.is_running) {
        if (forgets_past) t->session.started_ns = tlm_config_steady_ns(&t->config);
        tlm_emit_own(t, "session_started", NULL, 0);
    }
    tlm_mutex_unlock(&t->session.lock);
}

bool telemetry_session_id(telemetry *t, char id[TELEMETRY_UUID_SIZE]) {
    id[0] = '\0';
    if (!tlm_is_live(t)) return false;
    tlm_hold hold = tlm_hold_snapshot(&t->snapshots);
    const uint8_t *uuid = hold.snapshot->envelope.session_id;
    if (!tlm_is_zero_16(uuid)) *tlm_put_uuid(id, uuid) = '\0';
    tlm_release_snapshot(&t->snapshots, hold);
    return id[0] != '\0';
}

/// A command's arguments may be anything that the player typed, so they are left out.
static telemetry_field first_word(const char *key, const char *line) {
    if (!line) return telemetry_null(key);
    line += strspn(line, " \t");
    return telemetry_sized_string(key, line, strcspn(line, " \t\r\n"));
}

void telemetry_mark_cheat_used(telemetry *t, const char *command) {
    if (!tlm_is_live(t)) return;
    tlm_mutex_lock(&t->session.lock);
    if (!t->session.is_running) t->session.taints_next = true;
    tlm_snapshot *next = tlm_copy_snapshot(&t->snapshots);
    next->envelope.cheats_used = true;
    tlm_apply(t, next);
    telemetry_field field = first_word("command", command);
    tlm_emit_own(t, "cheat_used", &field, 1);
    tlm_mutex_unlock(&t->session.lock);
}

// The envelope's other values, sampling and rate limits.

telemetry_span tlm_copy_cut(char *copy, const char *text) {
    size_t size = text ? strnlen(text, TELEMETRY_MAX_STRING_BYTES + 1) : 0;
    if (size > TELEMETRY_MAX_STRING_BYTES) size = tlm_utf8_cut(text, TELEMETRY_MAX_STRING_BYTES);
    if (size > 0) memcpy(copy, text, size);
    copy[size] = '\0';
    return (telemetry_span){copy, size};
}

void telemetry_set_map(telemetry *t, const char *map) {
    if (!tlm_is_live(t)) return;
    tlm_snapshot *next = tlm_copy_snapshot(&t->snapshots);
    size_t size = (next->envelope.map = tlm_copy_cut(next->map, map)).size;
    tlm_apply(t, next);
    if (map && map[size] && tlm_is_first_warning(&t->types, (telemetry_span){"(map)", 5})) {
        TLM_WARN(t, TELEMETRY_TOO_LARGE, "a map's name was cut to 256 bytes");
    }
}

void telemetry_set_party_size(telemetry *t, uint32_t players) {
    if (!tlm_is_live(t)) return;
    tlm_snapshot *next = tlm_copy_snapshot(&t->snapshots);
    next->envelope.party_size = players;
    tlm_apply(t, next);
}

void telemetry_set_server(telemetry *t, bool is_server) {
    if (!tlm_is_live(t)) return;
    tlm_snapshot *next = tlm_copy_snapshot(&t->snapshots);
    next->envelope.is_server = is_server;
    tlm_apply(t, next);
}

void telemetry_set_player_id(telemetry *t, const char *id) {
    if (!tlm_is_live(t)) return;
    telemetry_id hashed = telemetry_hash_id(t, id);
    tlm_snapshot *next = tlm_copy_snapshot(&t->snapshots);
    next->player_id = hashed;
    tlm_apply(t, next);
}

void tlm_set_replayed(telemetry *t, bool replayed) {
    tlm_snapshot *next = tlm_copy_snapshot(&t->snapshots);
    next->envelope.replayed = replayed;
    tlm_apply(t, next);
}

void telemetry_set_game_time(telemetry *t, double seconds) {
    if (!t || !isfinite(seconds)) return;
    tlm_note_progress(t);
    uint64_t bits;
    memcpy(&bits, &seconds, sizeof bits);
    tlm_store_relaxed(&t->head.game_time_bits, bits);
}

void telemetry_set_context(telemetry *t, const telemetry_field *fields, size_t count) {
    if (!tlm_is_live(t)) return;
    char packed[TLM_MAX_CONTEXT_BYTES + TLM_PACK_SLACK];
    tlm_packer packer = tlm_event_packer(packed + sizeof packed);
    char *end = tlm_pack_fields(&packer, packed, fields, count);
    if (!end || end - packed > TLM_MAX_CONTEXT_BYTES) {
        // No context is better than the last one, which would put events in the wrong variant.
        TLM_WARN(t, TELEMETRY_TOO_LARGE,
                 "the context is over 1 KiB or an event's limits; it is removed");
        end = packed;
    }
    tlm_snapshot *next = tlm_copy_snapshot(&t->snapshots);
    next->envelope.context.size = (size_t)(end - packed);
    memcpy(next->context, packed, next->envelope.context.size);
    tlm_apply(t, next);
}

static void warn_of_full_rules(telemetry *t, const char *event) {
    TLM_WARN(t, TELEMETRY_TOO_LARGE, "%s: too many events have a sample rate or a rate limit",
             event);
}

void telemetry_set_sample_rate(telemetry *t, const char *event, double rate) {
    if (!tlm_is_live(t) || !event || !*event) return;
    if (!(rate >= 0 && rate <= 1)) {
        TLM_WARN(t, TELEMETRY_INVALID, "%s: a sample rate is from 0 to 1; it is unchanged", event);
    } else if (!tlm_set_sample_rate(&t->types, tlm_span_of(event), rate)) {
        warn_of_full_rules(t, event);
    }
}

void telemetry_set_rate_limit(telemetry *t, const char *event, uint32_t max_per_s) {
    if (!tlm_is_live(t) || !event || !*event) return;
    if (!tlm_set_rate_limit(&t->types, tlm_span_of(event), max_per_s)) {
        warn_of_full_rules(t, event);
    }
}
