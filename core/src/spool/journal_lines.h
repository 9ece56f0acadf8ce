/// What a journal keeps in its spool as plain data, so that the game thread formats nothing, and
/// the lines that it becomes. These layouts are part of the spool's format. Nothing here allocates
/// or locks.
#ifndef TLM_SPOOL_JOURNAL_LINES_H
#define TLM_SPOOL_JOURNAL_LINES_H

#include "base/encode.h"

#include <telemetry/input.h>

// For the Exp-Golomb codes of a series and of the tape

static inline unsigned tlm_bit_length(uint64_t value) {
    unsigned length = 0;
    for (; value; value >>= 1) length++;
    return length;
}

/// 0, -1, 1, -2 and so on become 0, 1, 2, 3.
static inline uint64_t tlm_fold_sign(uint64_t difference) {
    return difference << 1 ^ (0 - (difference >> 63));
}

static inline uint64_t tlm_unfold_sign(uint64_t code) {
    return code >> 1 ^ (0 - (code & 1));
}

// A series of durations as short text: each one's difference from the last, in an Exp-Golomb code.
// docs/journal-format.md gives the layout.

#define TLM_SERIES_SIZE(count) (3 + 12 * (count))

typedef struct tlm_series {
    const char *next, *end;
    uint64_t bits;
    unsigned bit_count;
    unsigned order;
    uint32_t unit_ns;
    uint32_t last;
} tlm_series;

/// `text` is as it stands between the quotes in JSON. Returns false if it is no series.
bool tlm_series_open(tlm_series *series, telemetry_span text);

/// Returns false at the end, and at damage.
bool tlm_series_next(tlm_series *series, uint64_t *ns);

// The unfinished block of frames. It lives in the spool's scratch area, and recovery writes its
// line after a kill.

#define TLM_BLOCK_FRAMES 512
#define TLM_MAX_PHASES 12
#define TLM_PHASE_NAME_SIZE 24

#define TLM_FRAME_UNIT_NS 10000
#define TLM_DRAW_UNIT_NS 100000

typedef struct tlm_phase_total {
    char name[TLM_PHASE_NAME_SIZE];
    uint64_t ns;
} tlm_phase_total;

/// The state hashes of consecutive frames. 0 stands for a frame that gave none.
typedef struct tlm_frame_hashes {
    uint64_t first_frame;
    uint64_t count;
    uint32_t values[TLM_BLOCK_FRAMES];
} tlm_frame_hashes;

typedef struct tlm_frame_block {
    uint64_t first_frame;
    uint64_t start_ns;
    uint64_t step_ns; ///< 0 when the clock moved by the durations
    uint32_t count;
    uint32_t stalls;
    tlm_phase_total phases[TLM_MAX_PHASES];
    uint32_t durations[TLM_BLOCK_FRAMES]; ///< In TLM_FRAME_UNIT_NS
    uint32_t draws[TLM_BLOCK_FRAMES];     ///< In TLM_DRAW_UNIT_NS
    tlm_frame_hashes hashes;
} tlm_frame_block;

#define TLM_STAMP_SIZE 128
#define TLM_HASHES_SIZE (TLM_STAMP_SIZE + TLM_BASE64_SIZE(4 * TLM_BLOCK_FRAMES))
#define TLM_FRAMES_LINE_SIZE                                                                       \
    (3 * TLM_STAMP_SIZE + 2 * TLM_SERIES_SIZE(TLM_BLOCK_FRAMES) +                                  \
     TLM_MAX_PHASES * 8 * TLM_PHASE_NAME_SIZE + TLM_HASHES_SIZE)

/// Writes how a record starts, `{"kind":"mark","t":1.250,"frame":75`, and returns the end.
char *tlm_put_stamp(char *out, const char *kind, uint64_t time_ns, uint64_t frame);

/// Writes `,"hashes":{…}`, or nothing when there are none.
char *tlm_put_hashes(char *out, const tlm_frame_hashes *hashes);

/// Writes the block's line with its newline, or nothing if it has nothing to say. The hashes
/// normally leave with the next `state` record, and are written here only when none will follow.
/// The block may be damaged.
char *tlm_put_frames_line(char *out, const tlm_frame_block *block, bool with_hashes);

// The unfinished block of values, which lives there too. journal/format/tape.h says what its bits
// mean.

#define TLM_VALUES_OFFSET 7168 ///< In the scratch area
#define TLM_VALUE_BYTES 4096
#define TLM_VALUES_LINE_SIZE (3 * TLM_STAMP_SIZE + TLM_BASE64_SIZE(TLM_VALUE_BYTES))

typedef struct tlm_value_block {
    uint64_t number; ///< From 0, so that a reader sees a block that is missing or comes twice
    uint64_t start_ns;
    uint64_t first_frame, last_frame;
    /// How many bits are written, and above them the length of the run that follows. One store
    /// changes both, so a kill cannot fall between them.
    uint32_t extent;
    uint8_t bits[TLM_VALUE_BYTES];
} tlm_value_block;

#define TLM_EXTENT(bit_count, run) ((uint32_t)(bit_count) | (uint32_t)(run) << 16)
#define TLM_EXTENT_BITS(extent) ((uint32_t)(extent)&0xffffu)
#define TLM_EXTENT_RUN(extent) ((uint32_t)(extent) >> 16)
#define TLM_MAX_RUN 0xffffu

/// Writes the block's line with its newline, or nothing if it is empty or damaged.
char *tlm_put_values_line(char *out, const tlm_value_block *block);

// An input, as the ring holds it and as a line

typedef enum tlm_input_value {
    TLM_VALUE_KEY = 1,
    TLM_VALUE_STATE,
    TLM_VALUE_INTEGER,
    TLM_VALUE_REAL,
} tlm_input_value;

typedef struct tlm_input_field {
    char key[12];
    uint8_t kind;   ///< A tlm_input_value, or 0 after the last field
    uint8_t offset; ///< In `telemetry_input`
    bool omit_zero;
} tlm_input_field;

typedef struct tlm_input_type {
    char name[16];
    tlm_input_field fields[6];
} tlm_input_type;

#define TLM_INPUT_TYPES (TELEMETRY_INPUT_QUIT + 1)

/// By `telemetry_input_type`, for writing and for reading. A command's text is not among its
/// fields.
extern const tlm_input_type tlm_input_types[TLM_INPUT_TYPES];

typedef struct tlm_input_time {
    uint64_t time_ns;
    uint64_t frame;
    uint64_t pass;
} tlm_input_time;

/// It is stored up to the end of its key.
typedef struct tlm_input_record {
    tlm_input_time when;
    uint32_t modifiers;
    int32_t device, button, axis, width, height;
    float x, y, dx, dy, value;
    uint8_t type, down;
    char key[TELEMETRY_KEY_SIZE];
} tlm_input_record;

_Static_assert(offsetof(tlm_input_record, key) == 70, "this layout is part of the spool's format");

/// Fills in all but `when`, and returns the size to store, or 0 for a type that is not known.
size_t tlm_store_input(tlm_input_record *record, const telemetry_input *input);

#define TLM_INPUT_HEAD_SIZE 192

/// Writes `{"kind":"input","t":1.250,"frame":75` with any pass, and returns the end.
char *tlm_put_input_head(char *out, tlm_input_time when);

/// Writes a stored input's line and returns the end, or NULL if it is damaged.
char *tlm_put_input_line(char *out, telemetry_span stored);

#endif
