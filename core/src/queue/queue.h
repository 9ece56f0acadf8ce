/// A file of lines that survives a kill. Any thread adds records to a ring in a mapped spool, and
/// the queue's own thread turns them into lines. The JSONL sink and the journal each have one.
#ifndef TLM_QUEUE_QUEUE_H
#define TLM_QUEUE_QUEUE_H

#include "platform/atomic.h"
#include "spool/record.h"

#include <telemetry/config.h>
#include <telemetry/sink.h>

typedef struct tlm_queue tlm_queue;

/// How every queue begins, so that an emit reads this without a call.
typedef struct tlm_queue_start {
    tlm_atomic_pointer itself;
    tlm_atomic_pointer successor; ///< It takes the events, since someone removed this one's spool
    tlm_atomic_u32 type_places[TLM_TYPE_SLOTS]; ///< In the spool, or 0
} tlm_queue_start;

/// Called on the queue's thread, until it is closed.
typedef struct tlm_queue_hooks {
    /// Told of events that the queue took and the folder had no room for. May be NULL.
    void (*count_lost)(void *user, telemetry_status reason, uint64_t count);
    /// Asked each `tlm_watch_period_ms`: for how long the game has hung, or 0. May be NULL.
    uint64_t (*watch)(void *user);
    void *user;
} tlm_queue_hooks;

static inline uint32_t tlm_watch_period_ms(const telemetry_config *config) {
    return config->hang_ms / 4 < config->drain_ms ? config->hang_ms / 4 + 1 : config->drain_ms;
}

typedef struct tlm_queue_options {
    const char *path; ///< Of the new file, in a folder that exists
    /// A journal's files are private. A queue of events keeps to the config's `folder_bytes`, and
    /// recovers the spools of events that lie beside its own.
    tlm_spool_kind kind;
    const telemetry_config *config; ///< With its defaults filled in
    tlm_folder_hooks folder;        ///< For events
    tlm_queue_hooks hooks;
} tlm_queue_options;

/// Returns 0 or an errno value, which is EEXIST when the name is taken.
int tlm_queue_open(const tlm_queue_options *options, tlm_queue **opened);

/// Writes what it can in the time, and removes the spool if that is everything. A thread that is
/// stuck in a write is left to finish alone, and calls no hook. No other call may be running.
void tlm_queue_close(tlm_queue *queue, uint32_t timeout_ms);

/// The same as the process exits, when other threads may still be adding: the memory stays.
void tlm_queue_close_at_exit(tlm_queue *queue, uint32_t timeout_ms);

// These take no lock and allocate nothing, and are safe in a signal handler. An essential record
// may use the sixteenth of the ring that is kept from the others.

/// A sink's `emit`. Its `self` begins with an atomic pointer to the queue, as a queue itself does.
telemetry_status tlm_queue_add_event(void *self, const telemetry_envelope *envelope,
                                     const telemetry_event *event);

static inline tlm_queue *tlm_first_queue_of_sink(void *self) {
    return tlm_load((tlm_atomic_pointer *)self);
}

static inline tlm_queue *tlm_queue_successor(tlm_queue *queue) {
    return tlm_load(&((tlm_queue_start *)queue)->successor);
}

/// The one that takes its events now.
static inline tlm_queue *tlm_queue_of_sink(void *self) {
    tlm_queue *queue = tlm_first_queue_of_sink(self);
    for (tlm_queue *next; (next = tlm_queue_successor(queue));) queue = next;
    return queue;
}

/// Keeps count in the spool of an event that was dropped before it got here. `next_seq` is past its
/// number, or 0 if it took none.
void tlm_queue_note_drop(tlm_queue *queue, telemetry_status reason, uint64_t next_seq);

TLM_RARE uint32_t tlm_queue_add_type(tlm_queue *queue, const tlm_stored_type *type);

/// The type's place in the spool, where it is stored if it is new. 0 if there is no room.
TLM_INLINE uint32_t tlm_queue_type_place(tlm_queue *queue, const tlm_stored_type *type) {
    // Pairs with tlm_queue_add_type: the type is there before any record that points to it.
    uint32_t place = tlm_load_acquire(&((tlm_queue_start *)queue)->type_places[type->slot]);
    return TLM_LIKELY(place != 0) ? place : tlm_queue_add_type(queue, type);
}

/// A record that its caller fills in at once, and commits with `tlm_commit_record`.
typedef struct tlm_reservation {
    char *start; ///< NULL if there was no room
    uint64_t salted_position;
} tlm_reservation;

/// For a body of at most TLM_MAX_RECORD_BYTES.
tlm_reservation tlm_queue_reserve(tlm_queue *queue, size_t size);

/// A journal's `tlm_input_record`.
telemetry_status tlm_queue_add_input(tlm_queue *queue, telemetry_span stored);

enum { TLM_ADD_ESSENTIAL = 1, TLM_ADD_IN_LONG_LINE = 2 };

/// Whole lines, with their newlines. They are all kept or all refused.
telemetry_status tlm_queue_add_text(tlm_queue *queue, telemetry_span text, unsigned flags);

/// A line that no ring would hold goes in as pieces, with TLM_ADD_IN_LONG_LINE. Between these two,
/// all else is refused as TELEMETRY_REJECTED. The first is false while another thread is at it.
bool tlm_queue_begin_long_line(tlm_queue *queue);
void tlm_queue_end_long_line(tlm_queue *queue);
bool tlm_queue_is_in_long_line(const tlm_queue *queue);

/// Waits until the records added so far are in the file, or until a write fails.
telemetry_status tlm_queue_flush(tlm_queue *queue, uint32_t timeout_ms);

/// TLM_SCRATCH_BYTES of the spool that start as zeros, for a journal's unfinished block of frames.
void *tlm_queue_scratch(tlm_queue *queue);

/// Absolute.
const char *tlm_queue_path(const tlm_queue *queue);
const char *tlm_queue_spool_path(const tlm_queue *queue);

/// What is in the file so far, and what is still in the ring, as it is stored there.
uint64_t tlm_queue_file_bytes(const tlm_queue *queue);
uint64_t tlm_queue_ring_bytes(const tlm_queue *queue);

#endif
