#include "journal/format/journal_record.h"

#include "base/bytes.h"
#include "base/number.h"

#include <float.h>
#include <math.h>
#include <string.h>

/// Sums of frame numbers cannot overflow, and every one is exact as a double.
#define MAX_FRAME ((uint64_t)1 << 53)
#define MAX_FRAME_MS 1e12
#define MAX_PLAIN_BYTES 12

static const struct {
    char name[10];
    tlm_journal_kind kind;
} kinds[] = {
    // The commonest come first.
    {"input", TLM_JOURNAL_INPUT},
    {"mark", TLM_JOURNAL_MARK},
    {"frames", TLM_JOURNAL_FRAMES},
    {"state", TLM_JOURNAL_STATE},
    {"log", TLM_JOURNAL_LOG},
    {"exception", TLM_JOURNAL_EXCEPTION},
    {"entropy", TLM_JOURNAL_ENTROPY},
    {"header", TLM_JOURNAL_HEADER},
    {"truncated", TLM_JOURNAL_TRUNCATED},
    {"end", TLM_JOURNAL_END},
    {"values", TLM_JOURNAL_VALUES},
    {"gate", TLM_JOURNAL_GATE},
    {"file", TLM_JOURNAL_FILE},
};

enum { KIND_COUNT = sizeof kinds / sizeof kinds[0] };

static tlm_journal_kind kind_of(const tlm_json *line) {
    const tlm_json *name = tlm_json_get(line, "kind");
    for (size_t i = 0; i < KIND_COUNT; i++)
        if (tlm_json_string_is(name, kinds[i].name)) return kinds[i].kind;
    return TLM_JOURNAL_UNKNOWN;
}

/// An unknown kind is skipped in silence, but "Input" or "input " is a slip that would lose a line.
static bool has_mistyped_kind(const tlm_json *line) {
    char text[32];
    if (!tlm_json_copy_string(tlm_json_get(line, "kind"), text, sizeof text)) return false;
    char *end = text;
    for (const char *at = text; *at; at++)
        if (!strchr(" \t.,", *at)) *end++ = (char)(*at >= 'A' && *at <= 'Z' ? *at | 0x20 : *at);
    *end = '\0';
    for (size_t i = 0; i < KIND_COUNT; i++)
        if (strcmp(text, kinds[i].name) == 0) return true;
    return false;
}

static tlm_frame_series open_series(const tlm_json *record, const char *plain, const char *packed) {
    tlm_frame_series series = {0};
    const tlm_json *value = tlm_json_get(record, plain);
    if (tlm_json_is(value, TLM_JSON_ARRAY)) {
        series.array = value;
        series.item = tlm_json_first(value);
        return series;
    }
    value = tlm_json_get(record, packed);
    if (tlm_json_is(value, TLM_JSON_STRING)) {
        telemetry_span text = {value->text + 1, value->size - 2};
        series.is_packed = tlm_series_open(&series.packed, text);
    }
    return series;
}

static bool next_in_series(tlm_frame_series *series, uint64_t *ns) {
    if (series->is_packed) return series->is_packed = tlm_series_next(&series->packed, ns);
    double ms = tlm_json_double_or(series->item, -1);
    if (!(ms >= 0 && ms <= MAX_FRAME_MS)) return false;
    *ns = (uint64_t)(int64_t)(ms * 1e6 + 0.5); // NOLINT(bugprone-incorrect-roundings): from 0 up
    series->item = tlm_json_next(series->array, series->item);
    return true;
}

tlm_frame_times tlm_frame_times_of(const tlm_json *record) {
    return (tlm_frame_times){open_series(record, "ms", "ms_packed"),
                             open_series(record, "draw_ms", "draw_ms_packed")};
}

bool tlm_next_frame_time(tlm_frame_times *times, tlm_frame_time *time) {
    if (!next_in_series(&times->durations, &time->duration_ns)) return false;
    if (next_in_series(&times->draws, &time->draw_ns)) return true;
    // OpenGLContext writes null for a frame that drew nothing.
    if (times->draws.item) times->draws.item = tlm_json_next(times->draws.array, times->draws.item);
    time->draw_ns = 0;
    return true;
}

/// Passes over the next frame. A short number with no sign or exponent need not be converted.
static bool skip_in_series(tlm_frame_series *series) {
    const tlm_json *item = series->item;
    bool is_plain =
        series->array && tlm_json_is(item, TLM_JSON_NUMBER) && item->size <= MAX_PLAIN_BYTES;
    for (size_t i = 0; is_plain && i < item->size; i++)
        is_plain = item->text[i] >= '.' && item->text[i] <= '9';
    if (is_plain) series->item = tlm_json_next(series->array, item);
    uint64_t ns;
    return is_plain || next_in_series(series, &ns);
}

/// Returns why the block cannot be used, or NULL.
static const char *count_frames(const tlm_json *record, uint64_t *count) {
    tlm_frame_series series = open_series(record, "ms", "ms_packed");
    if (!series.array && !series.is_packed) return "a block of frames needs \"ms\", an array";
    *count = 0;
    while (skip_in_series(&series)) ++*count;
    if (series.item) return "\"ms\" holds something that is not a number of milliseconds";
    uint64_t stated = *count;
    if (!series.array) tlm_json_uint64(tlm_json_get(record, "count"), &stated);
    return stated == *count ? NULL : "\"ms_packed\" does not hold \"count\" frames";
}

static void place_block(tlm_journal_place *place, tlm_journal_record *record) {
    uint64_t count;
    record->problem = count_frames(record->value, &count);
    if (record->problem) return;
    uint64_t end = record->frame + count;
    if (count > 0 && end <= place->block_end && tlm_json_get(record->value, "ms_packed")) {
        record->kind = TLM_JOURNAL_UNKNOWN;
    } else if (count > 0) {
        place->block_end = end;
    }
}

tlm_journal_record tlm_read_journal_record(tlm_journal_place *place, const tlm_json *line) {
    tlm_journal_record record = {.kind = kind_of(line), .value = line};
    if (record.kind == TLM_JOURNAL_UNKNOWN) {
        if (has_mistyped_kind(line)) record.problem = "\"kind\" takes lower-case letters only";
        return record;
    }
    if (record.kind == TLM_JOURNAL_HEADER) *place = (tlm_journal_place){0};

    record.t = tlm_json_double_or(tlm_json_get(line, "t"), place->t);
    if (!isfinite(record.t)) record.t = place->t;
    record.frame = record.kind == TLM_JOURNAL_FRAMES ? place->block_end : place->frame;
    const tlm_json *frame = tlm_json_get(line, "frame");
    if (frame && (!tlm_json_uint64(frame, &record.frame) || record.frame > MAX_FRAME)) {
        record.problem = "\"frame\" is not a whole number from 0 up";
    } else if (record.kind == TLM_JOURNAL_FRAMES) {
        place_block(place, &record);
    } else if (record.kind != TLM_JOURNAL_VALUES) {
        place->t = record.t;
        place->frame = record.frame;
    }
    if (record.problem) record.kind = TLM_JOURNAL_UNKNOWN;
    return record;
}

bool tlm_journal_is_newer(const tlm_json *header) {
    return tlm_json_double_or(tlm_json_get(header, "version"), 0) > TLM_JOURNAL_VERSION;
}

bool tlm_read_seed(const tlm_json *record, uint64_t *seed) {
    const tlm_json *value = tlm_json_get(record, "seed");
    if (!tlm_json_is(value, TLM_JSON_STRING)) return tlm_json_uint64(value, seed);
    char digits[24];
    if (!tlm_json_copy_string(value, digits, sizeof digits)) return false;
    return tlm_parse_seed(digits, seed);
}

bool tlm_parse_seed(const char *digits, uint64_t *seed) {
    uint64_t value = 0;
    if (!*digits) return false;
    for (; *digits; digits++) {
        uint64_t digit = (uint64_t)(*digits - '0');
        if (digit > 9 || value > (UINT64_MAX - digit) / 10) return false;
        value = value * 10 + digit;
    }
    *seed = value;
    return true;
}

uint64_t tlm_read_occurrences(const tlm_json *record) {
    uint64_t repeats = 1;
    tlm_json_uint64(tlm_json_get(record, "repeats"), &repeats);
    return repeats;
}

// Input

static bool read_state(const tlm_json *value, bool *down) {
    double number = tlm_json_double_or(value, -1);
    *down = number == 1 || tlm_json_is_true(value) || tlm_json_string_is(value, "down");
    return *down || number == 0 || tlm_json_is(value, TLM_JSON_BOOL) ||
           tlm_json_string_is(value, "up");
}

static bool read_integer(const tlm_json *value, int32_t *result) {
    int64_t wide = 0;
    // OpenGLContext writes the modifiers as [shift, control, alt].
    if (tlm_json_is(value, TLM_JSON_ARRAY) && tlm_json_count(value) <= 4) {
        int64_t bit = 1;
        TLM_JSON_EACH(item, value) {
            if (tlm_json_is_true(item) || tlm_json_double_or(item, 0) != 0) wide |= bit;
            bit *= 2;
        }
    } else if (!tlm_json_int64(value, &wide) || wide < INT32_MIN || wide > INT32_MAX) {
        return false;
    }
    *result = (int32_t)wide;
    return true;
}

static bool read_real(const tlm_json *value, float *result) {
    double wide = tlm_json_double_or(value, NAN);
    *result = (float)(wide > FLT_MAX ? FLT_MAX : wide < -FLT_MAX ? -FLT_MAX : wide);
    return tlm_json_is(value, TLM_JSON_NUMBER) || tlm_json_is(value, TLM_JSON_NULL);
}

static bool read_field(const tlm_json *value, const tlm_input_field *field,
                       telemetry_input *input) {
    void *member = (char *)input + field->offset;
    switch (field->kind) {
    case TLM_VALUE_KEY: return tlm_json_copy_string(value, member, TELEMETRY_KEY_SIZE);
    case TLM_VALUE_STATE: return read_state(value, member);
    case TLM_VALUE_INTEGER: return read_integer(value, member);
    default: return read_real(value, member);
    }
}

static size_t find_type(const tlm_json *name) {
    // OpenGLContext has a second name for motion that picks nothing.
    if (tlm_json_string_is(name, "pointer")) return TELEMETRY_INPUT_MOUSE_MOVE;
    for (size_t i = 1; i < TLM_INPUT_TYPES; i++)
        if (tlm_json_string_is(name, tlm_input_types[i].name)) return i;
    return 0;
}

tlm_input_reading tlm_read_input(const tlm_json *record, telemetry_input *input,
                                 const char **bad_key) {
    size_t type = find_type(tlm_json_get(record, "type"));
    if (type == 0) return TLM_INPUT_UNKNOWN;
    memset(input, 0, sizeof *input);
    input->type = (telemetry_input_type)type;
    for (const tlm_input_field *field = tlm_input_types[type].fields; field->kind; field++) {
        const tlm_json *value = tlm_json_get(record, field->key);
        *bad_key = field->key;
        bool is_needed = field->kind == TLM_VALUE_KEY || field->kind == TLM_VALUE_STATE;
        if (!value && is_needed) return TLM_INPUT_MISSING_FIELD;
        if (value && !read_field(value, field, input)) return TLM_INPUT_BAD_FIELD;
    }
    return TLM_INPUT_READ;
}

// Tracebacks

char *tlm_put_address(char *out, uint64_t address) {
    out = TLM_PUT(out, "0x");
    int shift = 60;
    while (shift > 0 && address >> shift == 0) shift -= 4;
    for (; shift >= 0; shift -= 4) *out++ = "0123456789abcdef"[address >> shift & 15];
    return out;
}

char *tlm_put_stack_line(char *out, size_t depth, const tlm_stack_line *line) {
    out = tlm_put_uint(TLM_PUT(out, "#"), depth);
    out = tlm_put_bytes(TLM_PUT(out, " "), line->module.data, line->module.size);
    out = tlm_put_address(TLM_PUT(out, "+"), line->offset);
    if (line->build_id.size == 0) return out;
    out = tlm_put_bytes(TLM_PUT(out, " ["), line->build_id.data, line->build_id.size);
    return TLM_PUT(out, "]");
}

static bool take_suffix(telemetry_span *text, const char *suffix) {
    size_t size = strlen(suffix);
    if (text->size < size || memcmp(text->data + text->size - size, suffix, size) != 0)
        return false;
    text->size -= size;
    return true;
}

static telemetry_span take_hex_suffix(telemetry_span *text) {
    size_t end = text->size;
    while (text->size > 0 && tlm_hex_value(text->data[text->size - 1]) >= 0) text->size--;
    return (telemetry_span){text->data + text->size, end - text->size};
}

// A path may hold any character, so the line is read from both ends.
bool tlm_parse_stack_line(telemetry_span text, tlm_stack_line *line) {
    *line = (tlm_stack_line){.build_id = {"", 0}};
    if (text.size == 0 || text.data[0] != '#') return false;
    if (take_suffix(&text, "]")) {
        line->build_id = take_hex_suffix(&text);
        if (!take_suffix(&text, " [")) return false;
    }
    telemetry_span offset = take_hex_suffix(&text);
    if (offset.size == 0 || offset.size > 16 || !take_suffix(&text, "+0x")) return false;
    for (size_t i = 0; i < offset.size; i++)
        line->offset = line->offset << 4 | (unsigned)tlm_hex_value(offset.data[i]);

    const char *space = memchr(text.data, ' ', text.size);
    if (!space) return false;
    line->module = (telemetry_span){space + 1, text.size - (size_t)(space + 1 - text.data)};
    return true;
}
