#include "input/inflater.h"

#include "cli/memory.h"
#include "input/failure.h"

#include <stdlib.h>
#include <zlib.h>

#define GZIP_WRAPPER 16 // Added to zlib's window bits
#define MAX_STEP_BYTES (1u << 20)

struct input_inflater {
    z_stream zlib;
    tlm_source packed;
    input_framing framing;
    input_budget *budget;
    bool between_members;
    bool ended;
    int error;
    Bytef buffer[16 << 10];
};

input_inflater *input_inflater_create(tlm_source packed, input_framing framing,
                                      input_budget *budget) {
    input_inflater *inflater = cli_allocate(1, sizeof *inflater);
    inflater->packed = packed;
    inflater->framing = framing;
    inflater->budget = budget;
    int window_bits = framing == INPUT_GZIP_MEMBERS ? MAX_WBITS + GZIP_WRAPPER : -MAX_WBITS;
    if (inflateInit2(&inflater->zlib, window_bits) != Z_OK) cli_out_of_memory();
    return inflater;
}

void input_inflater_destroy(input_inflater *inflater) {
    if (!inflater) return;
    inflateEnd(&inflater->zlib);
    free(inflater);
}

static void end_with(input_inflater *inflater, int error) {
    inflater->ended = true;
    inflater->error = error;
}

static void refill(input_inflater *inflater) {
    size_t got = 0;
    int error = inflater->packed.read(inflater->packed.self, inflater->buffer,
                                      sizeof inflater->buffer, &got);
    inflater->zlib.next_in = inflater->buffer;
    inflater->zlib.avail_in = (uInt)got;
    if (error)
        end_with(inflater, error);
    else if (got == 0)
        end_with(inflater, inflater->between_members ? 0 : INPUT_CUT_SHORT);
}

/// Tapes and some transfers pad a file with zeros.
static void seek_member(input_inflater *inflater) {
    z_stream *zlib = &inflater->zlib;
    for (; zlib->avail_in && *zlib->next_in == 0; zlib->avail_in--) zlib->next_in++;
    if (zlib->avail_in == 0) {
        refill(inflater);
        return;
    }
    inflateReset(zlib);
    inflater->between_members = false;
}

static void unpack_some(input_inflater *inflater) {
    uInt room = inflater->zlib.avail_out;
    switch (inflate(&inflater->zlib, Z_NO_FLUSH)) {
    case Z_OK: break;
    case Z_BUF_ERROR: refill(inflater); break;
    case Z_MEM_ERROR: cli_out_of_memory();
    case Z_STREAM_END:
        inflater->between_members = true;
        inflater->ended = inflater->framing == INPUT_BARE_DEFLATE;
        break;
    default: end_with(inflater, INPUT_CORRUPT);
    }
    if (!input_budget_spend(inflater->budget, room - inflater->zlib.avail_out))
        end_with(inflater, INPUT_BOMB);
}

static int read_unpacked(void *self, void *data, size_t capacity, size_t *got) {
    input_inflater *inflater = self;
    uInt room = capacity < MAX_STEP_BYTES ? (uInt)capacity : MAX_STEP_BYTES;
    inflater->zlib.next_out = data;
    inflater->zlib.avail_out = room;
    while (!inflater->ended && inflater->zlib.avail_out == room) {
        if (inflater->between_members)
            seek_member(inflater);
        else
            unpack_some(inflater);
    }
    *got = room - inflater->zlib.avail_out;
    return *got ? 0 : inflater->error;
}

tlm_source input_inflater_source(input_inflater *inflater) {
    return (tlm_source){read_unpacked, inflater};
}
