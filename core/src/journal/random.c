/// A stream is SplitMix64, whose state is a counter: where it stands is one small number.
#include "journal/hash.h"
#include "platform/process.h"

#include <telemetry/random.h>

#include <stdatomic.h>
#include <string.h>

telemetry_stream telemetry_make_stream(uint64_t seed, const char *name) {
    if (!name) name = "";
    return (telemetry_stream){.key = tlm_mix(tlm_mix(seed) ^ tlm_hash_bytes(name, strlen(name)))};
}

uint64_t telemetry_random(telemetry_stream *stream) {
    if (!stream) {
        uint64_t bits;
        tlm_random_bytes(&bits, sizeof bits);
        return bits;
    }
    uint64_t position = stream->position + 1;
    // Atomic only so that a journal may note the position of another thread's stream.
    atomic_store_explicit((_Atomic uint64_t *)&stream->position, position, memory_order_relaxed);
    return tlm_mix(stream->key + position * 0x9e3779b97f4a7c15u);
}

uint32_t telemetry_random_below(telemetry_stream *stream, uint32_t bound) {
    // Lemire's method: the few products that would favour some results are drawn again.
    for (;;) {
        uint64_t product = (telemetry_random(stream) >> 32) * bound;
        uint32_t low = (uint32_t)product;
        if (low >= bound || low >= (0u - bound) % bound) return (uint32_t)(product >> 32);
    }
}

double telemetry_random_unit(telemetry_stream *stream) {
    return (double)(telemetry_random(stream) >> 11) * 0x1p-53;
}
