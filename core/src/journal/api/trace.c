/// A trace of a game's state, for the comparer. Unlike an event, its line cuts and rounds nothing.
#include "base/allocator.h"
#include "base/bytes.h"
#include "base/number.h"
#include "base/sized.h"
#include "base/warning.h"
#include "event/fields.h"
#include "platform/process.h"

#include <telemetry/trace.h>

#include <errno.h>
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

static void add_traced_string(tlm_text *text, const telemetry_field *field) {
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

static bool add_traced_value(tlm_text *text, const telemetry_field *field, int level) {
    switch (field->kind) {
    case TELEMETRY_KIND_BOOL:
        tlm_text_add_string(text, field->as.boolean ? "true" : "false");
        break;
    case TELEMETRY_KIND_INT:
    case TELEMETRY_KIND_UINT: add_integer(text, field); break;
    case TELEMETRY_KIND_FLOAT: add_real(text, field->as.float32); break;
    case TELEMETRY_KIND_DOUBLE: add_real(text, field->as.float64); break;
    case TELEMETRY_KIND_STRING:
    case TELEMETRY_KIND_SIZED_STRING: add_traced_string(text, field); break;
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
        if (has_keys) {
            tlm_add_key(text, tlm_span_of(item->key));
        } else {
            tlm_add_comma(text);
        }
        if (!add_traced_value(text, item, level)) return false;
    }
    tlm_text_add(text, has_keys ? "}" : "]", 1);
    return true;
}

/// Appends the object and a newline. Returns false for fields that nest too deeply.
static bool add_state(tlm_text *text, const telemetry_field *fields, size_t count) {
    telemetry_field state = telemetry_object(NULL, fields, count);
    if (!add_container(text, &state, 1)) return false;
    tlm_text_add(text, "\n", 1);
    return true;
}

enum { BUFFER_BYTES = 1 << 16 };

struct telemetry_trace {
    telemetry_trace_config config;
    tlm_file file;
    uint64_t file_bytes;
    tlm_text lines;
    telemetry_status status;
    char path[];
};

static void stop(telemetry_trace *trace, telemetry_status status, const char *cause) {
    if (trace->status != TELEMETRY_OK) return;
    trace->status = status;
    tlm_warn(&trace->config.warning, status, "%s: %s; the trace ends here", trace->path, cause);
}

static int create_file(tlm_file *file, const char *path, bool replace) {
    int error = tlm_file_open(file, path, TLM_OPEN_CREATE);
    if (error != EEXIST || !replace) return error;
    error = tlm_file_open(file, path, TLM_OPEN_UPDATE);
    if (!error) error = tlm_file_truncate(file, 0);
    if (error) tlm_file_close(file);
    return error;
}

telemetry_trace *telemetry_trace_open(const char *path, const telemetry_trace_config *config) {
    telemetry_trace_config own = {0};
    tlm_copy_sized(&own, sizeof own, config, TLM_END_OF(telemetry_trace_config, replace));
    if (!path) path = "";

    size_t path_size = strlen(path) + 1;
    telemetry_trace *trace = tlm_allocate_zeroed(&own.allocator, sizeof *trace + path_size);
    int error = trace ? create_file(&trace->file, path, own.replace) : ENOMEM;
    if (error) {
        tlm_warn(&own.warning, tlm_status_of_error(error), "%s: %s; no trace is written", path,
                 tlm_describe_error(error).text);
        tlm_release(&own.allocator, trace);
        return NULL;
    }
    trace->config = own;
    trace->lines.allocator = &trace->config.allocator;
    memcpy(trace->path, path, path_size);
    return trace;
}

void telemetry_trace_write(telemetry_trace *trace, const telemetry_field *fields, size_t count) {
    if (!trace || trace->status != TELEMETRY_OK) return;
    size_t whole_lines = trace->lines.size;
    if (!add_state(&trace->lines, fields, count)) {
        stop(trace, TELEMETRY_TOO_LARGE, "a state nests more than 64 levels");
    } else if (trace->lines.failed) {
        stop(trace, TELEMETRY_NO_MEMORY, tlm_describe_error(ENOMEM).text);
    }
    if (trace->status != TELEMETRY_OK) trace->lines.size = whole_lines;
    if (trace->lines.size >= BUFFER_BYTES) telemetry_trace_flush(trace);
}

telemetry_status telemetry_trace_flush(telemetry_trace *trace) {
    if (!trace) return TELEMETRY_OK;
    if (!trace->lines.size) return trace->status;
    int error =
        tlm_file_write_at(&trace->file, trace->file_bytes, trace->lines.data, trace->lines.size);
    if (error) {
        tlm_file_truncate(&trace->file, trace->file_bytes);
        stop(trace, tlm_status_of_error(error), tlm_describe_error(error).text);
    } else {
        trace->file_bytes += trace->lines.size;
    }
    tlm_text_clear(&trace->lines);
    return trace->status;
}

telemetry_status telemetry_trace_close(telemetry_trace *trace) {
    if (!trace) return TELEMETRY_OK;
    telemetry_status status = telemetry_trace_flush(trace);
    telemetry_allocator allocator = trace->config.allocator;
    tlm_file_close(&trace->file);
    tlm_text_free(&trace->lines);
    tlm_release(&allocator, trace);
    return status;
}
