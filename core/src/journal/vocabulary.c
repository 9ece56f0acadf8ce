#include "journal/vocabulary.h"

#include "format/bytes.h"
#include "format/escape.h"
#include "format/number.h"

#include <float.h>
#include <math.h>

typedef enum value_kind { NONE, KEY, STATE, INTEGER, REAL } value_kind;

typedef struct input_field {
    const char *key;
    char prefix[16]; ///< `,"key":`
    uint8_t prefix_size;
    uint8_t kind;
    uint8_t offset;
    bool omit_zero;
} input_field;

typedef struct input_type {
    const char *name;
    uint8_t name_size;
    input_field fields[6];
} input_type;

// clang-format off
#define FIELD(key, kind, member, omit_zero) \
    {key, ",\"" key "\":", sizeof(key) + 3, kind, offsetof(telemetry_input, member), omit_zero}
#define ALWAYS(member, kind) FIELD(#member, kind, member, false)
#define IF_SET(member, kind) FIELD(#member, kind, member, true)
#define DOWN FIELD("state", STATE, down, false)
#define NAME(name) name, sizeof(name) - 1

static const input_type types[] = {
    [TELEMETRY_INPUT_KEYBOARD] = {NAME("keyboard"),
        {ALWAYS(key, KEY), DOWN, IF_SET(modifiers, INTEGER)}},
    [TELEMETRY_INPUT_KEYPRESS] = {NAME("keypress"), {ALWAYS(key, KEY)}},
    [TELEMETRY_INPUT_MOUSE_BUTTON] = {NAME("mousebutton"),
        {ALWAYS(button, INTEGER), DOWN, ALWAYS(x, REAL), ALWAYS(y, REAL),
         IF_SET(modifiers, INTEGER)}},
    [TELEMETRY_INPUT_MOUSE_MOVE] = {NAME("mousemove"),
        {ALWAYS(x, REAL), ALWAYS(y, REAL), IF_SET(dx, REAL), IF_SET(dy, REAL)}},
    [TELEMETRY_INPUT_WHEEL] = {NAME("wheel"),
        {ALWAYS(dx, REAL), ALWAYS(dy, REAL), IF_SET(x, REAL), IF_SET(y, REAL)}},
    [TELEMETRY_INPUT_RESIZE] = {NAME("resize"), {ALWAYS(width, INTEGER), ALWAYS(height, INTEGER)}},
    [TELEMETRY_INPUT_GAMEPAD_BUTTON] = {NAME("gamepadbutton"),
        {IF_SET(device, INTEGER), ALWAYS(button, INTEGER), DOWN}},
    [TELEMETRY_INPUT_GAMEPAD_AXIS] = {NAME("gamepadaxis"),
        {IF_SET(device, INTEGER), ALWAYS(axis, INTEGER), ALWAYS(value, REAL)}},
    [TELEMETRY_INPUT_COMMAND] = {NAME("command"), {{0}}},
    [TELEMETRY_INPUT_QUIT] = {NAME("quit"), {{0}}},
};
// clang-format on

enum { TYPE_COUNT = sizeof types / sizeof types[0] };

static char *put_key(char *out, const char *key) {
    size_t size = 0;
    while (size < TELEMETRY_KEY_SIZE - 1 && key[size]) size++;
    return tlm_put_json_string(out, key, size);
}

static char *put_real(char *out, float value) {
    // Most positions are whole pixels, and an integer is several times quicker to write.
    bool is_whole = !signbit(value) && value < 1e6f && value == (float)(int32_t)value;
    return is_whole ? tlm_put_uint(out, (uint32_t)value) : tlm_put_float(out, value);
}

static char *put_field(char *out, const input_field *field, const telemetry_input *input) {
    const void *member = (const char *)input + field->offset;
    if (field->omit_zero && memcmp(member, "\0\0\0", 4) == 0) return out;
    memcpy(out, field->prefix, sizeof field->prefix);
    out += field->prefix_size;
    switch (field->kind) {
    case KEY: return put_key(out, member);
    case STATE: *out = input->down ? '1' : '0'; return out + 1;
    case INTEGER: return tlm_put_int(out, *(const int32_t *)member);
    default: return put_real(out, *(const float *)member);
    }
}

char *tlm_put_input(char *out, const telemetry_input *input) {
    if (input->type < 1 || (size_t)input->type >= TYPE_COUNT) return NULL;
    const input_type *type = &types[input->type];
    out = tlm_put_bytes(TLM_PUT(out, ",\"type\":\""), type->name, type->name_size);
    *out++ = '"';
    for (const input_field *field = type->fields; field->kind; field++)
        out = put_field(out, field, input);
    return out;
}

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

static bool read_field(const tlm_json *value, const input_field *field, telemetry_input *input) {
    void *member = (char *)input + field->offset;
    switch (field->kind) {
    case KEY: return tlm_json_copy_string(value, member, TELEMETRY_KEY_SIZE);
    case STATE: return read_state(value, member);
    case INTEGER: return read_integer(value, member);
    default: return read_real(value, member);
    }
}

static size_t find_type(const tlm_json *name) {
    // OpenGLContext has a second name for motion that picks nothing.
    if (tlm_json_string_is(name, "pointer")) return TELEMETRY_INPUT_MOUSE_MOVE;
    for (size_t i = 1; i < TYPE_COUNT; i++)
        if (tlm_json_string_is_sized(name, types[i].name, types[i].name_size)) return i;
    return 0;
}

tlm_input_reading tlm_read_input(const tlm_json *record, telemetry_input *input,
                                 const char **bad_key) {
    size_t type = find_type(tlm_json_get(record, "type"));
    if (type == 0) return TLM_INPUT_UNKNOWN;
    memset(input, 0, sizeof *input);
    input->type = (telemetry_input_type)type;
    for (const input_field *field = types[type].fields; field->kind; field++) {
        const tlm_json *value = tlm_json_get(record, field->key);
        *bad_key = field->key;
        if (!value && (field->kind == KEY || field->kind == STATE)) return TLM_INPUT_MISSING_FIELD;
        if (value && !read_field(value, field, input)) return TLM_INPUT_BAD_FIELD;
    }
    return TLM_INPUT_READ;
}
