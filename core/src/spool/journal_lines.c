#include "spool/journal_lines.h"

#include "base/bytes.h"
#include "base/encode.h"
#include "base/escape.h"
#include "base/number.h"

// Series

enum { MAX_DECIMALS = 6, MAX_ORDER = 32, MAX_CODE_BITS = 34 };

static uint64_t folded_difference(const uint32_t *values, size_t index) {
    return tlm_fold_sign((uint64_t)values[index] - (index > 0 ? values[index - 1] : 0));
}

/// The median bit length is close to the best order, and a few stalls do not move it.
static unsigned choose_order(const uint32_t *values, size_t count) {
    size_t with_length[MAX_CODE_BITS] = {0};
    for (size_t i = 0; i < count; i++) with_length[tlm_bit_length(folded_difference(values, i))]++;
    unsigned order = 0;
    for (size_t seen = with_length[0]; 2 * seen < count && order < MAX_ORDER;)
        seen += with_length[++order];
    return order;
}

typedef struct bit_writer {
    char *out;
    uint64_t bits;
    unsigned bit_count;
} bit_writer;

static void put_bits(bit_writer *writer, uint64_t bits, unsigned count) {
    writer->bits = writer->bits << count | bits;
    for (writer->bit_count += count; writer->bit_count >= 6; writer->bit_count -= 6)
        *writer->out++ = tlm_base64_digit((unsigned)(writer->bits >> (writer->bit_count - 6)));
}

/// Writes `values`, which count milliseconds with `decimals` decimal places, and returns the end.
static char *put_series(char *out, const uint32_t *values, size_t count, unsigned decimals) {
    unsigned order = choose_order(values, count);
    bit_writer writer = {.out = out};
    put_bits(&writer, decimals, 6);
    put_bits(&writer, order, 6);
    for (size_t i = 0; i < count; i++) {
        uint64_t code = folded_difference(values, i) + ((uint64_t)1 << order);
        unsigned length = tlm_bit_length(code);
        put_bits(&writer, 0, length - order - 1);
        put_bits(&writer, code, length);
    }
    if (writer.bit_count > 0) put_bits(&writer, 0, 6 - writer.bit_count);
    return writer.out;
}

static bool take_bits(tlm_series *series, unsigned count, uint64_t *bits) {
    while (series->bit_count < count) {
        if (series->next == series->end) return false;
        char digit = *series->next++;
        if (digit == '\\') continue; // Some programs write a slash in JSON as "\/".
        int value = tlm_base64_value(digit);
        if (value < 0) return false;
        series->bits = series->bits << 6 | (unsigned)value;
        series->bit_count += 6;
    }
    series->bit_count -= count;
    *bits = series->bits >> series->bit_count & (((uint64_t)1 << count) - 1);
    return true;
}

bool tlm_series_open(tlm_series *series, telemetry_span text) {
    *series = (tlm_series){.next = text.data, .end = text.data + text.size, .unit_ns = 1};
    uint64_t decimals, order;
    if (!take_bits(series, 6, &decimals) || !take_bits(series, 6, &order)) return false;
    if (decimals > MAX_DECIMALS || order > MAX_ORDER) return false;
    series->order = (unsigned)order;
    for (; decimals < MAX_DECIMALS; decimals++) series->unit_ns *= 10;
    return true;
}

bool tlm_series_next(tlm_series *series, uint64_t *ns) {
    unsigned length = series->order;
    for (uint64_t bit = 0;; length++) {
        if (length >= MAX_CODE_BITS || !take_bits(series, 1, &bit)) return false;
        if (bit) break;
    }
    uint64_t rest;
    if (!take_bits(series, length, &rest)) return false;
    uint64_t folded = ((uint64_t)1 << length) + rest - ((uint64_t)1 << series->order);
    uint64_t value = series->last + tlm_unfold_sign(folded);
    if (value > UINT32_MAX) return false;
    series->last = (uint32_t)value;
    *ns = value * series->unit_ns;
    return true;
}

// Frames and values

enum { FRAME_DECIMALS = 2, DRAW_DECIMALS = 1 };

static size_t within_block(uint64_t count) {
    return count < TLM_BLOCK_FRAMES ? (size_t)count : TLM_BLOCK_FRAMES;
}

static char *put_thousandths(char *out, uint64_t thousandths) {
    out = tlm_put_uint(out, thousandths / 1000);
    *out++ = '.';
    *out++ = (char)('0' + thousandths / 100 % 10);
    *out++ = (char)('0' + thousandths / 10 % 10);
    *out++ = (char)('0' + thousandths % 10);
    return out;
}

char *tlm_put_stamp(char *out, const char *kind, uint64_t time_ns, uint64_t frame) {
    out = tlm_put_bytes(TLM_PUT(out, "{\"kind\":\""), kind, strlen(kind));
    out = put_thousandths(TLM_PUT(out, "\",\"t\":"), time_ns / 1000000);
    return tlm_put_uint(TLM_PUT(out, ",\"frame\":"), frame);
}

char *tlm_put_hashes(char *out, const tlm_frame_hashes *hashes) {
    size_t count = within_block(hashes->count);
    if (count == 0) return out;
    out = tlm_put_uint(TLM_PUT(out, ",\"hashes\":{\"frame\":"), hashes->first_frame);
    out = tlm_put_base64(TLM_PUT(out, ",\"values\":\""), hashes->values, 4 * count);
    return TLM_PUT(out, "\"}");
}

static char *put_draws(char *out, const uint32_t *draws, size_t count) {
    size_t zeros = 0;
    while (zeros < count && draws[zeros] == 0) zeros++;
    if (zeros == count) return out;
    out = put_series(TLM_PUT(out, ",\"draw_ms_packed\":\""), draws, count, DRAW_DECIMALS);
    return TLM_PUT(out, "\"");
}

static char *put_phases(char *out, const tlm_phase_total *phases) {
    out = TLM_PUT(out, ",\"phases_ms\":{");
    for (size_t i = 0; i < TLM_MAX_PHASES && phases[i].name[0]; i++) {
        const char *end = memchr(phases[i].name, '\0', TLM_PHASE_NAME_SIZE);
        if (!end) break;
        if (i > 0) *out++ = ',';
        out = tlm_put_json_string(out, phases[i].name, (size_t)(end - phases[i].name));
        out = put_thousandths(TLM_PUT(out, ":"), phases[i].ns / 1000);
    }
    return TLM_PUT(out, "}");
}

char *tlm_put_frames_line(char *out, const tlm_frame_block *block, bool with_hashes) {
    size_t count = within_block(block->count);
    if (count == 0 && !(with_hashes && block->hashes.count > 0)) return out;
    out = tlm_put_stamp(out, "frames", block->start_ns, block->first_frame);
    out = tlm_put_uint(TLM_PUT(out, ",\"count\":"), count);
    if (block->step_ns) out = tlm_put_uint(TLM_PUT(out, ",\"step_ns\":"), block->step_ns);
    out = put_series(TLM_PUT(out, ",\"ms_packed\":\""), block->durations, count, FRAME_DECIMALS);
    out = put_draws(TLM_PUT(out, "\""), block->draws, count);
    out = put_phases(out, block->phases);
    out = tlm_put_uint(TLM_PUT(out, ",\"stalls\":"), block->stalls);
    if (with_hashes) out = tlm_put_hashes(out, &block->hashes);
    return TLM_PUT(out, "}\n");
}

char *tlm_put_values_line(char *out, const tlm_value_block *block) {
    uint32_t extent = block->extent, bit_count = TLM_EXTENT_BITS(extent);
    if (extent == 0 || bit_count > 8 * TLM_VALUE_BYTES) return out;
    out = tlm_put_stamp(out, "values", block->start_ns, block->first_frame);
    out = tlm_put_uint(TLM_PUT(out, ",\"last_frame\":"), block->last_frame);
    out = tlm_put_uint(TLM_PUT(out, ",\"block\":"), block->number);
    out = tlm_put_uint(TLM_PUT(out, ",\"bits\":"), bit_count);
    out = tlm_put_uint(TLM_PUT(out, ",\"run\":"), TLM_EXTENT_RUN(extent));
    out = tlm_put_base64(TLM_PUT(out, ",\"packed\":\""), block->bits, (bit_count + 7) / 8);
    return TLM_PUT(out, "\"}\n");
}

// Input

// clang-format off
#define FIELD(key, kind, member, omit_zero) \
    {key, TLM_VALUE_##kind, offsetof(telemetry_input, member), omit_zero}
#define ALWAYS(member, kind) FIELD(#member, kind, member, false)
#define IF_SET(member, kind) FIELD(#member, kind, member, true)
#define DOWN FIELD("state", STATE, down, false)

const tlm_input_type tlm_input_types[TLM_INPUT_TYPES] = {
    [TELEMETRY_INPUT_KEYBOARD] = {"keyboard",
        {ALWAYS(key, KEY), DOWN, IF_SET(modifiers, INTEGER)}},
    [TELEMETRY_INPUT_KEYPRESS] = {"keypress", {ALWAYS(key, KEY)}},
    [TELEMETRY_INPUT_MOUSE_BUTTON] = {"mousebutton",
        {ALWAYS(button, INTEGER), DOWN, ALWAYS(x, REAL), ALWAYS(y, REAL),
         IF_SET(modifiers, INTEGER)}},
    [TELEMETRY_INPUT_MOUSE_MOVE] = {"mousemove",
        {ALWAYS(x, REAL), ALWAYS(y, REAL), IF_SET(dx, REAL), IF_SET(dy, REAL)}},
    [TELEMETRY_INPUT_WHEEL] = {"wheel",
        {ALWAYS(dx, REAL), ALWAYS(dy, REAL), IF_SET(x, REAL), IF_SET(y, REAL)}},
    [TELEMETRY_INPUT_RESIZE] = {"resize", {ALWAYS(width, INTEGER), ALWAYS(height, INTEGER)}},
    [TELEMETRY_INPUT_GAMEPAD_BUTTON] = {"gamepadbutton",
        {IF_SET(device, INTEGER), ALWAYS(button, INTEGER), DOWN}},
    [TELEMETRY_INPUT_GAMEPAD_AXIS] = {"gamepadaxis",
        {IF_SET(device, INTEGER), ALWAYS(axis, INTEGER), ALWAYS(value, REAL)}},
    [TELEMETRY_INPUT_COMMAND] = {.name = "command"},
    [TELEMETRY_INPUT_QUIT] = {.name = "quit"},
};
// clang-format on

#define COPY_NUMBERS(to, from)                                                                     \
    (to).modifiers = (from).modifiers, (to).device = (from).device, (to).button = (from).button,   \
    (to).axis = (from).axis, (to).width = (from).width, (to).height = (from).height,               \
    (to).x = (from).x, (to).y = (from).y, (to).dx = (from).dx, (to).dy = (from).dy,                \
    (to).value = (from).value, (to).down = (from).down

static bool is_known(unsigned type) {
    return type >= 1 && type < TLM_INPUT_TYPES;
}

size_t tlm_store_input(tlm_input_record *record, const telemetry_input *input) {
    if (!is_known(input->type)) return 0;
    record->type = (uint8_t)input->type;
    COPY_NUMBERS(*record, *input);
    size_t size = 0;
    for (; size < TELEMETRY_KEY_SIZE - 1 && input->key[size]; size++)
        record->key[size] = input->key[size];
    return offsetof(tlm_input_record, key) + size;
}

char *tlm_put_input_head(char *out, tlm_input_time when) {
    out = tlm_put_stamp(out, "input", when.time_ns, when.frame);
    return when.pass ? tlm_put_uint(TLM_PUT(out, ",\"pass\":"), when.pass) : out;
}

static char *put_field(char *out, const tlm_input_field *field, const telemetry_input *input) {
    const void *member = (const char *)input + field->offset;
    if (field->omit_zero && memcmp(member, "\0\0\0", 4) == 0) return out;
    out = tlm_put_bytes(TLM_PUT(out, ",\""), field->key, strlen(field->key));
    out = TLM_PUT(out, "\":");
    switch (field->kind) {
    case TLM_VALUE_KEY: return tlm_put_json_string(out, input->key, strlen(input->key));
    case TLM_VALUE_STATE: return tlm_put_uint(out, input->down);
    case TLM_VALUE_INTEGER: return tlm_put_int(out, *(const int32_t *)member);
    default: return tlm_put_float(out, *(const float *)member);
    }
}

char *tlm_put_input_line(char *out, telemetry_span stored) {
    const size_t key_offset = offsetof(tlm_input_record, key);
    if (stored.size < key_offset || stored.size >= key_offset + TELEMETRY_KEY_SIZE) return NULL;
    tlm_input_record record = {0};
    memcpy(&record, stored.data, stored.size);
    if (!is_known(record.type)) return NULL;
    telemetry_input input = {0};
    COPY_NUMBERS(input, record);
    memcpy(input.key, record.key, sizeof input.key);

    const tlm_input_type *type = &tlm_input_types[record.type];
    out = TLM_PUT(tlm_put_input_head(out, record.when), ",\"type\":\"");
    out = TLM_PUT(tlm_put_bytes(out, type->name, strlen(type->name)), "\"");
    for (const tlm_input_field *field = type->fields; field->kind; field++)
        out = put_field(out, field, &input);
    return TLM_PUT(out, "}\n");
}
