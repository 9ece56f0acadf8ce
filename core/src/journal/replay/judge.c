#include "journal/replay/judge.h"

#include "base/bytes.h"
#include "base/escape.h"
#include "base/hash.h"
#include "base/number.h"
#include "event/fields.h"
#include "platform/director.h"
#include "platform/process.h"

#include <telemetry/sink.h>

#include <inttypes.h>
#include <stdio.h>

// Whether two marks' fields are the same, and how to show a mark in a verdict. These are pure.

/// The fields that the recording's build had. Another in the live mark is new, and not compared.
typedef struct recorded_keys {
    bool are_known;
    const tlm_json *names; ///< An array, or NULL for none
} recorded_keys;

enum { MAX_NAME_BYTES = 40, MAX_FIELDS_BYTES = 100 };

/// Members are nearly always in the same order, so look after the last one first.
static const tlm_json *find_member(const tlm_json *object, const tlm_json *likely,
                                   const tlm_json *key) {
    if (likely && tlm_json_equal(tlm_json_key(likely), key)) return likely;
    TLM_JSON_EACH(member, object) {
        if (tlm_json_equal(tlm_json_key(member), key)) return member;
    }
    return NULL;
}

/// `live` was written from `field` and `inside`, which still know what is an id.
static bool is_same(const telemetry_field *field, telemetry_span inside, const tlm_json *live,
                    const tlm_json *recorded) {
    if (field->kind == TELEMETRY_KIND_ID) return recorded != NULL;
    bool is_object = field->kind == TELEMETRY_KIND_OBJECT;
    if (!is_object && field->kind != TELEMETRY_KIND_ARRAY) return tlm_json_equal(live, recorded);
    if (tlm_json_type_of(live) != tlm_json_type_of(recorded)) return false;
    if (tlm_json_count(recorded) != field->count) return false;

    const tlm_json *other = tlm_json_first(recorded);
    TLM_JSON_EACH(item, live) {
        telemetry_field value;
        telemetry_span key, deeper;
        if (!telemetry_next_field(&inside, &key, &value, &deeper)) return false;
        if (is_object) other = find_member(recorded, other, tlm_json_key(item));
        if (!other || !is_same(&value, deeper, item, other)) return false;
        other = tlm_json_next(recorded, other);
    }
    return true;
}

static bool varies(const telemetry_event_type *type, const tlm_json *key) {
    for (size_t i = 0; type && i < type->member_count; i++) {
        const telemetry_member *member = &type->members[i];
        if (tlm_json_string_is_sized(key, member->key, member->key_size))
            return member->flags & TELEMETRY_FLAG_VARIES;
    }
    return false;
}

static bool is_new(recorded_keys old, const tlm_json *key) {
    if (!tlm_json_is(old.names, TLM_JSON_ARRAY)) return old.are_known;
    TLM_JSON_EACH(name, old.names) {
        if (tlm_json_equal(name, key)) return false;
    }
    return true;
}

/// The key of the first field that differs, or NULL. `live` is the mark's fields as JSON.
static const tlm_json *first_difference(const tlm_mark *mark, const tlm_json *live,
                                        const tlm_json *recorded, recorded_keys old) {
    telemetry_span packed = mark->fields;
    const tlm_json *likely = tlm_json_first(recorded);
    size_t found = 0;
    TLM_JSON_EACH(member, live) {
        telemetry_field value;
        telemetry_span packed_key, inside;
        telemetry_next_field(&packed, &packed_key, &value, &inside);
        const tlm_json *key = tlm_json_key(member), *other = find_member(recorded, likely, key);
        bool is_fine = other ? is_same(&value, inside, member, other) : is_new(old, key);
        if (!is_fine && !varies(mark->type, key)) return key;
        if (other) likely = tlm_json_next(recorded, other);
        found += other != NULL;
    }
    if (found == tlm_json_count(recorded)) return NULL;
    TLM_JSON_EACH(member, recorded) {
        const tlm_json *key = tlm_json_key(member);
        if (!find_member(live, NULL, key) && !varies(mark->type, key)) return key;
    }
    return NULL;
}

/// A verdict is one line on a terminal or an overlay.
static void add_printable(tlm_text *out, telemetry_span text) {
    for (size_t at = 0; at < text.size;) {
        size_t size = tlm_utf8_character_size(text.data + at, text.size - at);
        uint8_t first = (uint8_t)text.data[at];
        bool is_control = size == 0 || first < ' ' || first == 0x7f ||
                          (first == 0xc2 && (uint8_t)text.data[at + 1] < 0xa0);
        tlm_text_add(out, is_control ? "?" : text.data + at, is_control ? 1 : size);
        at += size ? size : 1;
    }
}

static void shorten(tlm_text *out, size_t start, size_t limit) {
    if (out->size - start <= limit) return;
    out->size = start + tlm_utf8_cut(out->data + start, limit);
    tlm_text_add_string(out, "...");
}

static void add_value(tlm_text *out, const tlm_json *value) {
    telemetry_span text = tlm_json_raw(value);
    if (tlm_json_is(value, TLM_JSON_STRING)) text = (telemetry_span){text.data + 1, text.size - 2};
    add_printable(out, text);
}

static void add_fields(tlm_text *out, const tlm_json *fields, const tlm_json *only_key) {
    TLM_JSON_EACH(member, fields) {
        if (only_key && !tlm_json_equal(tlm_json_key(member), only_key)) continue;
        tlm_text_add(out, " ", 1);
        add_value(out, tlm_json_key(member));
        tlm_text_add(out, "=", 1);
        add_value(out, member);
    }
}

/// Adds `death target=player by=bot2 at frame 12`. A long mark shows only `key`, if there is one.
static void add_mark_summary(tlm_text *out, telemetry_span name, const tlm_json *fields,
                             const tlm_json *key, uint64_t frame) {
    size_t start = out->size;
    add_printable(out, name);
    shorten(out, start, MAX_NAME_BYTES);
    start = out->size;
    add_fields(out, fields, NULL);
    if (key && out->size - start > MAX_FIELDS_BYTES) {
        out->size = start;
        tlm_text_add_string(out, " ...");
        add_fields(out, fields, key);
    }
    shorten(out, start, MAX_FIELDS_BYTES);
    tlm_text_printf(out, " at frame %" PRIu64, frame);
}

// Answering marks

enum { MAX_GATE_NAME = 64, CLUES_SIZE = 8 * MAX_GATE_NAME + 128 };

void tlm_judge_init(tlm_judge *judge, tlm_recording *recording) {
    tlm_mutex_init(&judge->mutex);
    judge->recording = recording;
    judge->is_listening = recording->from == TLM_FROM_LAUNCH || recording->from == TLM_FROM_SCRIPT;
    judge->game_thread = tlm_thread_self();
    judge->marks = &recording->feeds[TLM_FEED_MARKS].track;
    judge->state_differs_at = TLM_EXACT;
    judge->state_name = "state";
    judge->misreading.allocator = judge->origin.allocator = recording->allocator;
    judge->difference.allocator = judge->live_text.allocator = recording->allocator;
    judge->live_parser.allocator = judge->recorded_parser.allocator = recording->allocator;
}

void tlm_judge_free(tlm_judge *judge) {
    tlm_mutex_destroy(&judge->mutex);
    tlm_text_free(&judge->difference);
    tlm_text_free(&judge->misreading);
    tlm_text_free(&judge->origin);
    tlm_text_free(&judge->live_text);
    tlm_json_parser_free(&judge->live_parser);
    tlm_json_parser_free(&judge->recorded_parser);
}

/// NULL past the last. It lasts until a later one is asked for.
static tlm_cue *recorded_mark(const tlm_judge *judge, size_t index) {
    if (index >= judge->recording->mark_count) return NULL;
    return tlm_recording_cue(judge->recording, TLM_FEED_MARKS, index);
}

static telemetry_span name_of_mark(const tlm_judge *judge, const tlm_cue *mark) {
    return (telemetry_span){tlm_cue_bytes(judge->marks, mark).data, mark->extent};
}

static telemetry_span fields_text_of(const tlm_judge *judge, const tlm_cue *mark) {
    return (telemetry_span){name_of_mark(judge, mark).data + mark->extent,
                            mark->size - mark->extent};
}

static const tlm_json *parse_mark(tlm_judge *judge, tlm_json_parser *parser, telemetry_span text) {
    const tlm_json *value = tlm_json_parse(parser, text.data, text.size);
    bool lacks_memory = !value && parser->error.failure == TLM_JSON_NO_MEMORY;
    if (lacks_memory || judge->live_text.failed)
        tlm_note_inexact(judge->recording, judge->frame, "memory ran out");
    return value;
}

static bool is_compared(const tlm_recording *recording, const tlm_mark *mark) {
    if (mark->varies) return false;
    bool may_be_new =
        recording->from == TLM_FROM_SCRIPT || (mark->is_event && recording->knows_its_events);
    return !may_be_new || tlm_table_find(&recording->known_names, mark->name);
}

static recorded_keys old_fields(const tlm_recording *recording, const tlm_mark *mark) {
    if (recording->from == TLM_FROM_SCRIPT) return (recorded_keys){.are_known = true};
    const tlm_known_name *known = tlm_table_find(&recording->known_names, mark->name);
    if (!mark->is_event || !known) return (recorded_keys){0};
    return (recorded_keys){recording->knows_its_events, known->fields};
}

/// For a mark of the same name, `*key` becomes that of the field that differs.
static bool is_answer(tlm_judge *judge, const tlm_mark *mark, const tlm_cue *recorded,
                      const tlm_json **key) {
    *key = NULL;
    if (!tlm_spans_equal(mark->name, name_of_mark(judge, recorded))) return false;
    telemetry_span live = tlm_text_span(&judge->live_text), old = fields_text_of(judge, recorded);
    if (!tlm_spans_equal(live, old)) {
        *key = first_difference(mark, parse_mark(judge, &judge->live_parser, live),
                                parse_mark(judge, &judge->recorded_parser, old),
                                old_fields(judge->recording, mark));
    }
    return !*key && recorded->frame == judge->frame;
}

static tlm_cue *next_from_game_thread(tlm_judge *judge) {
    if (judge->next_in_order < judge->marks->next) judge->next_in_order = judge->marks->next;
    tlm_cue *recorded;
    while ((recorded = recorded_mark(judge, judge->next_in_order)) &&
           (recorded->is_answered || recorded->from_worker))
        judge->next_in_order++;
    return recorded;
}

/// Looks from `*index` up to `end` or the end of the frame, and leaves `*index` at what it finds.
static bool search(tlm_judge *judge, const tlm_mark *mark, bool from_worker, size_t *index,
                   size_t end) {
    for (const tlm_cue *recorded; *index < end && (recorded = recorded_mark(judge, *index)) &&
                                  recorded->frame <= judge->frame;
         ++*index) {
        const tlm_json *key;
        bool is_candidate = !recorded->is_answered && (from_worker || recorded->from_worker);
        if (is_candidate && is_answer(judge, mark, recorded, &key)) return true;
    }
    return false;
}

/// The game thread's marks keep their order. Other threads' may fall anywhere in their frame.
static tlm_cue *find_answer(tlm_judge *judge, const tlm_mark *mark) {
    uintptr_t thread = tlm_thread_self();
    bool from_worker = thread != judge->game_thread;
    tlm_cue *in_order = from_worker ? NULL : next_from_game_thread(judge);
    const tlm_json *key;
    if (in_order && is_answer(judge, mark, in_order, &key)) return in_order;

    // A thread's answer is nearly always soon after its last, so a busy frame takes linear time.
    size_t *place = &judge->places[tlm_mix(thread) % TLM_JUDGE_PLACES];
    if (*place < judge->marks->next) *place = judge->marks->next;
    size_t start = *place;
    if (search(judge, mark, from_worker, place, SIZE_MAX)) return recorded_mark(judge, *place);
    *place = judge->marks->next;
    return search(judge, mark, from_worker, place, start) ? recorded_mark(judge, *place) : NULL;
}

/// Either side may be missing.
static void note_difference(tlm_judge *judge, const tlm_mark *mark) {
    const tlm_cue *recorded = recorded_mark(judge, judge->marks->next);
    tlm_text *out = &judge->difference;
    const tlm_json *key = NULL;
    if (mark && recorded) is_answer(judge, mark, recorded, &key);
    // A text that is parsed again gives the same tape, so `key` stays good.
    if (mark) {
        const tlm_json *fields =
            parse_mark(judge, &judge->live_parser, tlm_text_span(&judge->live_text));
        add_mark_summary(out, mark->name, fields, key, judge->frame);
    } else {
        tlm_text_add_string(out, "nothing");
    }
    tlm_text_add_string(out, " where the recording has ");
    if (recorded) {
        const tlm_json *fields =
            parse_mark(judge, &judge->recorded_parser, fields_text_of(judge, recorded));
        add_mark_summary(out, name_of_mark(judge, recorded), fields, key, recorded->frame);
    } else {
        tlm_text_add_string(out, "nothing");
    }
    judge->differs = true;
    judge->may_be_leaving = mark && !judge->is_in_frame;
}

static void answer(tlm_judge *judge, const tlm_mark *mark) {
    const tlm_recording *recording = judge->recording;
    bool is_unrecorded = recording->ends_openly && judge->frame >= recording->open_frame &&
                         !recorded_mark(judge, judge->marks->next);
    if (is_unrecorded || !is_compared(recording, mark)) return;
    tlm_text_clear(&judge->live_text);
    tlm_add_packed_json(&judge->live_text, mark->fields);
    tlm_cue *recorded = find_answer(judge, mark);
    if (!recorded) {
        note_difference(judge, mark);
        return;
    }
    recorded->is_answered = true;
    judge->matched++;
    while ((recorded = recorded_mark(judge, judge->marks->next)) && recorded->is_answered)
        judge->marks->next++;
}

void tlm_judge_mark(tlm_judge *judge, const tlm_mark *mark) {
    tlm_mutex_lock(&judge->mutex);
    if (judge->is_listening && !judge->is_closed && !judge->differs) answer(judge, mark);
    tlm_mutex_unlock(&judge->mutex);
}

void tlm_judge_hash(tlm_judge *judge, uint32_t hash) {
    if (judge->is_closed || !judge->is_listening || judge->state_differs_at != TLM_EXACT) return;
    tlm_track *runs = &judge->recording->feeds[TLM_FEED_HASHES].track;
    for (const tlm_cue *run;
         (run = tlm_recording_cue(judge->recording, TLM_FEED_HASHES, runs->next)) &&
         run->frame <= judge->frame;
         runs->next++) {
        uint64_t index = judge->frame - run->frame;
        if (index >= run->size / sizeof hash) continue;
        uint32_t recorded;
        memcpy(&recorded, tlm_cue_bytes(runs, run).data + index * sizeof hash, sizeof hash);
        if (recorded != 0 && recorded != hash) judge->state_differs_at = judge->frame;
        return;
    }
}

void tlm_judge_reading(tlm_judge *judge, const char *gate, const char *how_often) {
    if (judge->is_closed || judge->misreading.size > 0) return;
    tlm_text *out = &judge->misreading;
    tlm_text_add_string(out, "; the game read ");
    tlm_text_add_json_string(out, gate, tlm_span_within(tlm_span_of(gate), MAX_GATE_NAME).size);
    tlm_text_printf(out, " %s than recorded at frame %" PRIu64, how_often, judge->frame);
    if (out->failed) tlm_note_inexact(judge->recording, judge->frame, "memory ran out");
}

static void miss_marks_until(tlm_judge *judge, uint64_t last_frame) {
    const tlm_cue *recorded = recorded_mark(judge, judge->marks->next);
    if (!judge->differs && recorded && recorded->frame <= last_frame) note_difference(judge, NULL);
}

void tlm_judge_begin_frame(tlm_judge *judge) {
    tlm_mutex_lock(&judge->mutex);
    judge->is_listening = true;
    judge->may_be_leaving = false;
    judge->game_thread = tlm_thread_self();
    if (!judge->is_closed) judge->is_in_frame = true;
    tlm_mutex_unlock(&judge->mutex);
}

void tlm_judge_end_frame(tlm_judge *judge) {
    tlm_mutex_lock(&judge->mutex);
    if (!judge->is_closed) {
        miss_marks_until(judge, judge->frame++);
        judge->is_in_frame = false;
    }
    tlm_mutex_unlock(&judge->mutex);
}

void tlm_judge_close(tlm_judge *judge, bool game_has_ended) {
    tlm_mutex_lock(&judge->mutex);
    if (!judge->is_closed && game_has_ended) {
        if (tlm_judge_has_reached_end(judge)) {
            miss_marks_until(judge, UINT64_MAX);
        } else if (judge->may_be_leaving) {
            judge->differs = false;
        }
    }
    judge->is_closed = true;
    tlm_mutex_unlock(&judge->mutex);
}

// How a replay has gone, in one line.

static bool has_difference(const tlm_judge *judge) {
    return judge->differs || judge->state_differs_at != TLM_EXACT || judge->misreading.size > 0;
}

static bool is_exact(const tlm_judge *judge) {
    return judge->frame < judge->recording->exact_until;
}

static void add_progress(tlm_judge *judge, uint64_t marks, tlm_text *out) {
    bool is_faultless = !has_difference(judge) && is_exact(judge);
    bool is_complete = !judge->differs && judge->matched == marks;
    if (marks == 0 && !judge->differs && judge->recording->gates.count > 0) {
        // With no marks, it is the frames that were compared.
        uint64_t frames = judge->frame;
        tlm_text_printf(out, "%" PRIu64 " frame%s%s", frames, frames == 1 ? "" : "s",
                        is_faultless ? ", all as recorded" : " replayed");
    } else {
        if (!is_complete) tlm_text_printf(out, "%" PRIu64 " of ", judge->matched);
        tlm_text_printf(out, "%" PRIu64 " mark%s%s as recorded", marks, marks == 1 ? "" : "s",
                        is_complete && is_faultless ? ", all" : "");
    }
    if (judge->differs) {
        tlm_text_printf(out, ", then %s", tlm_text_string(&judge->difference));
    } else if (!is_complete && !judge->is_closed) {
        tlm_text_add_string(out, " so far");
    } else if (judge->is_closed && !tlm_judge_has_reached_end(judge)) {
        tlm_text_printf(out, "; stopped at frame %" PRIu64 " of %" PRIu64, judge->frame,
                        judge->recording->frames);
    }
}

/// Takes less than CLUES_SIZE.
static char *put_clues(char *out, const tlm_judge *judge) {
    if (judge->state_differs_at != TLM_EXACT) {
        out = tlm_put_bytes(TLM_PUT(out, "; the "), judge->state_name, strlen(judge->state_name));
        out = tlm_put_uint(TLM_PUT(out, " first differs at frame "), judge->state_differs_at);
    }
    telemetry_span misreading = tlm_text_span(&judge->misreading);
    return tlm_put_bytes(out, misreading.data, misreading.size);
}

telemetry_replay_status tlm_judge_status(tlm_judge *judge) {
    const tlm_recording *recording = judge->recording;
    tlm_mutex_lock(&judge->mutex);
    telemetry_replay_status status = {
        .frame = judge->frame,
        .frames = recording->frames,
        .matched = judge->matched,
        .marks = recording->mark_count,
        .is_replay = true,
        .at_end = judge->frame >= recording->frames,
        .differs = has_difference(judge),
    };
    tlm_text *verdict = &judge->live_text;
    tlm_text_clear(verdict);
    add_progress(judge, status.marks, verdict);
    char clues[CLUES_SIZE];
    tlm_text_add(verdict, clues, (size_t)(put_clues(clues, judge) - clues));
    if (!is_exact(judge))
        tlm_text_printf(verdict, "; not exact from frame %" PRIu64 ", where %s",
                        recording->exact_until, recording->inexact_cause);
    if (status.differs) tlm_text_add_string(verdict, tlm_text_string(&judge->origin));
    const char *text = verdict->failed ? "no memory for a verdict" : tlm_text_string(verdict);
    telemetry_span shown = tlm_span_within(tlm_span_of(text), sizeof status.verdict - 1);
    memcpy(status.verdict, shown.data, shown.size);
    tlm_mutex_unlock(&judge->mutex);
    return status;
}

static bool crashed_as_recorded(const tlm_judge *judge) {
    return judge->recording->has_crash && judge->recording->crash_frame == judge->frame;
}

static char *put_if_short(char *out, const tlm_text *text) {
    if (text->size == 0 || text->size >= TELEMETRY_VERDICT_SIZE) return out;
    return tlm_put_bytes(out, text->data, text->size);
}

static char *put_crash(char *out, const tlm_judge *judge) {
    out = tlm_put_uint(TLM_PUT(out, "replay crashed at frame "), judge->frame);
    out = crashed_as_recorded(judge) ? TLM_PUT(out, ", as the recording did")
                                     : TLM_PUT(out, ", where the recording did not");
    if (judge->recording->mark_count > 0 || judge->recording->gates.count == 0) {
        out = TLM_PUT(tlm_put_uint(TLM_PUT(out, ": "), judge->matched), " of ");
        out = TLM_PUT(tlm_put_uint(out, judge->recording->mark_count), " marks as recorded");
    }
    if (judge->differs) out = put_if_short(TLM_PUT(out, ", then "), &judge->difference);
    out = put_clues(out, judge);
    bool differs = has_difference(judge) || !crashed_as_recorded(judge);
    return differs ? put_if_short(out, &judge->origin) : out;
}

void tlm_judge_tell_of_crash(tlm_judge *judge, bool may_print) {
    const tlm_director *director = tlm_find_director();
    // The crash may be inside a comparison.
    if (!(director || may_print) || !tlm_mutex_try_lock(&judge->mutex)) return;
    char line[3 * TELEMETRY_VERDICT_SIZE + CLUES_SIZE], *end = put_crash(line, judge);
    *end = director ? '\0' : '\n';
    bool is_alike = crashed_as_recorded(judge) && !has_difference(judge) && is_exact(judge) &&
                    judge->matched == judge->recording->mark_count;
    if (!judge->is_closed && director) director->conclude(line, is_alike, false);
    if (!judge->is_closed && !director) tlm_write_error_stream(line, (size_t)(end + 1 - line));
    judge->is_closed = true;
    tlm_mutex_unlock(&judge->mutex);
}

bool tlm_judge_is_satisfied(tlm_judge *judge) {
    return !tlm_judge_status(judge).differs && is_exact(judge);
}
