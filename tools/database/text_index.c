#include "database/text_index.h"

#include "cli/memory.h"
#include "cli/names.h"

#include <string.h>

enum { SLOT_COUNT = 2 * TEXT_INDEX_CAPACITY, FULL_BYTES = 4 << 20 };

static bool holds(const text_index *index, uint32_t number, telemetry_span text) {
    size_t start = index->starts[number];
    return index->starts[number + 1] - start == text.size &&
           memcmp(index->texts.data + start, text.data, text.size) == 0;
}

uint32_t text_index_number(text_index *index, telemetry_span text) {
    size_t slot = (size_t)(cli_hash(0, text.data, text.size) % SLOT_COUNT);
    for (; index->slots[slot] != 0; slot = (slot + 1) % SLOT_COUNT)
        if (holds(index, index->slots[slot] - 1, text)) return index->slots[slot] - 1;

    tlm_text_add(&index->texts, text.data, text.size);
    if (index->texts.failed) cli_out_of_memory();
    index->slots[slot] = ++index->count;
    index->starts[index->count] = index->texts.size;
    return index->count - 1;
}

bool text_index_is_full(const text_index *index) {
    return index->count == TEXT_INDEX_CAPACITY || index->texts.size >= FULL_BYTES;
}

void text_index_clear(text_index *index) {
    tlm_text_free(&index->texts);
    memset(index->slots, 0, sizeof index->slots);
    index->count = 0;
}
