#include "journal/format/tape.h"

#include "platform/atomic.h"
#include "platform/cpu.h"

#include <string.h>

enum { MAX_ENTRY_BITS = 33 + 1 + 65 + 13 + 63 };

static struct tlm_tape_guess *next_guess(tlm_tape_model *model) {
    return &model->guesses[model->history * 2654435761u >> 22];
}

/// A guess that was right last time survives one miss.
TLM_HOT static void learn_entry(tlm_tape_model *model, tlm_tape_entry entry) {
    struct tlm_tape_guess *guess = next_guess(model);
    bool is_right = guess->gate == entry.gate && guess->code == entry.code;
    if (!guess->was_right) *guess = (struct tlm_tape_guess){entry.code, entry.gate, false};
    guess->was_right = is_right;
    uint32_t sketch = (entry.gate * 4 + (entry.code < 3 ? (uint32_t)entry.code : 3)) & 0xff;
    model->history = (model->history << 8 | sketch) & 0xffffff;
}

TLM_HOT static void write_tape_bits(tlm_value_block *block, uint32_t *at, uint64_t value,
                                    unsigned count) {
    for (; count-- > 0; ++*at) {
        if (*at % 8 == 0) block->bits[*at / 8] = 0;
        block->bits[*at / 8] |= (uint8_t)((value >> count & 1) << (7 - *at % 8));
    }
}

TLM_HOT static void write_golomb(tlm_value_block *block, uint32_t *at, uint64_t number) {
    unsigned length = tlm_bit_length(number + 1);
    write_tape_bits(block, at, 0, length - 1);
    write_tape_bits(block, at, number + 1, length);
}

bool tlm_resize_gate_bytes(tlm_text *bytes, uint64_t size) {
    if (size > TLM_MAX_GATE_BYTES) return false;
    size_t padded = ((size_t)size + 3) / 4 * 4;
    if (padded > bytes->size) {
        char *room = tlm_text_room(bytes, padded - bytes->size);
        if (!room) return false;
        memset(room, 0, padded - bytes->size);
    }
    bytes->size = padded;
    return true;
}

TLM_HOT bool tlm_tape_is_full(const tlm_value_block *block) {
    return TLM_EXTENT_BITS(block->extent) + MAX_ENTRY_BITS > 8 * TLM_VALUE_BYTES;
}

TLM_HOT void tlm_tape_write(tlm_tape_model *model, tlm_value_block *block, tlm_tape_entry entry) {
    const struct tlm_tape_guess *guess = next_guess(model);
    uint32_t at = TLM_EXTENT_BITS(block->extent), run = TLM_EXTENT_RUN(block->extent);
    if (guess->gate == entry.gate && guess->code == entry.code && run < TLM_MAX_RUN) {
        run++;
    } else {
        write_golomb(block, &at, run);
        write_tape_bits(block, &at, guess->gate == entry.gate, 1);
        if (guess->gate != entry.gate) write_golomb(block, &at, entry.gate);
        unsigned length = tlm_bit_length(entry.code);
        write_golomb(block, &at, length);
        if (length > 1) write_tape_bits(block, &at, entry.code, length - 1);
        run = 0;
    }
    tlm_signal_fence();
    block->extent = TLM_EXTENT(at, run);
    learn_entry(model, entry);
}

bool tlm_read_value_block(const tlm_json *record, tlm_text *bits, uint64_t *number,
                          uint32_t *extent) {
    const tlm_json *packed = tlm_json_get(record, "packed");
    uint64_t count, run;
    if (!tlm_json_uint64(tlm_json_get(record, "block"), number) ||
        !tlm_json_uint64(tlm_json_get(record, "bits"), &count) || count > 8 * TLM_VALUE_BYTES ||
        !tlm_json_uint64(tlm_json_get(record, "run"), &run) || run > TLM_MAX_RUN ||
        !tlm_json_is(packed, TLM_JSON_STRING))
        return false;
    char *room = tlm_text_room(bits, packed->size);
    const char *end =
        room ? tlm_put_unbase64(room, room, (size_t)(tlm_json_put_string(room, packed) - room))
             : NULL;
    if (!end || (size_t)(end - room) < (count + 7) / 8) return false;
    tlm_text_end_at(bits, end);
    *extent = TLM_EXTENT(count, run);
    return true;
}

typedef struct tape_bits {
    const uint8_t *bits;
    uint32_t *at, end;
} tape_bits;

/// Zeros past the end. The bits follow those of `value`.
static uint64_t read_tape_bits(tape_bits in, uint64_t value, unsigned count) {
    for (; count-- > 0; ++*in.at) {
        unsigned byte = *in.at < in.end ? in.bits[*in.at / 8] : 0;
        value = value << 1 | (byte >> (7 - *in.at % 8) & 1);
    }
    return value;
}

static uint64_t read_golomb(tape_bits in, unsigned most_zeros) {
    unsigned zeros = 0;
    while (!read_tape_bits(in, 0, 1) && zeros < most_zeros) zeros++;
    return read_tape_bits(in, 1, zeros) - 1;
}

static void read_missed_entry(tape_bits in, tlm_tape_entry *entry) {
    if (!read_tape_bits(in, 0, 1)) entry->gate = (uint32_t)read_golomb(in, 32);
    unsigned length = (unsigned)read_golomb(in, 6);
    entry->code = length ? read_tape_bits(in, 1, length - 1) : 0;
}

bool tlm_tape_read(tlm_tape_model *model, tlm_tape_place *place, const uint8_t *bits,
                   uint32_t extent, tlm_tape_entry *entry) {
    tape_bits in = {bits, &place->bit, TLM_EXTENT_BITS(extent)};
    if (!place->owes_entry && !place->is_in_last_run) {
        place->owes_entry = place->bit < in.end;
        place->is_in_last_run = !place->owes_entry;
        place->run = place->owes_entry ? read_golomb(in, 16) : TLM_EXTENT_RUN(extent);
    }
    const struct tlm_tape_guess *guess = next_guess(model);
    *entry = (tlm_tape_entry){guess->code, guess->gate};
    if (place->run > 0) {
        place->run--;
    } else if (place->owes_entry) {
        read_missed_entry(in, entry);
        place->owes_entry = false;
    } else {
        return false;
    }
    learn_entry(model, *entry);
    return true;
}
