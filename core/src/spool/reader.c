#include "spool/reader.h"

#include "base/allocator.h"
#include "base/table.h"
#include "platform/process.h"
#include "json/token.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

// The splitter cuts a stream into pieces of text at LF, CR and zero bytes, and counts its lines.

typedef enum tlm_piece_kind {
    TLM_PIECE_END,
    TLM_PIECE_LINE,
    TLM_PIECE_BEFORE_ZEROS, ///< Text that zero bytes follow in place of a newline
    TLM_PIECE_LAST,         ///< Text that the stream ends in
    TLM_PIECE_ZEROS,
    TLM_PIECE_TOO_LONG,
    TLM_PIECE_WAITING,
    TLM_PIECE_FAILED, ///< Given once, after all the text that came before `error`
} tlm_piece_kind;

typedef struct tlm_piece {
    tlm_piece_kind kind;
    telemetry_span text; ///< Borrowed until the next piece; empty for the kinds that have none
    uint64_t line;
    uint64_t end_offset; ///< Of the text, in the decoded stream
} tlm_piece;

/// Set `allocator` and `decoder.source`, and zero the rest.
typedef struct tlm_splitter {
    const telemetry_allocator *allocator;
    char *buffer;
    size_t capacity;
    size_t start;    ///< Of the bytes that are not yet given out
    size_t searched; ///< Those before here hold no break
    size_t size;
    uint64_t buffer_offset;
    uint64_t newlines;
    bool after_return; ///< The last byte was a CR, which has been counted as the newline
    bool skipping;     ///< The rest of a line that is too long
    bool ended;
    bool failure_is_due;
    int error;
    tlm_decoder decoder;
} tlm_splitter;

// Small enough to stay in the processor's cache between the read and the parse.
#define FIRST_CAPACITY ((size_t)96 << 10)
#define MAX_CAPACITY (TLM_JSON_MAX_BYTES + FIRST_CAPACITY)

static void splitter_free(tlm_splitter *splitter) {
    tlm_release(splitter->allocator, splitter->buffer);
    splitter->buffer = NULL;
    splitter->capacity = 0;
}

/// Moves the unfinished line to the front, of a larger buffer if it leaves too little room.
static bool make_room(tlm_splitter *s) {
    size_t kept = s->size - s->start;
    if (s->capacity - kept < TLM_DECODER_MIN_ROOM) {
        size_t capacity = s->capacity ? s->capacity * 2 : FIRST_CAPACITY;
        if (capacity > MAX_CAPACITY) capacity = MAX_CAPACITY;
        char *buffer = tlm_allocate(s->allocator, capacity);
        if (!buffer) return false;
        if (kept) memcpy(buffer, s->buffer + s->start, kept);
        splitter_free(s);
        s->buffer = buffer;
        s->capacity = capacity;
    } else if (s->start) {
        memmove(s->buffer, s->buffer + s->start, kept);
    }
    s->buffer_offset += s->start;
    s->searched -= s->start;
    s->size = kept;
    s->start = 0;
    return true;
}

/// Returns false when it has to wait.
static bool fill(tlm_splitter *s) {
    size_t got = 0;
    int error = make_room(s) ? tlm_decoder_read(&s->decoder, s->buffer + s->size,
                                                s->capacity - s->size, &got)
                             : ENOMEM;
    if (error == EAGAIN) {
        // A follower waits on every file of a folder, and most never grow again.
        if (s->size == 0) splitter_free(s);
        return false;
    }
    if (!error) s->size += got;
    s->error = error;
    s->failure_is_due = error != 0;
    s->ended = error || got == 0;
    return true;
}

/// Leaves `searched` at the next break, or at the end of what is buffered.
static bool find_break(tlm_splitter *s) {
    for (; s->searched < s->size; s->searched++) {
        const char *found = tlm_find_break(s->buffer + s->searched, s->buffer + s->size);
        s->searched = (size_t)(found - s->buffer);
        if (s->searched == s->size) break;
        if (*found == '\n' || *found == '\r' || *found == '\0') return true;
    }
    return false;
}

static tlm_piece signal_piece(const tlm_splitter *s, tlm_piece_kind kind) {
    return (tlm_piece){.kind = kind, .text = {"", 0}, .line = s->newlines + 1};
}

static tlm_piece take_split_text(tlm_splitter *s, tlm_piece_kind kind) {
    telemetry_span text = {s->buffer + s->start, s->searched - s->start};
    s->start = s->searched;
    s->after_return = false;
    if (text.size > TLM_JSON_MAX_BYTES) return signal_piece(s, TLM_PIECE_TOO_LONG);
    return (tlm_piece){kind, text, s->newlines + 1, s->buffer_offset + s->searched};
}

static void take_newline(tlm_splitter *s) {
    s->newlines += !s->after_return;
    s->after_return = s->buffer[s->searched] == '\r';
    s->start = ++s->searched;
}

static tlm_piece take_zeros(tlm_splitter *s) {
    while (s->searched < s->size && s->buffer[s->searched] == '\0') s->searched++;
    s->start = s->searched;
    s->after_return = false;
    return signal_piece(s, TLM_PIECE_ZEROS);
}

static tlm_piece take_end(tlm_splitter *s) {
    if (s->start < s->size) return take_split_text(s, TLM_PIECE_LAST);
    tlm_piece_kind kind = s->failure_is_due ? TLM_PIECE_FAILED : TLM_PIECE_END;
    s->failure_is_due = false;
    return signal_piece(s, kind);
}

static tlm_piece splitter_next(tlm_splitter *s) {
    for (;;) {
        bool found = find_break(s);
        if (s->skipping) {
            s->start = s->searched;
            s->skipping = !found;
        }
        bool has_text = s->start < s->searched;
        if (found && s->buffer[s->searched] == '\0')
            return has_text ? take_split_text(s, TLM_PIECE_BEFORE_ZEROS) : take_zeros(s);
        if (found && has_text) {
            tlm_piece piece = take_split_text(s, TLM_PIECE_LINE);
            take_newline(s);
            return piece;
        }
        if (found) {
            take_newline(s);
        } else if (s->searched - s->start > TLM_JSON_MAX_BYTES) {
            s->skipping = true;
            return take_split_text(s, TLM_PIECE_TOO_LONG);
        } else if (s->ended) {
            return take_end(s);
        } else if (!fill(s)) {
            return signal_piece(s, TLM_PIECE_WAITING);
        }
    }
}

// The backlog is a spool's lines, less those that turn up in its file. They are matched by their
// text, not by position: a live file may have grown since its spool was read, and filled a hole.

/// All zeros is an empty backlog.
typedef struct tlm_backlog {
    tlm_text lines;
    size_t given;            ///< Bytes of `lines`
    tlm_table times_in_file; ///< A size_t by line: a journal may hold the same line twice
} tlm_backlog;

static bool next_line(const tlm_text *lines, size_t *offset, telemetry_span *line) {
    if (*offset >= lines->size) return false;
    const char *start = lines->data + *offset;
    const char *newline = memchr(start, '\n', lines->size - *offset);
    *line = (telemetry_span){start, newline ? (size_t)(newline - start) : lines->size - *offset};
    *offset += line->size + 1;
    return true;
}

static void backlog_free(tlm_backlog *backlog) {
    tlm_table_free(&backlog->times_in_file);
    tlm_text_free(&backlog->lines);
    *backlog = (tlm_backlog){0};
}

/// Takes `lines`. Returns false, with an empty backlog, without memory.
static bool backlog_take(tlm_backlog *backlog, tlm_text *lines) {
    *backlog = (tlm_backlog){
        .lines = *lines, .times_in_file = {.allocator = lines->allocator, .borrows_names = true}};
    *lines = (tlm_text){.allocator = lines->allocator};

    bool has_memory = !backlog->lines.failed;
    telemetry_span line;
    for (size_t offset = 0; has_memory && next_line(&backlog->lines, &offset, &line);)
        has_memory = tlm_table_get(&backlog->times_in_file, line, sizeof(size_t)) != NULL;
    if (!has_memory) backlog_free(backlog);
    return has_memory;
}

/// Notes that the file has this line.
static void backlog_strike(tlm_backlog *backlog, telemetry_span line) {
    size_t *times = tlm_table_find(&backlog->times_in_file, line);
    if (times) ++*times;
}

/// Whether one of the lines starts with `fragment` and is longer.
static bool backlog_completes(const tlm_backlog *backlog, telemetry_span fragment) {
    telemetry_span line;
    for (size_t offset = 0; next_line(&backlog->lines, &offset, &line);) {
        if (line.size > fragment.size && memcmp(line.data, fragment.data, fragment.size) == 0)
            return true;
    }
    return false;
}

/// The next line that the file did not have, or false.
static bool backlog_next(tlm_backlog *backlog, telemetry_span *line) {
    for (telemetry_span next; next_line(&backlog->lines, &backlog->given, &next);) {
        size_t *times = tlm_table_find(&backlog->times_in_file, next);
        if (*times == 0) {
            *line = next;
            return true;
        }
        --*times;
    }
    return false;
}

// The reader

#define DOS_END_OF_FILE '\x1A' // Left by `copy a + b`

struct tlm_reader {
    const telemetry_allocator *allocator;
    tlm_piece piece;
    const char *at; ///< What is left of the piece's text, which may hold several values
    const char *end;
    uint64_t last_damaged_line;
    tlm_json_parser parser;
    char problem[TLM_PROBLEM_SIZE];

    tlm_file file; ///< Open when the reader opened it
    tlm_backlog backlog;
    uint64_t backlog_offset; ///< The file's lines up to here are not in the spool
    const char *backlog_problem;

    tlm_envelope_reader envelope;
    tlm_splitter splitter;
};

tlm_reader *tlm_reader_create(tlm_source source, const telemetry_allocator *allocator) {
    tlm_reader *reader = tlm_allocate_zeroed(allocator, sizeof *reader);
    if (!reader) return NULL;
    reader->allocator = reader->parser.allocator = reader->splitter.allocator = allocator;
    reader->splitter.decoder.source = source;
    reader->backlog_offset = UINT64_MAX;
    tlm_envelope_reader_init(&reader->envelope, allocator);
    return reader;
}

void tlm_reader_destroy(tlm_reader *reader) {
    if (!reader) return;
    tlm_file_close(&reader->file);
    splitter_free(&reader->splitter);
    tlm_envelope_reader_free(&reader->envelope);
    backlog_free(&reader->backlog);
    tlm_json_parser_free(&reader->parser);
    tlm_release(reader->allocator, reader);
}

const char *tlm_spool_problem(tlm_spool_result result, const tlm_spool_report *report) {
    switch (result) {
    case TLM_SPOOL_FOREIGN: return "the spool is not one that the library wrote";
    case TLM_SPOOL_NEWER: return "the spool is from a newer release; read it with that one";
    case TLM_SPOOL_FAILED: return "the spool cannot be read";
    case TLM_SPOOL_OK:
        if (report->cut_short) return "the spool is cut short; its last lines may be lost";
        return report->damaged ? "the spool has damaged records, whose lines are lost" : NULL;
    default: return NULL;
    }
}

void tlm_reader_merge_spool(tlm_reader *reader, tlm_spool_result result, tlm_text *lines,
                            const tlm_spool_report *report) {
    reader->backlog_problem = tlm_spool_problem(result, report);
    if (result != TLM_SPOOL_OK) return;
    if (backlog_take(&reader->backlog, lines))
        reader->backlog_offset = report->file_bytes;
    else
        reader->backlog_problem = "there is no memory for the spool's lines";
}

static int read_file(void *self, void *data, size_t capacity, size_t *got) {
    return tlm_file_read(self, data, capacity, got);
}

int tlm_reader_open(tlm_reader **opened, const char *path, const telemetry_allocator *allocator) {
    tlm_reader *reader = *opened = tlm_reader_create((tlm_source){0}, allocator);
    if (!reader) return ENOMEM;
    reader->splitter.decoder.source = (tlm_source){read_file, &reader->file};

    char spool_path[TLM_PATH_SIZE];
    if (tlm_spool_path(path, spool_path)) {
        tlm_text lines = {.allocator = allocator};
        tlm_spool_report report = {0};
        tlm_spool_result result = tlm_spool_read(spool_path, &lines, &report);
        tlm_reader_merge_spool(reader, result, &lines, &report);
        tlm_text_free(&lines);
    }
    int error = tlm_file_open(&reader->file, path, TLM_OPEN_READ);
    if (error) {
        tlm_reader_destroy(reader);
        *opened = NULL;
    }
    return error;
}

/// The source's next piece and, after its last, the spool's.
static tlm_piece next_piece(tlm_reader *reader) {
    tlm_piece piece = splitter_next(&reader->splitter);
    if (piece.end_offset > reader->backlog_offset) {
        bool is_torn_write =
            piece.kind == TLM_PIECE_LAST && backlog_completes(&reader->backlog, piece.text);
        if (is_torn_write)
            piece = splitter_next(&reader->splitter);
        else
            backlog_strike(&reader->backlog, piece.text);
    }
    if (piece.kind == TLM_PIECE_END && backlog_next(&reader->backlog, &piece.text)) {
        piece.kind = TLM_PIECE_LINE;
        piece.line = reader->piece.line + 1;
    }
    return piece;
}

/// Skips what editors and shells put between values.
static const char *after_filler(const char *at, const char *end) {
    while (at < end) {
        if (*at == ' ' || *at == '\t' || *at == DOS_END_OF_FILE)
            at++;
        else if (tlm_starts_with(at, end, TLM_BYTE_ORDER_MARK))
            at += TLM_BYTE_ORDER_MARK_SIZE;
        else
            break;
    }
    return at;
}

/// Where another file was joined to one that is cut, or `end`.
static const char *next_file_start(const char *at, const char *end) {
    for (at++; at < end; at++) {
        if (*at == '{' && tlm_starts_with(at, end, TLM_EVENT_LINE_START)) break;
        if (*at == TLM_BYTE_ORDER_MARK[0] && tlm_starts_with(at, end, TLM_BYTE_ORDER_MARK "{"))
            break;
    }
    return at;
}

static tlm_read_result report(tlm_line *line, tlm_read_result result, const char *problem) {
    line->problem = problem;
    return result;
}

static tlm_read_result report_syntax(tlm_reader *reader, tlm_line *line, tlm_json_error error) {
    const char *start = reader->at;
    bool past_limit = error.failure == TLM_JSON_PAST_LIMIT || error.failure == TLM_JSON_NO_MEMORY;
    reader->at = past_limit ? reader->end : next_file_start(start, reader->end);
    line->text = (telemetry_span){start, (size_t)(reader->at - start)};

    if (error.failure == TLM_JSON_NO_MEMORY) return report(line, TLM_READ_FAILED, error.cause);
    if (reader->piece.kind == TLM_PIECE_BEFORE_ZEROS) error.cause = NULL;
    line->is_cut = error.failure == TLM_JSON_CUT && reader->piece.kind == TLM_PIECE_LAST;
    if (line->is_cut) return report(line, TLM_READ_DAMAGED, "the file ends inside this line");
    size_t column = (size_t)(start - reader->piece.text.data) + error.offset + 1;
    snprintf(reader->problem, sizeof reader->problem, "column %u: %s", (unsigned)column,
             error.cause ? error.cause : "the line runs into zero bytes, as after a power loss");
    return report(line, TLM_READ_DAMAGED, reader->problem);
}

static tlm_read_result read_value(tlm_reader *reader, tlm_line *line, bool as_event) {
    const char *start = reader->at;
    const tlm_json *value =
        tlm_json_parse_first(&reader->parser, start, (size_t)(reader->end - start));
    if (!value) return report_syntax(reader, line, reader->parser.error);
    if (!tlm_json_is(value, TLM_JSON_OBJECT))
        return report_syntax(reader, line,
                             (tlm_json_error){.cause = "expected one JSON object on each line"});
    const char *rest = after_filler(value->text + value->size, reader->end);
    if (rest < reader->end && *rest != '{')
        return report_syntax(reader, line,
                             (tlm_json_error){.cause = "more text after the object",
                                              .offset = (size_t)(rest - start)});
    reader->at = rest;
    line->text = tlm_json_raw(value);
    line->value = value;
    if (!as_event) return TLM_READ_LINE;
    if (!tlm_envelope_read(&reader->envelope, value, reader->problem))
        return report(line, TLM_READ_DAMAGED, reader->problem);
    line->event = &reader->envelope.event;
    return TLM_READ_LINE;
}

static tlm_read_result report_piece(tlm_reader *reader, tlm_line *line) {
    switch (reader->piece.kind) {
    case TLM_PIECE_ZEROS:
        return report(line, TLM_READ_DAMAGED, "zero bytes in place of text, as after a power loss");
    case TLM_PIECE_TOO_LONG:
        return report(line, TLM_READ_DAMAGED, "the line is longer than the limit of 16 MiB");
    case TLM_PIECE_FAILED:
        line->error = reader->splitter.error;
        snprintf(reader->problem, sizeof reader->problem, "%s",
                 tlm_describe_error(line->error).text);
        return report(line, TLM_READ_FAILED, reader->problem);
    case TLM_PIECE_WAITING: return TLM_READ_WAITING;
    default:
        line->problem = reader->backlog_problem;
        reader->backlog_problem = NULL;
        return line->problem ? TLM_READ_FAILED : TLM_READ_END;
    }
}

static tlm_read_result read_once(tlm_reader *reader, tlm_line *line, bool as_event) {
    while (reader->at == reader->end) {
        reader->piece = next_piece(reader);
        telemetry_span text = reader->piece.text;
        if (!text.size) break;
        reader->end = text.data + text.size;
        reader->at = after_filler(text.data, reader->end);
    }
    *line = (tlm_line){.number = reader->piece.line};
    if (reader->at == reader->end) return report_piece(reader, line);

    line->text = (telemetry_span){reader->at, (size_t)(reader->end - reader->at)};
    if (!as_event || !tlm_envelope_match(&reader->envelope, line->text))
        return read_value(reader, line, as_event);
    reader->at = reader->end;
    line->event = &reader->envelope.event;
    return TLM_READ_LINE;
}

/// Zero bytes can leave a line in several pieces, and it is still one damaged line.
static tlm_read_result read_next(tlm_reader *reader, tlm_line *line, bool as_event) {
    for (;;) {
        tlm_read_result result = read_once(reader, line, as_event);
        if (result != TLM_READ_DAMAGED) return result;
        if (line->number == reader->last_damaged_line) continue;
        reader->last_damaged_line = line->number;
        return result;
    }
}

tlm_read_result tlm_reader_next(tlm_reader *reader, tlm_line *line) {
    return read_next(reader, line, false);
}

tlm_read_result tlm_reader_next_event(tlm_reader *reader, tlm_line *line) {
    return read_next(reader, line, true);
}
