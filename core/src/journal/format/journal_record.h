/// A journal's records, as the recorder, a replay and the report share them.
/// docs/journal-format.md has the format.
#ifndef TLM_JOURNAL_FORMAT_JOURNAL_RECORD_H
#define TLM_JOURNAL_FORMAT_JOURNAL_RECORD_H

#include "spool/journal_lines.h"
#include "json/json.h"

#include <telemetry/input.h>
#include <telemetry/typed.h>

#define TLM_JOURNAL_VERSION 2
#define TLM_DEFAULT_STALL_MS 50

typedef enum tlm_journal_kind {
    TLM_JOURNAL_UNKNOWN, ///< Skip it
    TLM_JOURNAL_HEADER,
    TLM_JOURNAL_ENTROPY,
    TLM_JOURNAL_INPUT,
    TLM_JOURNAL_FRAMES,
    TLM_JOURNAL_MARK,
    TLM_JOURNAL_LOG,
    TLM_JOURNAL_EXCEPTION,
    TLM_JOURNAL_STATE,
    TLM_JOURNAL_TRUNCATED,
    TLM_JOURNAL_END,
    TLM_JOURNAL_GATE,
    TLM_JOURNAL_VALUES,
    TLM_JOURNAL_FILE,
} tlm_journal_kind;

/// Where recording began: the header's `from`.
typedef enum tlm_journal_start {
    TLM_FROM_LAUNCH,
    TLM_FROM_SETUP,  ///< By a call, before the first frame
    TLM_FROM_PLAY,   ///< After it
    TLM_FROM_SCRIPT, ///< It was written by hand, or by another program
} tlm_journal_start;

static inline const char *tlm_journal_start_name(tlm_journal_start from) {
    return from == TLM_FROM_LAUNCH ? "launch" : from == TLM_FROM_SETUP ? "setup" : "play";
}

typedef struct tlm_journal_record {
    tlm_journal_kind kind;
    double t;       ///< The last record's, if the line has none
    uint64_t frame; ///< The same; a block of frames with none follows the last block
    const tlm_json *value;
    const char *problem; ///< Why a line of a known kind is given as unknown, or NULL
} tlm_journal_record;

/// What one line leaves for the next. All zeros is the start of a journal.
typedef struct tlm_journal_place {
    double t;
    uint64_t frame;
    uint64_t block_end; ///< The frame after the last block
} tlm_journal_place;

/// Give it every line, in order. A block of frames that a kill left in both the file and the spool
/// is given once.
tlm_journal_record tlm_read_journal_record(tlm_journal_place *place, const tlm_json *line);

/// Whether this header is from a later release, whose journal must be refused.
bool tlm_journal_is_newer(const tlm_json *header);

/// The `seed` of a header or an entropy record, written as a string or as a number.
bool tlm_read_seed(const tlm_json *record, uint64_t *seed);

/// Decimal digits and nothing else, up to 2^64 - 1.
bool tlm_parse_seed(const char *digits, uint64_t *seed);

/// How many times a log or exception record happened: 1, or its `repeats`.
uint64_t tlm_read_occurrences(const tlm_json *record);

/// One of a block's two series, packed or plain.
typedef struct tlm_frame_series {
    const tlm_json *array, *item;
    tlm_series packed;
    bool is_packed;
} tlm_frame_series;

typedef struct tlm_frame_times {
    tlm_frame_series durations, draws;
} tlm_frame_times;

typedef struct tlm_frame_time {
    uint64_t duration_ns;
    uint64_t draw_ns; ///< 0 when it was not measured
} tlm_frame_time;

/// Starts on the frames of a `frames` record, which must outlast the walk.
tlm_frame_times tlm_frame_times_of(const tlm_json *record);
bool tlm_next_frame_time(tlm_frame_times *times, tlm_frame_time *time);

typedef enum tlm_input_reading {
    TLM_INPUT_READ,
    TLM_INPUT_UNKNOWN,       ///< Not a type that `telemetry_input` has
    TLM_INPUT_BAD_FIELD,     ///< `*bad_key` names a field whose value cannot be used
    TLM_INPUT_MISSING_FIELD, ///< It names one that has no default
} tlm_input_reading;

/// Fills in all of `input` but its text, from a record as the library or a person wrote it. A
/// number that the record lacks is zero.
tlm_input_reading tlm_read_input(const tlm_json *record, telemetry_input *input,
                                 const char **bad_key);

/// A mark or an emitted event, on its way to a recorder or a replay.
typedef struct tlm_mark {
    telemetry_span name;
    telemetry_span fields;            ///< Packed
    const telemetry_event_type *type; ///< For an event that a catalogue describes
    bool is_event;
    bool varies; ///< From run to run, so it is not compared
} tlm_mark;

/// How often a gate has said "nothing" in a frame. It tells apart the places where a game polls.
typedef struct tlm_passes {
    uint64_t frame;
    uint64_t count;
} tlm_passes;

static inline uint64_t tlm_passes_in(const tlm_passes *passes, uint64_t frame) {
    return passes->frame == frame ? passes->count : 0;
}

static inline void tlm_add_pass(tlm_passes *passes, uint64_t frame) {
    *passes = (tlm_passes){frame, tlm_passes_in(passes, frame) + 1};
}

// A native stack frame as a line of a traceback, and back:
//
//     #0 /opt/game/bin/game+0x1a2b [6f1c0de5…]

typedef struct tlm_stack_line {
    telemetry_span module;   ///< Its path; empty for an address in no module
    telemetry_span build_id; ///< Hex digits; empty when the module has none
    uint64_t offset; ///< As addr2line takes it. For a caller, it is already inside the call.
} tlm_stack_line;

/// Writes the line, which takes at most 96 bytes more than its two spans, and returns its end.
/// Safe in a signal handler.
char *tlm_put_stack_line(char *out, size_t depth, const tlm_stack_line *line);

/// Writes 0x and the digits, with no leading zeros.
char *tlm_put_address(char *out, uint64_t address);

/// Points `line` into `text`. Returns false for any other text, such as a script's traceback.
bool tlm_parse_stack_line(telemetry_span text, tlm_stack_line *line);

#endif
