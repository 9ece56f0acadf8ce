#include "journal/format/vocabulary.h"

#include "spool/journal_lines.h"

#include <float.h>
#include <math.h>
#include <string.h>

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
