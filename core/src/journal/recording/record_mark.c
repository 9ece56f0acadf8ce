/// A mark of an event's size goes to the ring packed, so that an emit still formats nothing.
#include "journal/recording/recorder.h"

#include "platform/clock.h"
#include "subsystem/subsystem.h"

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
TLM_INLINE bool add_mark(tlm_journal_file *file, tlm_mark_record mark, const char *name,
                         telemetry_span fields) {
    size_t size = sizeof mark + mark.name_size + fields.size;
    tlm_reservation room = tlm_queue_reserve(file->queue, size);
    if (TLM_UNLIKELY(!room.start)) return false;
    tlm_mark_record *stored = (void *)(room.start + sizeof(uint64_t));
    *stored = mark;
    char *out = tlm_put_bytes((char *)(stored + 1), name, mark.name_size);
    tlm_put_many_bytes(out, fields.data, fields.size);
    tlm_commit_record(room.start, room.salted_position, TLM_RECORD_MARK, size);
    if (TLM_UNLIKELY(mark.flags & TLM_MARK_IS_FROM_WORKER)) {
        tlm_fetch_add(&file->records, 1);
    } else {
        tlm_store_relaxed(&file->game_thread_marks, tlm_load_relaxed(&file->game_thread_marks) + 1);
    }
    return true;
}

bool tlm_record_compact_event(void *self, const tlm_stored_type *type, bool varies,
                              telemetry_span values, uint64_t steady_ms) {
    tlm_recorder *recorder = self;
    if (TLM_UNLIKELY(tlm_recorder_has_crashed(recorder))) return true;
    tlm_mark_record record = stamp(recorder, steady_ms, true, varies);
    record.type = (uint16_t)tlm_queue_type_place(recorder->file.queue, type);
    return TLM_LIKELY(record.type) && add_mark(&recorder->file, record, NULL, values);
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
    if (!add_mark(&recorder->file, record, mark->name.data, mark->fields)) {
        tlm_record_loss(recorder);
    }
}
