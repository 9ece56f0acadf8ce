/// What any thread may record: marks, events, log lines and exceptions.
#include "base/number.h"
#include "event/fields.h"
#include "journal/format/journal_record.h"
#include "journal/recording/recorder.h"
#include "platform/clock.h"
#include "subsystem/subsystem.h"

// A mark of an event's size goes to the ring packed, so that an emit still formats nothing.

TLM_INLINE tlm_mark_record stamp(const tlm_recorder *recorder, uint64_t steady_ms, bool is_event,
                                 bool varies) {
    bool is_worker = tlm_thread_self() != tlm_load_relaxed(&recorder->game_thread);
    // An emit may have read the clock just before the recording began.
    uint64_t started_ms = recorder->started_ns / TLM_NS_PER_MS;
    return (tlm_mark_record){.time_ms = steady_ms > started_ms ? steady_ms - started_ms : 0,
                             .frame = tlm_recorder_frame(recorder),
                             .flags = (is_event ? TLM_MARK_IS_EVENT : 0u) |
                                      (varies ? TLM_MARK_VARIES : 0u) |
                                      (is_worker ? TLM_MARK_IS_FROM_WORKER : 0u)};
}

/// Returns false when the mark is lost. It must fit a record.
TLM_INLINE bool add_mark(tlm_recorder *recorder, tlm_mark_record mark, const char *name,
                         telemetry_span fields) {
    size_t size = sizeof mark + mark.name_size + fields.size;
    tlm_reservation room = tlm_queue_reserve(recorder->queue, size);
    if (TLM_UNLIKELY(!room.start)) return false;
    tlm_mark_record *stored = (void *)(room.start + sizeof(uint64_t));
    *stored = mark;
    char *out = tlm_put_bytes((char *)(stored + 1), name, mark.name_size);
    tlm_put_many_bytes(out, fields.data, fields.size);
    tlm_commit_record(room.start, room.salted_position, TLM_RECORD_MARK, size);
    if (TLM_UNLIKELY(mark.flags & TLM_MARK_IS_FROM_WORKER)) {
        tlm_fetch_add(&recorder->records, 1);
    } else {
        tlm_store_relaxed(&recorder->game_thread_marks,
                          tlm_load_relaxed(&recorder->game_thread_marks) + 1);
    }
    return true;
}

bool tlm_record_compact_event(void *self, const tlm_stored_type *type, bool varies,
                              telemetry_span values, uint64_t steady_ms) {
    tlm_recorder *recorder = self;
    if (TLM_UNLIKELY(tlm_recorder_has_crashed(recorder))) return true;
    tlm_mark_record record = stamp(recorder, steady_ms, true, varies);
    record.type = (uint16_t)tlm_queue_type_place(recorder->queue, type);
    return TLM_LIKELY(record.type) && add_mark(recorder, record, NULL, values);
}

TLM_RARE static void record_as_text(tlm_recorder *recorder, const tlm_mark_record *record,
                                    const tlm_mark *mark) {
    tlm_text line = {.allocator = &recorder->config->allocator};
    telemetry_event event = {mark->name, mark->fields, false};
    char *room = tlm_text_room(&line, TLM_LINE_SIZE(mark->name.size + mark->fields.size));
    char *end = room ? tlm_put_mark_line(room, record, &event, TLM_OWN_KEYS) : NULL;
    if (end) {
        tlm_record_line(recorder, room, end, TLM_ORDINARY);
    } else {
        tlm_record_loss(recorder);
    }
    tlm_text_free(&line);
}

void tlm_record_mark(tlm_recorder *recorder, const tlm_mark *mark) {
    if (tlm_recorder_has_crashed(recorder)) return;
    uint64_t steady_ms = tlm_config_steady_ns(recorder->config) / TLM_NS_PER_MS;
    tlm_mark_record record = stamp(recorder, steady_ms, mark->is_event, mark->varies);
    if (sizeof record + mark->name.size + mark->fields.size > TLM_MAX_RECORD_BYTES) {
        record_as_text(recorder, &record, mark);
        return;
    }
    record.name_size = (uint16_t)mark->name.size;
    if (!add_mark(recorder, record, mark->name.data, mark->fields)) {
        tlm_record_loss(recorder);
    }
}

// Log lines and exceptions. Each is written whole the first time, and after that only counted.

enum {
    MAX_SEEN = 1024,
    MAX_SEEN_BYTES = 4 << 20,
    HEAD_SIZE = TLM_STAMP_SIZE + TLM_NUMBER_SIZE,
    STACK_BYTES = TLM_CRASH_BUFFER_BYTES - 1024,
};

typedef struct failure_report {
    bool is_exception;
    uint64_t total;
    uint64_t unwritten;
    uint64_t next_report; ///< A game that is stuck in a loop of errors ends no frame
    tlm_text line;        ///< HEAD_SIZE spare bytes, so that a crash can add a stamp; then the rest
} failure_report;

static void write_failure(tlm_recorder *recorder, failure_report *seen, tlm_urgency urgency) {
    if (seen->unwritten == 0 || seen->line.failed) return;
    char head[HEAD_SIZE];
    char *end = tlm_put_stamp_now(head, recorder, seen->is_exception ? "exception" : "log");
    if (seen->total > 1) end = tlm_put_uint(TLM_PUT(end, ",\"repeats\":"), seen->unwritten);
    size_t size = (size_t)(end - head);
    char *line = memcpy(seen->line.data + HEAD_SIZE - size, head, size);
    if (urgency == TLM_ORDINARY && seen->is_exception) urgency = TLM_ESSENTIAL;
    if (!tlm_offer_line(recorder, line, seen->line.data + seen->line.size, urgency))
        recorder->repeats.has_lost = true;
    seen->unwritten = 0;
}

static void write_counts(tlm_recorder *recorder, tlm_urgency urgency) {
    for (failure_report *seen = tlm_table_first(&recorder->repeats.seen); seen;
         seen = tlm_table_next(seen))
        write_failure(recorder, seen, urgency);
}

/// A loss calls the warning hook, which may wait for a thread that is logging. So it comes last.
static void unlock_repeats(tlm_recorder *recorder) {
    bool has_lost = recorder->repeats.has_lost;
    recorder->repeats.has_lost = false;
    tlm_mutex_unlock(&recorder->repeats.mutex);
    if (has_lost) tlm_record_loss(recorder);
}

void tlm_record_repeats(tlm_recorder *recorder, tlm_urgency urgency) {
    // The game does not wait for another thread's record, and a crash may be inside one.
    if (!tlm_mutex_try_lock(&recorder->repeats.mutex)) return;
    write_counts(recorder, urgency);
    unlock_repeats(recorder);
}

void tlm_forget_repeats(tlm_repeats *repeats) {
    for (failure_report *seen = tlm_table_first(&repeats->seen); seen; seen = tlm_table_next(seen))
        tlm_text_free(&seen->line);
    tlm_table_free(&repeats->seen);
    repeats->bytes = 0;
}

/// Takes the lock, and gives the text in which to say what makes this failure the one it is.
static tlm_text *begin_failure(tlm_recorder *recorder, char variety) {
    tlm_repeats *repeats = &recorder->repeats;
    tlm_mutex_lock(&repeats->mutex);
    if (repeats->seen.count > MAX_SEEN ||
        (repeats->bytes > MAX_SEEN_BYTES && repeats->seen.count > 1)) {
        write_counts(recorder, TLM_ORDINARY);
        tlm_forget_repeats(repeats);
    }
    tlm_text_clear(&repeats->key);
    tlm_text_add(&repeats->key, &variety, 1);
    return &repeats->key;
}

static void add_to_key(tlm_text *key, const char *text) {
    telemetry_span part = tlm_span_of(text);
    tlm_text_add(key, part.data, part.size + 1);
}

/// NULL without memory. The line of a failure that is new, with a `total` of 0, is to be filled in.
static failure_report *find_failure(tlm_repeats *repeats) {
    if (repeats->key.failed) return NULL;
    failure_report *seen =
        tlm_table_get(&repeats->seen, tlm_text_span(&repeats->key), sizeof *seen);
    if (!seen || seen->total > 0) return seen;
    seen->next_report = 1;
    seen->line.allocator = repeats->key.allocator;
    tlm_text_printf(&seen->line, "%*s", HEAD_SIZE, "");
    return seen;
}

static void finish_failure(tlm_recorder *recorder, failure_report *seen) {
    if (seen) {
        if (seen->total == 0) tlm_text_add(&seen->line, "}\n", 2);
        if (seen->total == 0) recorder->repeats.bytes += seen->line.capacity;
        seen->unwritten++;
        if (++seen->total == seen->next_report) {
            write_failure(recorder, seen, TLM_ORDINARY);
            seen->next_report *= 10;
        }
    }
    unlock_repeats(recorder);
}

void tlm_record_log(tlm_recorder *recorder, telemetry_level level, const char *logger,
                    const char *message) {
    if (!tlm_recorder_has_room(recorder)) return;
    const char *level_name = level >= TELEMETRY_LEVEL_ERROR     ? "ERROR"
                             : level == TELEMETRY_LEVEL_WARNING ? "WARNING"
                                                                : "INFO";
    tlm_text *key = begin_failure(recorder, level_name[0]);
    add_to_key(key, logger);
    add_to_key(key, message);
    failure_report *seen = find_failure(&recorder->repeats);
    if (seen && seen->total == 0) {
        tlm_add_string_member(&seen->line, "level", level_name);
        tlm_add_string_member(&seen->line, "logger", logger);
        tlm_add_string_member(&seen->line, "message", message);
    }
    finish_failure(recorder, seen);
}

/// Writes as many of the stack's lines as STACK_BYTES hold, as the items of an array.
static char *put_stack(char *out, const tlm_stack *stack) {
    const char *limit = out + STACK_BYTES;
    for (size_t depth = 0; depth < stack->depth; depth++) {
        tlm_module module;
        tlm_module_at(stack->addresses[depth], &module);
        char id[2 * TLM_BUILD_ID_SIZE], text[TLM_PATH_SIZE + 256];
        tlm_put_hex(id, module.build_id, module.build_id_size);
        tlm_stack_line line = {tlm_span_of(module.path),
                               {id, 2 * module.build_id_size},
                               stack->addresses[depth] - module.bias};
        size_t size = (size_t)(tlm_put_stack_line(text, depth, &line) - text);
        if (TLM_JSON_STRING_SIZE(size) >= (size_t)(limit - out)) break;
        if (depth > 0) *out++ = ',';
        out = tlm_put_json_string(out, text, size);
    }
    return out;
}

static void add_lines(tlm_text *json, const char *text) {
    while (*text) {
        size_t size = strcspn(text, "\n");
        tlm_add_comma(json);
        tlm_text_add_json_string(json, text, size - (size > 0 && text[size - 1] == '\r'));
        text += size + (text[size] == '\n');
    }
}

/// Closes the traceback, and adds the keys that follow it.
static char *put_tail(char *out, const tlm_recorder *recorder, bool is_fatal) {
    out = is_fatal ? TLM_PUT(out, "],\"fatal\":true") : TLM_PUT(out, "],\"fatal\":false");
    if (tlm_thread_self() == tlm_load(&recorder->game_thread))
        return TLM_PUT(out, ",\"thread\":\"game\"");
    return TLM_PUT(tlm_put_uint(TLM_PUT(out, ",\"thread\":\""), tlm_thread_number()), "\"");
}

static void describe_failure(const tlm_recorder *recorder, const tlm_exception *exception,
                             tlm_text *line) {
    tlm_add_string_member(line, "type", exception->type);
    tlm_add_string_member(line, "message", exception->message);
    tlm_text_add_string(line, ",\"traceback\":[");
    if (exception->traceback) add_lines(line, exception->traceback);
    char *out = tlm_text_room(line, TLM_STAMP_SIZE + (exception->traceback ? 0 : STACK_BYTES));
    if (!out) return;
    if (!exception->traceback) out = put_stack(out, exception->stack);
    tlm_text_end_at(line, put_tail(out, recorder, exception->is_fatal));
}

void tlm_record_exception(tlm_recorder *recorder, const tlm_exception *exception) {
    if (exception->is_fatal) tlm_store(&recorder->has_failed, true);
    tlm_text *key = begin_failure(recorder, exception->is_fatal ? '!' : '?');
    add_to_key(key, exception->type);
    add_to_key(key, exception->message);
    add_to_key(key, exception->traceback);
    tlm_text_add(key, exception->stack->addresses, exception->stack->depth * sizeof(uintptr_t));
    failure_report *seen = find_failure(&recorder->repeats);
    if (seen && seen->total == 0) {
        seen->is_exception = true;
        describe_failure(recorder, exception, &seen->line);
    }
    finish_failure(recorder, seen);
}

void tlm_record_fault(tlm_recorder *recorder, const tlm_fault *fault) {
    char *out = tlm_put_stamp_now(recorder->crash_buffer, recorder, "exception");
    out = tlm_put_bytes(TLM_PUT(out, ",\"type\":\""), fault->name, strlen(fault->name));
    out = tlm_put_bytes(TLM_PUT(out, "\",\"message\":\""), fault->meaning, strlen(fault->meaning));
    if (fault->address != TLM_NO_ADDRESS)
        out = tlm_put_address(TLM_PUT(out, " at "), fault->address);
    out = put_stack(TLM_PUT(out, "\",\"traceback\":["), &fault->stack);
    out = TLM_PUT(put_tail(out, recorder, true), "}\n");
    tlm_record_line(recorder, recorder->crash_buffer, out, TLM_DYING);
}

void tlm_record_hang(tlm_recorder *recorder, const tlm_stack *stack, uint64_t stalled_ms) {
    if (tlm_recorder_has_crashed(recorder) || tlm_queue_is_in_long_line(recorder->queue)) return;
    char line[TLM_CRASH_BUFFER_BYTES];
    char *out = tlm_put_stamp_now(line, recorder, "exception");
    out = tlm_put_uint(TLM_PUT(out, ",\"type\":\"hang\",\"message\":\"no frame for "), stalled_ms);
    out = put_stack(TLM_PUT(out, " ms\",\"traceback\":["), stack);
    tlm_record_line(recorder, line, TLM_PUT(out, "],\"fatal\":false,\"thread\":\"game\"}\n"),
                    TLM_DYING);
}
