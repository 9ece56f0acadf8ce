#include "cli/names.h"

#include "cli/memory.h"

#include <stdlib.h>
#include <string.h>

static uint64_t stir(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

uint64_t cli_hash(uint64_t hash, const void *data, size_t size) {
    const unsigned char *bytes = data;
    uint64_t word;
    for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = stir(hash, word);
    }
    for (word = 1; size; size--) word = word << 8 | *bytes++;
    return stir(hash, word);
}

/// The slot that holds the name, or the empty one that would.
static size_t *slot_for(const cli_names *names, telemetry_span name) {
    for (size_t at = (size_t)cli_hash(0, name.data, name.size);; at++) {
        size_t *slot = &names->slots[at & (names->slot_count - 1)];
        if (!*slot) return slot;
        telemetry_span held = names->items[*slot - 1];
        if (held.size == name.size && memcmp(held.data, name.data, name.size) == 0) return slot;
    }
}

size_t cli_names_find(const cli_names *names, telemetry_span name) {
    size_t slot = names->count ? *slot_for(names, name) : 0;
    return slot ? slot - 1 : CLI_NO_NAME;
}

static void double_slots(cli_names *names) {
    free(names->slots);
    names->slot_count = names->slot_count ? 2 * names->slot_count : 64;
    names->slots = cli_allocate(names->slot_count, sizeof *names->slots);
    for (size_t i = 0; i < names->count; i++) *slot_for(names, names->items[i]) = i + 1;
}

size_t cli_names_add(cli_names *names, telemetry_span name) {
    if (2 * names->count >= names->slot_count) double_slots(names);
    size_t *slot = slot_for(names, name);
    if (*slot) return *slot - 1;
    names->items = cli_grow(names->items, &names->capacity, names->count + 1, sizeof name);
    names->items[names->count++] = (telemetry_span){cli_copy(name.data, name.size), name.size};
    *slot = names->count;
    return *slot - 1;
}

int cli_name_order(telemetry_span a, telemetry_span b) {
    int order = memcmp(a.data, b.data, a.size < b.size ? a.size : b.size);
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

void cli_names_free(cli_names *names) {
    for (size_t i = 0; i < names->count; i++) free((void *)names->items[i].data);
    free(names->items);
    free(names->slots);
    *names = (cli_names){0};
}
