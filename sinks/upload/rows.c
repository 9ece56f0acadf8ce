#include "upload/rows.h"

#include "upload/clickhouse.h"
#include "upload/otlp.h"

bool tlm_row_writer_init(tlm_row_writer *writer, telemetry_upload_format format,
                         const char *service, const telemetry_allocator *allocator) {
    *writer = (tlm_row_writer){.format = format,
                               .opening.allocator = allocator,
                               .closing = "",
                               .scratch.allocator = allocator};
    if (format == TELEMETRY_UPLOAD_OTLP) {
        tlm_write_otlp_opening(&writer->opening, service);
        writer->closing = TLM_OTLP_CLOSING;
        writer->separator_size = 1;
    }
    return !writer->opening.failed;
}

void tlm_row_writer_free(tlm_row_writer *writer) {
    tlm_text_free(&writer->opening);
    tlm_text_free(&writer->scratch);
}

void tlm_write_row(tlm_row_writer *writer, const tlm_event_line *event, tlm_text *out) {
    tlm_text_clear(&writer->scratch);
    switch (writer->format) {
    case TELEMETRY_UPLOAD_NDJSON: tlm_event_write(out, event); break;
    case TELEMETRY_UPLOAD_CLICKHOUSE: tlm_write_clickhouse_row(out, event, &writer->scratch); break;
    case TELEMETRY_UPLOAD_OTLP:
        tlm_text_add(out, ",", 1);
        tlm_write_otlp_record(out, event, &writer->scratch);
        break;
    }
    out->failed |= writer->scratch.failed;
}
