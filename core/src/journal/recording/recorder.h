/// The rules of what a journal holds, and when. Functions are for the game thread unless they say
/// otherwise.
#ifndef TLM_JOURNAL_RECORDING_RECORDER_H
#define TLM_JOURNAL_RECORDING_RECORDER_H

#include "base/table.h"
#include "journal/format/journal_record.h"
#include "journal/format/tape.h"
#include "platform/stack.h"
#include "platform/thread.h"
#include "queue/queue.h"

#include <telemetry/journal.h>

#define TLM_NOT_LOST UINT64_MAX
#define TLM_CRASH_BUFFER_BYTES 28672

/// What a record does when the ring is full.
typedef enum tlm_urgency {
    TLM_ORDINARY,  ///< It is lost
    TLM_ESSENTIAL, ///< It uses the reserve
    TLM_PATIENT,   ///< It waits: it is part of something that no ring would hold
    TLM_DYING,     ///< It uses the reserve and waits for nobody, so it is safe in a signal handler
} tlm_urgency;

/// The frame under way.
typedef struct tlm_open_frame {
    uint64_t start_ns;
    uint64_t phase_start_ns;
    tlm_phase_total *phase; ///< NULL outside one
    uint64_t draw_ns;
    uint32_t hash;
} tlm_open_frame;

/// The log lines and exceptions that were written, so that the next of each is only counted.
typedef struct tlm_repeats {
    tlm_mutex mutex;
    tlm_table seen;
    size_t bytes;
    tlm_text key;
    bool has_lost; ///< A record, since the mutex was taken
} tlm_repeats;

typedef struct tlm_recorder {
    const telemetry_config *config;
    telemetry_journal_config options; ///< With its defaults filled in
    tlm_queue *queue;
    tlm_atomic_u64 records;
    tlm_atomic_u64 game_thread_marks; ///< Not among `records`: one thread counts more cheaply
    tlm_journal_start from;
    uint64_t started_ns; ///< A whole millisecond, as the times of emits are

    // Other threads read these. None guards other memory.
    tlm_atomic_u64 frame;
    tlm_atomic_u64 game_thread;
    tlm_atomic_u64 lost_frame; ///< The first that lost a record, or TLM_NOT_LOST
    tlm_atomic_bool has_noted_loss;
    tlm_atomic_bool is_in_frame;
    tlm_atomic_bool is_at_ceiling;
    tlm_atomic_bool has_failed;  ///< The game recorded a fatal exception
    tlm_atomic_bool has_crashed; ///< Or exited

    bool has_begun; ///< Its first frame
    uint64_t next_state_ns;
    tlm_open_frame open;
    tlm_frame_block *block; ///< In the spool
    tlm_passes input_passes;
    tlm_table channel_passes, load_passes;
    tlm_text line;

    tlm_value_block *values;         ///< In the spool
    uint64_t checked_block;          ///< The one at which the ceiling was last looked at
    struct recorded_gate *last_gate; ///< A game that waits reads one gate over and over
    tlm_table gates;
    tlm_tape_model model;

    tlm_repeats repeats;
    char crash_buffer[TLM_CRASH_BUFFER_BYTES]; ///< For the crash handler, whose stack may be small
} tlm_recorder;

// recorder.c

/// Where journals go when no path is given. Returns 0 or an errno value.
int tlm_journal_folder(const char *application, char folder[TLM_PATH_SIZE]);

/// `path` may be NULL or a folder, for a dated name. Warns and returns the reason when it cannot.
telemetry_status tlm_recorder_open(telemetry *t, const telemetry_journal_config *options,
                                   const char *path, tlm_journal_start from, tlm_recorder **opened);

/// No other call may be running.
void tlm_recorder_close(tlm_recorder *recorder, const char *reason, uint32_t timeout_ms);

/// Any thread, and safe in a signal handler. Nothing is recorded after it.
void tlm_record_crash(tlm_recorder *recorder, const tlm_fault *fault, uint32_t timeout_ms);

/// The same for an `exit` with no `telemetry_destroy`.
void tlm_record_exit(tlm_recorder *recorder, uint32_t timeout_ms);

uint64_t tlm_recorder_records(const tlm_recorder *recorder);

/// Close to what the file will weigh once the ring has drained.
uint64_t tlm_recorder_bytes(const tlm_recorder *recorder);

/// Since recording began. Any thread.
uint64_t tlm_recorder_now_ns(const tlm_recorder *recorder);

static inline uint64_t tlm_recorder_frame(const tlm_recorder *recorder) {
    return tlm_load_relaxed(&recorder->frame);
}

/// Whether the records that stop at the ceiling are still wanted. Any thread.
static inline bool tlm_recorder_has_room(const tlm_recorder *recorder) {
    return !tlm_load_relaxed(&recorder->is_at_ceiling);
}

/// Other threads run on for a moment after a crash, and must add nothing. Any thread.
static inline bool tlm_recorder_has_crashed(const tlm_recorder *recorder) {
    return tlm_load_relaxed(&recorder->has_crashed);
}

/// Starts a record in `line`, or only its stamp at `out`. The second is for any thread.
tlm_text *tlm_begin_record(tlm_recorder *recorder, const char *kind);
char *tlm_put_stamp_now(char *out, const tlm_recorder *recorder, const char *kind);

/// Closes the record in `text` and writes it. Any thread, for a text of its own.
void tlm_finish_record(tlm_recorder *recorder, tlm_text *text, tlm_urgency urgency);

/// Any thread, as is the next.
void tlm_record_line(tlm_recorder *recorder, const char *line, const char *end,
                     tlm_urgency urgency);
void tlm_record_loss(tlm_recorder *recorder);

/// `tlm_record_line` for a caller that holds a lock. After false, it owes a `tlm_record_loss`.
bool tlm_offer_line(tlm_recorder *recorder, const char *line, const char *end, tlm_urgency urgency);

/// Adds `bytes` to the record in `line` and writes it, as several if they are many.
void tlm_finish_record_with_bytes(tlm_recorder *recorder, telemetry_span bytes);

/// Stops input and frames if the journal has reached its ceiling, or would with `more_bytes`.
void tlm_check_ceiling(tlm_recorder *recorder, uint64_t more_bytes);

// record_gates.c: frames. Times are the config's steady clock.

void tlm_record_frame_begin(tlm_recorder *recorder);
void tlm_record_phase(tlm_recorder *recorder, const char *name, uint64_t now_ns);
void tlm_record_frame_end(tlm_recorder *recorder, uint64_t now_ns, uint32_t duration_units,
                          uint64_t step_ns);

/// Writes the unfinished block with its hashes. `buffer` has TLM_FRAMES_LINE_SIZE.
void tlm_record_last_frames(tlm_recorder *recorder, char *buffer, tlm_urgency urgency);

/// Whether it is time to sample the sections.
bool tlm_is_state_due(tlm_recorder *recorder, const telemetry_frame_clock *clock);

/// `sections` is a JSON object.
void tlm_record_state(tlm_recorder *recorder, telemetry_span sections);

// Input, data and loads. Each is told of every answer; NULL and false are "nothing".

void tlm_record_input(tlm_recorder *recorder, const telemetry_input *input);

/// For people: what an answer of the value gates meant. A replay skips it.
void tlm_record_summary(tlm_recorder *recorder, const telemetry_input *input);

void tlm_record_data(tlm_recorder *recorder, const char *channel, const telemetry_span *data);
void tlm_record_load(tlm_recorder *recorder, const char *name, bool has_landed);

// Values

void tlm_record_gate_value(tlm_recorder *recorder, const char *name, int64_t value);
void tlm_record_gate_bytes(tlm_recorder *recorder, const char *name, telemetry_span live);

/// Writes the unfinished block. `buffer` has TLM_VALUES_LINE_SIZE.
void tlm_record_last_values(tlm_recorder *recorder, char *buffer, tlm_urgency urgency);
void tlm_forget_gates(tlm_recorder *recorder);

// record_marks.c. Any thread.

void tlm_record_mark(tlm_recorder *recorder, const tlm_mark *mark);

/// A `tlm_compact_tap_fn`, whose `self` is the recorder.
bool tlm_record_compact_event(void *self, const tlm_stored_type *type, bool varies,
                              telemetry_span values, uint64_t steady_ms);

void tlm_record_log(tlm_recorder *recorder, telemetry_level level, const char *logger,
                    const char *message);

typedef struct tlm_exception {
    const char *type, *message;
    const char *traceback; ///< Lines of text, or NULL for `stack`
    const tlm_stack *stack;
    bool is_fatal;
} tlm_exception;

void tlm_record_exception(tlm_recorder *recorder, const tlm_exception *exception);

/// Safe in a signal handler.
void tlm_record_fault(tlm_recorder *recorder, const tlm_fault *fault);

/// It takes no lock and allocates nothing, since the stuck thread may hold any.
void tlm_record_hang(tlm_recorder *recorder, const tlm_stack *stack, uint64_t stalled_ms);

/// Writes the counts that have grown. With TLM_DYING it is safe in a signal handler.
void tlm_record_repeats(tlm_recorder *recorder, tlm_urgency urgency);
void tlm_forget_repeats(tlm_repeats *repeats);

#endif
