// The second pass: each row as an event line.
#include "check/personal_text.h"
#include "cli/cli.h"
#include "importing/importer.h"

#include <openssl/evp.h>
#include <stdlib.h>

enum { ROWS_PER_PROGRESS = 4096, MAX_SHOWN_BYTES = 60, INSTANCE_BYTES = 8 };

typedef struct digest {
    uint64_t words[4];
} digest;

/// How many rows that are alike the file has had.
typedef struct tally {
    uint32_t tag, count;
} tally;

typedef struct feeder {
    importer *im;
    const input_visitor *visitor;
    input_place place;
    uint64_t rows_done, row_count;
    tally *tallies;
    size_t tally_count;
    EVP_MD *sha256;
    EVP_MD_CTX *hasher;

    const tlm_json *values[ROLE_COUNT];
    telemetry_span texts[ROLE_COUNT];
    tlm_text scratch[ROLE_COUNT], line;
    tlm_json_parser row_parser, line_parser;
    tlm_envelope_reader envelope;
} feeder;

// ---- Ids

static digest digest_of(feeder *f, const void *data, size_t size) {
    digest made;
    if (!EVP_DigestInit_ex(f->hasher, f->sha256, NULL) ||
        !EVP_DigestUpdate(f->hasher, data, size) ||
        !EVP_DigestFinal_ex(f->hasher, (unsigned char *)made.words, NULL))
        cli_out_of_memory();
    return made;
}

/// A sum, so that the order of the columns makes no difference. Neither does a time's spelling.
static digest digest_of_row(feeder *f, const tlm_json *row, int64_t time_ms) {
    digest sum = {{0, 0, (uint64_t)time_ms, 0}};
    TLM_JSON_EACH(member, row) {
        if (member == f->values[ROLE_TIME] || tlm_json_is(member, TLM_JSON_NULL)) continue;
        const char *start = tlm_json_key(member)->text;
        digest cell = digest_of(f, start, (size_t)(member->text + member->size - start));
        sum.words[0] += cell.words[0];
        sum.words[1] += cell.words[1];
    }
    return digest_of(f, &sum, sizeof sum);
}

static uint32_t count_alike(feeder *f, digest row) {
    uint32_t tag = (uint32_t)row.words[3];
    size_t at = (size_t)(row.words[2] % f->tally_count);
    while (f->tallies[at].count && f->tallies[at].tag != tag) at = (at + 1) % f->tally_count;
    f->tallies[at].tag = tag;
    return f->tallies[at].count++;
}

// The id follows from the row alone, so that a second import finds it stored. It starts with the
// time, which keeps the database's index of ids growing at its end. It must never change.
static void write_event_id(feeder *f, const tlm_json *row, int64_t time_ms) {
    digest made = digest_of_row(f, row, time_ms);
    made.words[1] += (uint64_t)count_alike(f, made) << 32;
    uint8_t id[16];
    memcpy(id, made.words, sizeof id);
    for (int i = 0; i < 6; i++) id[i] = (uint8_t)(time_ms >> (40 - 8 * i));
    tlm_set_uuid_version(id, 8);
    char text[TLM_UUID_LENGTH];
    tlm_text_add_json_string(&f->line, text, (size_t)(tlm_put_uuid(text, id) - text));
}

// ---- The line

static void write_key(feeder *f, const char *key) {
    tlm_text_add_string(&f->line, ",");
    tlm_text_add_json_string(&f->line, key, strlen(key));
    tlm_text_add_string(&f->line, ":");
}

static void write_text(feeder *f, const char *key, column_role role) {
    if (f->texts[role].size == 0) return;
    write_key(f, key);
    bool is_hashed = role == ROLE_PLAYER ||
                     (role == ROLE_SESSION && personal_text(f->texts[role], tlm_span_of("")));
    if (is_hashed)
        privacy_write_hash(f->im->privacy, f->texts[role], &f->line);
    else
        privacy_write_text(f->im->privacy, f->texts[role], &f->line);
}

// Each player in each session is a peer. sql/views.sql knows an import by the instance's prefix.
static void write_peer(feeder *f) {
    size_t start = f->line.size;
    write_text(f, "session_id", ROLE_SESSION);
    write_text(f, "player_id", ROLE_PLAYER);
    if (f->line.failed) cli_out_of_memory();
    digest peer = digest_of(f, f->line.data + start, f->line.size - start);
    char hex[2 * INSTANCE_BYTES + 1] = "";
    tlm_put_hex(hex, (const uint8_t *)peer.words, INSTANCE_BYTES);
    tlm_text_printf(&f->line, ",\"instance_id\":\"import-%s\"", hex);
}

static void write_payload(feeder *f, const tlm_json *row) {
    const tlm_json *payload = f->values[ROLE_PAYLOAD];
    write_key(f, "payload");
    tlm_text_add_string(&f->line, "{");
    TLM_JSON_EACH(member, payload) privacy_write_member(f->im->privacy, "", member, &f->line);
    TLM_JSON_EACH(member, row) {
        telemetry_span name = column_name(member);
        bool is_taken = tlm_json_get_sized(payload, name.data, name.size) != NULL;
        privacy_write_member(f->im->privacy, is_taken ? "row_" : "", member, &f->line);
    }
    tlm_text_add_string(&f->line, "}");
}

static void write_line(feeder *f, const tlm_json *row, row_time time) {
    char utc[TLM_TIMESTAMP_LENGTH];
    tlm_text_clear(&f->line);
    tlm_text_add_string(&f->line, TLM_EVENT_LINE_START "1,\"event\":");
    tlm_text_add_json_string(&f->line, f->texts[ROLE_EVENT].data, f->texts[ROLE_EVENT].size);
    write_key(f, "event_id");
    write_event_id(f, row, time.written_ms);
    write_key(f, "timestamp_utc");
    tlm_text_add_json_string(&f->line, utc, (size_t)(tlm_put_timestamp(utc, time.unix_ms) - utc));
    write_peer(f);
    write_text(f, "build", ROLE_BUILD);
    write_text(f, "map", ROLE_MAP);
    tlm_text_add_string(&f->line, ",\"is_server\":false,\"cheats_used\":false");
    write_payload(f, row);
    tlm_text_add_string(&f->line, "}");
    if (f->line.failed) cli_out_of_memory();
}

// ---- Rows

/// Returns false.
static bool refuse(feeder *f, column_role role, const char *problem) {
    telemetry_span text = f->texts[role];
    f->im->totals.damaged_lines++;
    if (text.size == 0)
        cli_warn(f->place.file, f->place.line, "row left out: \"%s\" %s", f->im->paths[role],
                 problem);
    else
        cli_warn(
            f->place.file, f->place.line, "row left out: the %s \"%.*s\" %s", column_options[role],
            text.size > MAX_SHOWN_BYTES ? MAX_SHOWN_BYTES : (int)text.size, text.data, problem);
    return false;
}

// A spreadsheet saves a long number as 9.1E+15, which would make many players one.
static bool is_rounded(const tlm_json *id) {
    return tlm_json_is(id, TLM_JSON_NUMBER) && memchr(id->text, '+', id->size);
}

static bool check_row(feeder *f, row_time *time) {
    if (f->texts[ROLE_EVENT].size == 0) return refuse(f, ROLE_EVENT, "has no event's name");
    if (f->texts[ROLE_TIME].size == 0) return refuse(f, ROLE_TIME, "has no time");
    const char *problem = times_read(&f->im->times, f->texts[ROLE_TIME], time);
    if (problem) return refuse(f, ROLE_TIME, problem);
    for (column_role role = ROLE_SESSION; role <= ROLE_PLAYER; role++)
        if (is_rounded(f->values[role]))
            return refuse(f, role, "was rounded by a spreadsheet; export the column as text");
    bool is_other =
        f->texts[ROLE_PAYLOAD].size > 0 || tlm_json_is(f->values[ROLE_PAYLOAD], TLM_JSON_ARRAY);
    return !is_other || refuse(f, ROLE_PAYLOAD, "is not a JSON object");
}

static bool take_row(void *user, uint64_t line, telemetry_span text) {
    feeder *f = user;
    f->place.line = line;
    if (++f->rows_done % ROWS_PER_PROGRESS == 0)
        cli_progress("Importing", f->rows_done, f->row_count);
    const tlm_json *row = tlm_json_parse(&f->row_parser, text.data, text.size);
    if (!row) cli_out_of_memory();
    for (int role = 0; role < ROLE_COUNT; role++) {
        f->values[role] = column_find(row, f->im->paths[role]);
        f->texts[role] = column_text(f->values[role], &f->scratch[role]);
    }
    row_time time;
    if (!check_row(f, &time)) return true;
    privacy_begin(f->im->privacy, f->texts[ROLE_PLAYER], f->values);
    write_line(f, row, time);

    char problem[TLM_PROBLEM_SIZE] = "";
    const tlm_json *object = tlm_json_parse(&f->line_parser, f->line.data, f->line.size);
    if (!object || !tlm_envelope_read(&f->envelope, object, problem))
        return !refuse(f, ROLE_EVENT, object ? problem : "has a payload past 16 MiB or 64 levels");
    f->envelope.event.text = tlm_text_span(&f->line);
    f->im->totals.events++;
    f->im->totals.stopped = !f->visitor->event(f->visitor->user, &f->envelope.event, &f->place);
    return !f->im->totals.stopped;
}

input_totals importer_feed(void *user, const input_visitor *visitor) {
    importer *im = user;
    feeder *f = cli_allocate(1, sizeof *f);
    f->im = im;
    f->visitor = visitor;
    f->sha256 = EVP_MD_fetch(NULL, "SHA256", NULL);
    f->hasher = EVP_MD_CTX_new();
    if (!f->sha256 || !f->hasher) cli_out_of_memory();
    tlm_envelope_reader_init(&f->envelope, NULL);
    for (size_t i = 0; i < im->file_count; i++) f->row_count += im->files[i].rows;

    for (size_t i = 0; i < im->file_count && !im->totals.stopped; i++) {
        const staged_file *file = &im->files[i];
        f->place.file = file->name;
        f->tally_count = (size_t)(file->rows + file->rows / 4 + 1);
        f->tallies = cli_allocate(f->tally_count, sizeof *f->tallies);
        stage_read(&im->stage, file->start, file->end, take_row, f);
        free(f->tallies);
    }
    for (int role = 0; role < ROLE_COUNT; role++) tlm_text_free(&f->scratch[role]);
    tlm_text_free(&f->line);
    tlm_json_parser_free(&f->row_parser);
    tlm_json_parser_free(&f->line_parser);
    tlm_envelope_reader_free(&f->envelope);
    EVP_MD_CTX_free(f->hasher);
    EVP_MD_free(f->sha256);
    free(f);
    return im->totals;
}
