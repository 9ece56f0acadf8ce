#include "input/stream.h"

#include "input/names.h"

#include <errno.h>
#include <string.h>

#define MARK(offset, bytes, format)                                                                \
    { offset, sizeof(bytes) - 1, bytes, format }

static input_format format_of(telemetry_span head) {
    static const struct {
        size_t offset;
        size_t size;
        const char *bytes;
        input_format format;
    } marks[] = {
        MARK(0, "{\"", INPUT_PLAIN),
        MARK(0, "\x1F\x8B", INPUT_GZIP),
        MARK(0, "PK\3\4", INPUT_ZIP),
        MARK(0, "PK\5\6", INPUT_ZIP),
        MARK(0, "7z\xBC\xAF", INPUT_OTHER_ARCHIVE),
        MARK(0, "Rar!\x1A", INPUT_OTHER_ARCHIVE),
        MARK(0, "\3757zXZ", INPUT_OTHER_ARCHIVE),
        MARK(0, "\x28\xB5\x2F\xFD", INPUT_OTHER_ARCHIVE),
        MARK(0, "BZh", INPUT_OTHER_ARCHIVE),
        MARK(257, "ustar", INPUT_TAR),
    };
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        if (head.size >= marks[i].offset + marks[i].size &&
            memcmp(head.data + marks[i].offset, marks[i].bytes, marks[i].size) == 0)
            return marks[i].format;
    }
    return INPUT_PLAIN;
}

/// Stops at a brace, so that a short line from a pipe is not kept waiting for the next.
static void read_head(input_layer *layer) {
    size_t size = 0;
    while (size < sizeof layer->head && !layer->ended && layer->head[0] != '{') {
        size_t got = 0;
        layer->error = layer->source.read(layer->source.self, layer->head + size,
                                          sizeof layer->head - size, &got);
        layer->ended = layer->error || got == 0;
        if (!layer->error) size += got;
    }
    layer->unread = (telemetry_span){layer->head, size};
}

static int read_layer(void *self, void *data, size_t capacity, size_t *got) {
    input_layer *layer = self;
    tlm_source source = layer->unread.size ? tlm_memory_source(&layer->unread) : layer->source;
    if (layer->unread.size || !layer->ended) return source.read(source.self, data, capacity, got);
    *got = 0;
    return layer->error;
}

static void add_layer(input_stream *stream, tlm_source source, input_inflater *inflater) {
    input_layer *layer = &stream->layers[stream->layer_count++];
    *layer = (input_layer){.source = source, .inflater = inflater};
    read_head(layer);
    stream->source = (tlm_source){read_layer, layer};
    stream->format = format_of(layer->unread);
}

void input_stream_open(input_stream *stream, tlm_source source, input_budget *budget) {
    stream->layer_count = 0;
    add_layer(stream, source, NULL);
    while (stream->format == INPUT_GZIP && stream->layer_count < INPUT_MAX_LAYERS) {
        input_inflater *gzip = input_inflater_create(stream->source, INPUT_GZIP_MEMBERS, budget);
        add_layer(stream, input_inflater_source(gzip), gzip);
    }
}

void input_stream_close(input_stream *stream) {
    while (stream->layer_count)
        input_inflater_destroy(stream->layers[--stream->layer_count].inflater);
}

static int read_origin(void *self, void *data, size_t capacity, size_t *got) {
    input_origin *origin = self;
    int error = tlm_file_read(&origin->file, data, capacity, got);
    if (!error) origin->budget.read_bytes += *got;
    return error;
}

int input_origin_open(input_origin *origin, const char *path) {
    origin->budget = (input_budget){.file_bytes = UINT64_MAX};
    origin->is_standard_input = input_is_standard_input(path);
    if (origin->is_standard_input) {
        origin->file = tlm_standard_input();
    } else {
        tlm_path_info info;
        int error = tlm_path_stat(path, &info);
        if (!error && info.is_folder) error = EISDIR;
        if (!error) error = tlm_file_open(&origin->file, path, TLM_OPEN_READ);
        if (error) return error;
        if (info.is_regular) origin->budget.file_bytes = info.size;
    }
    input_stream_open(&origin->stream, (tlm_source){read_origin, origin}, &origin->budget);
    return 0;
}

void input_origin_close(input_origin *origin) {
    input_stream_close(&origin->stream);
    if (!origin->is_standard_input) tlm_file_close(&origin->file);
}

bool input_origin_can_seek(const input_origin *origin) {
    return origin->budget.file_bytes != UINT64_MAX && origin->stream.layer_count == 1;
}
