#include <telemetry/trace.h>

#include "format/memory.h"
#include "format/sized.h"
#include "format/warning.h"
#include "platform/process.h"
#include "trace/state.h"

#include <errno.h>
#include <string.h>

enum { BUFFER_BYTES = 1 << 16 };

struct telemetry_trace {
    telemetry_trace_config config;
    tlm_file file;
    uint64_t file_bytes;
    tlm_text lines;
    telemetry_status status;
    char path[];
};

static telemetry_status status_of(int error) {
    if (error == ENOMEM) return TELEMETRY_NO_MEMORY;
    return error == ENOSPC ? TELEMETRY_DISK_FULL : TELEMETRY_IO_ERROR;
}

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
        tlm_warn(&own.warning, status_of(error), "%s: %s; no trace is written", path,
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
    if (!tlm_trace_add_state(&trace->lines, fields, count)) {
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
        stop(trace, status_of(error), tlm_describe_error(error).text);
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
