/// How much one file may unpack to, however its archives nest or overlap. Event lines pack some 10
/// to 60 times, since each has its own id and time; a zip bomb needs 1,000 or more.
#ifndef TOOLS_INPUT_BUDGET_H
#define TOOLS_INPUT_BUDGET_H

#include <stdbool.h>
#include <stdint.h>

#define INPUT_FREE_BYTES (UINT64_C(32) << 20)
#define INPUT_MAX_RATIO 200

typedef struct input_budget {
    uint64_t file_bytes; ///< UINT64_MAX for a pipe
    uint64_t read_bytes; ///< Of the file; entries that overlap count twice
    uint64_t unpacked_bytes;
    bool in_spool;
    bool is_spent;
} input_budget;

static inline bool input_is_bomb(uint64_t packed_bytes, uint64_t unpacked_bytes) {
    return unpacked_bytes > INPUT_FREE_BYTES &&
           (unpacked_bytes - INPUT_FREE_BYTES) / INPUT_MAX_RATIO > packed_bytes;
}

static inline uint64_t input_budget_progress(const input_budget *budget) {
    return budget->read_bytes < budget->file_bytes ? budget->read_bytes : budget->file_bytes;
}

/// Returns false, from then on, once the file has unpacked to too much.
static inline bool input_budget_spend(input_budget *budget, uint64_t bytes) {
    // An honest spool is megabytes of zeros.
    budget->unpacked_bytes += budget->in_spool ? bytes / 32 : bytes;
    budget->is_spent |= input_is_bomb(input_budget_progress(budget), budget->unpacked_bytes);
    return !budget->is_spent;
}

#endif
