#include "trace/state.h"

#include "format/bytes.h"
#include "format/number.h"

#include <math.h>
#include <string.h>

static bool add_container(tlm_text *text, const telemetry_field *container, int level);

static void add_real(tlm_text *text, double value) {
    if (!isfinite(value)) {
        tlm_text_add_string(text, isnan(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity");
        return;
    }
    char digits[TLM_NUMBER_SIZE + 1];
    *tlm_put_double(digits, value) = '\0';
    tlm_text_add_string(text, digits);
    // What looks like an integer is compared exactly, and past 2^53 these digits are not exact.
    if (!strpbrk(digits, ".e")) tlm_text_add_string(text, ".0");
}

static void add_integer(tlm_text *text, const telemetry_field *field) {
    char digits[TLM_NUMBER_SIZE];
    const char *end = field->kind == TELEMETRY_KIND_INT ? tlm_put_int(digits, field->as.int64)
                                                        : tlm_put_uint(digits, field->as.uint64);
    tlm_text_add(text, digits, (size_t)(end - digits));
}

static void add_string(tlm_text *text, const telemetry_field *field) {
    if (!field->as.string) {
        tlm_text_add_string(text, "null");
        return;
    }
    size_t size = field->kind == TELEMETRY_KIND_STRING ? strlen(field->as.string) : field->count;
    tlm_text_add_json_string(text, field->as.string, size);
}

static void add_id(tlm_text *text, const telemetry_id *id) {
    if (tlm_is_zero_16(id->bytes)) {
        tlm_text_add_string(text, "null");
        return;
    }
    char digits[2 * sizeof id->bytes];
    tlm_put_hex(digits, id->bytes, sizeof id->bytes);
    tlm_text_add_json_string(text, digits, sizeof digits);
}

static bool add_value(tlm_text *text, const telemetry_field *field, int level) {
    switch (field->kind) {
    case TELEMETRY_KIND_BOOL:
        tlm_text_add_string(text, field->as.boolean ? "true" : "false");
        break;
    case TELEMETRY_KIND_INT:
    case TELEMETRY_KIND_UINT: add_integer(text, field); break;
    case TELEMETRY_KIND_FLOAT: add_real(text, field->as.float32); break;
    case TELEMETRY_KIND_DOUBLE: add_real(text, field->as.float64); break;
    case TELEMETRY_KIND_STRING:
    case TELEMETRY_KIND_SIZED_STRING: add_string(text, field); break;
    case TELEMETRY_KIND_ID: add_id(text, &field->as.id); break;
    case TELEMETRY_KIND_ARRAY:
    case TELEMETRY_KIND_OBJECT: return add_container(text, field, level + 1);
    default: tlm_text_add_string(text, "null");
    }
    return true;
}

static bool add_container(tlm_text *text, const telemetry_field *container, int level) {
    if (level > TELEMETRY_TRACE_MAX_LEVELS) return false;
    bool has_keys = container->kind == TELEMETRY_KIND_OBJECT;
    tlm_text_add(text, has_keys ? "{" : "[", 1);
    for (size_t i = 0; container->as.items && i < container->count; i++) {
        const telemetry_field *item = &container->as.items[i];
        if (i) tlm_text_add(text, ",", 1);
        if (has_keys) {
            const char *key = item->key ? item->key : "";
            tlm_text_add_json_string(text, key, strlen(key));
            tlm_text_add(text, ":", 1);
        }
        if (!add_value(text, item, level)) return false;
    }
    tlm_text_add(text, has_keys ? "}" : "]", 1);
    return true;
}

bool tlm_trace_add_state(tlm_text *text, const telemetry_field *fields, size_t count) {
    telemetry_field state = telemetry_object(NULL, fields, count);
    if (!add_container(text, &state, 1)) return false;
    tlm_text_add(text, "\n", 1);
    return true;
}
