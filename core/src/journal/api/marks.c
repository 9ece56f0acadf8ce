/// What the game says about itself: marks, events, log lines and exceptions from any thread, and
/// the sections that describe its state.
#include "event/fields.h"
#include "event/pack.h"
#include "journal/api/journal.h"
#include "platform/cpu.h"

#include <inttypes.h>
#include <stdio.h>

enum { SMALL_MARK_BYTES = 1024 };

static void pass_on(tlm_journal *journal, const tlm_mark *mark) {
    tlm_replay *replay = tlm_replay_of(journal);
    if (replay) tlm_judge_mark(&replay->judge, mark);
    tlm_recorder *recorder = tlm_borrow_recorder(journal);
    if (!recorder) return;
    tlm_record_mark(recorder, mark);
    tlm_return_recorder(journal);
}

static void see_event(void *self, const telemetry_event *event, const telemetry_event_type *type) {
    tlm_journal *journal = self;
    if (!type) {
        const telemetry_event_type **listed = tlm_table_find(&journal->event_types, event->name);
        if (listed) type = *listed;
    }
    bool varies = event->essential || (type && (type->flags & TELEMETRY_FLAG_VARIES));
    pass_on(journal, &(tlm_mark){event->name, event->payload, type, true, varies});
}

void tlm_tap_events(tlm_journal *journal) {
    tlm_recorder *recorder = tlm_recorder_of(journal);
    tlm_tap tap = {see_event, journal, recorder ? tlm_record_compact_event : NULL, recorder};
    tlm_set_tap(journal->subsystem, tap);
}

TLM_RARE static void mark_large(tlm_journal *journal, telemetry_span name,
                                const telemetry_field *fields, size_t count) {
    tlm_text packed = {.allocator = &journal->config->allocator};
    if (!tlm_add_packed(&packed, fields, count))
        TLM_WARN(journal->subsystem, TELEMETRY_TOO_LARGE,
                 "mark %s: its fields are invalid, or pass 16 MiB or 32 levels; they are left out",
                 name.data);
    pass_on(journal, &(tlm_mark){.name = name, .fields = tlm_text_span(&packed)});
    tlm_text_free(&packed);
}

void telemetry_mark(telemetry *t, const char *name, const telemetry_field *fields, size_t count) {
    if (telemetry_get_mode(t) == TELEMETRY_MODE_LIVE) return;
    tlm_journal *journal = tlm_find_journal(t);
    char packed[SMALL_MARK_BYTES];
    tlm_packer packer = tlm_unlimited_packer(packed + sizeof packed);
    const char *end = tlm_pack_fields(&packer, packed, fields, count);
    if (end) {
        tlm_mark mark = {.name = tlm_span_of(name), .fields = {packed, (size_t)(end - packed)}};
        pass_on(journal, &mark);
    } else {
        mark_large(journal, tlm_span_of(name), fields, count);
    }
}

void telemetry_record_log(telemetry *t, telemetry_level level, const char *logger,
                          const char *message) {
    tlm_journal *journal = tlm_find_journal(t);
    tlm_recorder *recorder = tlm_borrow_recorder(journal);
    if (!recorder) return;
    tlm_record_log(recorder, level, logger, message);
    tlm_return_recorder(journal);
}

void telemetry_record_exception(telemetry *t, const char *type, const char *message,
                                const char *traceback, bool fatal) {
    if (fatal && tlm_is_live(t)) {
        tlm_stack stack;
        tlm_stack_capture(&stack, TLM_RETURN_ADDRESS());
        tlm_emit_crash(t, type, &stack, false);
    }
    tlm_journal *journal = tlm_find_journal(t);
    tlm_replay *replay = tlm_replay_of(journal);
    if (replay && fatal) tlm_store(&replay->judge.has_failed, true);
    tlm_recorder *recorder = tlm_borrow_recorder(journal);
    if (!recorder) return;
    tlm_stack stack = {0};
    if (!traceback) tlm_stack_capture(&stack, TLM_RETURN_ADDRESS());
    tlm_record_exception(recorder, &(tlm_exception){type, message, traceback, &stack, fatal});
    tlm_return_recorder(journal);
}

// Sections: one set of providers, for the overlay's rows and for the journal's `state` records.

typedef struct provider {
    telemetry_describe_fn *describe;
    void *user;
} provider;

struct telemetry_section {
    const char *title;
    tlm_text packed;
    tlm_text text;
    telemetry_row_fn *visit; ///< NULL when `text` is a record's JSON
    void *user;
};

void telemetry_register_section(telemetry *t, const char *title, telemetry_describe_fn *describe,
                                void *user) {
    tlm_journal *journal = tlm_get_journal(t);
    if (!journal) return;
    provider *entry = tlm_table_get(&journal->sections, tlm_span_of(title), sizeof *entry);
    if (entry) *entry = (provider){describe, user};
}

/// A string as it is, and any other value as JSON.
static const char *value_text(telemetry_section *section, telemetry_field row) {
    tlm_text *text = &section->text;
    tlm_text_clear(text);
    if (row.kind == TELEMETRY_KIND_STRING && row.as.string) return row.as.string;
    if (row.kind == TELEMETRY_KIND_SIZED_STRING && row.as.string) {
        tlm_text_add(text, row.as.string, row.count);
        return tlm_text_string(text);
    }
    row.key = "";
    tlm_text_clear(&section->packed);
    if (!tlm_add_packed(&section->packed, &row, 1)) return "";
    tlm_add_packed_json(text, tlm_text_span(&section->packed));
    if (text->failed) return "";
    text->data[text->size - 1] = '\0';
    return text->data + strlen("{\"\":");
}

void telemetry_add_row(telemetry_section *section, telemetry_field row) {
    if (!section) return;
    if (section->visit) {
        const char *value = value_text(section, row);
        section->visit(section->user, section->title, tlm_span_of(row.key).data, value);
    } else {
        tlm_add_packed(&section->packed, &row, 1);
    }
}

static void add_seed_row(telemetry_section *section, uint64_t seed) {
    char text[24];
    snprintf(text, sizeof text, "%" PRIu64, seed);
    telemetry_add_row(section, telemetry_string("seed", text));
}

static void describe_recording(void *user, telemetry_section *section) {
    tlm_journal *journal = user;
    const tlm_recorder *recorder = tlm_recorder_of(journal);
    const char *name = tlm_path_name(tlm_text_string(&journal->path));
    telemetry_add_row(section, telemetry_string("recording", name));
    add_seed_row(section, tlm_load(&journal->seed));
    telemetry_add_row(section, telemetry_uint("frame", tlm_recorder_frame(recorder)));
    telemetry_add_row(section, telemetry_uint("records", tlm_recorder_records(recorder)));

    uint64_t bytes = tlm_recorder_bytes(recorder);
    uint64_t tenths = bytes / (bytes < 1000000 ? 100 : 100000);
    char size[64];
    snprintf(size, sizeof size, "%" PRIu64 ".%" PRIu64 " %s%s", tenths / 10, tenths % 10,
             bytes < 1000000 ? "kB" : "MB", tlm_recorder_has_room(recorder) ? "" : ", full");
    telemetry_add_row(section, telemetry_string("size", size));
}

static void describe_replay(void *user, telemetry_section *section) {
    tlm_journal *journal = user;
    telemetry_replay_status status = tlm_judge_status(&journal->last_replay->judge);
    telemetry_add_row(section,
                      telemetry_string("replay", tlm_path_name(journal->last_replay->path)));
    add_seed_row(section, tlm_load(&journal->seed));
    char progress[64];
    snprintf(progress, sizeof progress, "%" PRIu64 " of %" PRIu64 "%s", status.frame, status.frames,
             tlm_replay_of(journal) ? "" : ", now live");
    telemetry_add_row(section, telemetry_string("frame", progress));
    telemetry_add_row(section, telemetry_string("verdict", status.verdict));
}

static void describe_section(telemetry_section *section, const char *title, provider source) {
    if (!source.describe) return;
    section->title = title;
    tlm_text_clear(&section->packed);
    source.describe(source.user, section);
    if (section->visit) return;
    tlm_add_key(&section->text, tlm_span_of(title));
    tlm_add_packed_json(&section->text, tlm_text_span(&section->packed));
}

static void describe_all(tlm_journal *journal, telemetry_section *section) {
    for (provider *at = tlm_table_first(&journal->sections); at; at = tlm_table_next(at))
        describe_section(section, tlm_table_name(at).data, *at);
    telemetry_describe_fn *own = tlm_recorder_of(journal) ? describe_recording
                                 : journal->last_replay   ? describe_replay
                                                          : NULL;
    describe_section(section, "Session", (provider){own, journal});
}

static telemetry_section open_section(const tlm_journal *journal) {
    tlm_text empty = {.allocator = &journal->config->allocator};
    return (telemetry_section){.packed = empty, .text = empty};
}

static void close_section(telemetry_section *section) {
    tlm_text_free(&section->packed);
    tlm_text_free(&section->text);
}

void telemetry_visit_sections(telemetry *t, telemetry_row_fn *visit, void *user) {
    tlm_journal *journal = tlm_find_journal(t);
    if (!journal || !visit) return;
    telemetry_section section = open_section(journal);
    section.visit = visit;
    section.user = user;
    describe_all(journal, &section);
    close_section(&section);
}

void tlm_sample_sections(tlm_journal *journal, tlm_recorder *recorder) {
    telemetry_section section = open_section(journal);
    tlm_text_add(&section.text, "{", 1);
    describe_all(journal, &section);
    tlm_text_add(&section.text, "}", 1);
    if (!section.text.failed) tlm_record_state(recorder, tlm_text_span(&section.text));
    close_section(&section);
}
