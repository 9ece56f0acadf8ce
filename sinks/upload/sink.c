// The upload sink is the JSONL sink with a courier beside it. They meet only on the disk.
#include "consent/stored.h"
#include "format/memory.h"
#include "launch/uploader.h"
#include "platform/clock.h"
#include "queue/queue.h"
#include "subsystem/subsystem.h"
#include "upload/courier.h"

#include <telemetry/sinks.h>
#include <telemetry/upload.h>

#include <stdio.h>

typedef struct upload_sink {
    telemetry_sink file;
    tlm_courier *courier;
    telemetry *subsystem;
} upload_sink;

static telemetry_status upload_emit(void *self, const telemetry_envelope *envelope,
                                    const telemetry_event *event) {
    const telemetry_sink *file = &((const upload_sink *)self)->file;
    return file->vtable->emit(file->self, envelope, event);
}

static telemetry_status upload_flush(void *self, uint32_t timeout_ms) {
    const telemetry_sink *file = &((const upload_sink *)self)->file;
    return file->vtable->flush(file->self, timeout_ms);
}

static void upload_rescue(void *self, uint32_t timeout_ms) {
    const telemetry_sink *file = &((const upload_sink *)self)->file;
    file->vtable->rescue(file->self, timeout_ms);
}

static void upload_destroy(void *self, uint32_t timeout_ms) {
    upload_sink *sink = self;
    uint64_t deadline_ns = tlm_deadline_ns(timeout_ms);
    sink->file.vtable->destroy(sink->file.self, timeout_ms - timeout_ms / 8);
    // A change of sink in the middle of play must not wait for the network.
    tlm_courier_stop(sink->courier, tlm_is_quitting(sink->subsystem),
                     tlm_remaining_ms(deadline_ns));
    tlm_release(&telemetry_get_config(sink->subsystem)->allocator, sink);
}

static void upload_describe(void *self, char *text, size_t capacity) {
    upload_sink *sink = self;
    sink->file.vtable->describe(sink->file.self, text, capacity);
    size_t used = strlen(text);
    used += (size_t)snprintf(text + used, capacity - used, " and ");
    if (used < capacity) tlm_courier_describe(sink->courier, text + used, capacity - used);
}

telemetry_sink telemetry_upload_sink(telemetry *t, const telemetry_uploader *given) {
    static const telemetry_sink_vtable vtable = {sizeof vtable,  upload_emit,   upload_flush,
                                                 upload_destroy, upload_rescue, upload_describe};
    const telemetry_config *config = telemetry_get_config(t);
    if (!config) return telemetry_null_sink();
    // `telemetry_create` has read no file, and the player may have refused in an earlier run.
    if (tlm_load_consent(config->directory, &config->allocator) == TELEMETRY_CONSENT_REFUSED) {
        tlm_set_recording_allowed(t, false);
    }
    telemetry_sink file = telemetry_jsonl_sink(t, NULL);
    if (!file.vtable) return file;
    upload_sink *sink = tlm_allocate(&config->allocator, sizeof *sink);
    if (!sink) {
        TLM_WARN(t, TELEMETRY_NO_MEMORY, "out of memory; events wait on the disk");
        return file;
    }
    telemetry_uploader uploader = tlm_read_uploader(given);
    *sink = (upload_sink){file, tlm_courier_start(t, &uploader, tlm_queue_path(file.self)), t};
    if (sink->courier) return (telemetry_sink){&vtable, sink};
    tlm_release(&config->allocator, sink);
    return file;
}
