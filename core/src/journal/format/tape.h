/// The tape: every answer of the value gates, in order, as entries of a gate and a code. Writer and
/// reader both guess each entry from the three before it, and only wrong guesses take bits.
/// docs/journal-format.md has the layout.
#ifndef TLM_JOURNAL_FORMAT_TAPE_H
#define TLM_JOURNAL_FORMAT_TAPE_H

#include "base/text.h"
#include "spool/journal_lines.h"
#include "json/json.h"

#include <telemetry/base.h>

#define TLM_TAPE_GUESSES 1024
#define TLM_FRAME_GATE 0       ///< Its code is how many frames later the next entries are
#define TLM_KEY_GATE "~input " ///< Then a type and a key: a gate that is only for people
#define TLM_MAX_GATE_BYTES (1u << 20)

typedef struct tlm_tape_entry {
    uint64_t code;
    uint32_t gate;
} tlm_tape_entry;

/// All zeros is the start of a tape.
typedef struct tlm_tape_model {
    uint32_t history;
    struct tlm_tape_guess {
        uint64_t code;
        uint32_t gate;
        bool was_right;
    } guesses[TLM_TAPE_GUESSES];
} tlm_tape_model;

/// A gate of bytes keeps its last answer in whole words, and new ones are zeros. Returns false
/// without memory, and past TLM_MAX_GATE_BYTES.
bool tlm_resize_gate_bytes(tlm_text *bytes, uint64_t size);

/// Whether the block may be too full for another entry.
bool tlm_tape_is_full(const tlm_value_block *block);

void tlm_tape_write(tlm_tape_model *model, tlm_value_block *block, tlm_tape_entry entry);

/// Adds the bits of a `values` record to `bits`. Returns false if it is damaged, or without memory.
bool tlm_read_value_block(const tlm_json *record, tlm_text *bits, uint64_t *number,
                          uint32_t *extent);

/// A place in a block. All zeros is its start.
typedef struct tlm_tape_place {
    uint32_t bit;
    uint64_t run; ///< Right guesses still to come
    bool owes_entry, is_in_last_run;
} tlm_tape_place;

/// `bits` holds as many as `extent` says. Returns false at the end of the block.
bool tlm_tape_read(tlm_tape_model *model, tlm_tape_place *place, const uint8_t *bits,
                   uint32_t extent, tlm_tape_entry *entry);

#endif
