/// The bodies of records, their order, and the lines that they become. A record holds all of its
/// event, or points to an envelope and a type in the same spool, so it can be read with nothing
/// from the game.
#ifndef TLM_SPOOL_RECORD_H
#define TLM_SPOOL_RECORD_H

#include "base/bytes.h"
#include "event/line.h"
#include "spool/spool.h"

#include <telemetry/typed.h>

/// Enough for the text of any record.
#define TLM_RECORD_TEXT_SIZE TLM_LINE_SIZE(TLM_MAX_RECORD_BYTES)

enum { TLM_IS_SERVER = 1, TLM_CHEATS_USED = 2, TLM_REPLAYED = 4, TLM_IS_ESSENTIAL = 8 };

/// The build, map, context and name follow, and the payload is the rest.
typedef struct tlm_event_record {
    uint64_t seq;
    int64_t unix_ms;
    double game_time;
    double sample_rate;
    uint64_t instance_id;
    uint8_t session_id[16];
    telemetry_id player_id;
    uint32_t party_size;
    uint32_t flags;
    uint16_t build_size, map_size, context_size, name_size;
} tlm_event_record;

/// An event in a block: the parts of the envelope that differ between events, and its values.
typedef struct tlm_compact_record {
    uint64_t seq;
    int64_t unix_ms;
    double game_time;
    uint16_t envelope_at; ///< The low bits of its position
    uint16_t type;        ///< Its place among the types; with TLM_IS_SAMPLED, the rate comes last
    char values[4];       ///< The first of them
} tlm_compact_record;

#define TLM_IS_SAMPLED 0x8000u

/// Values up to this size are copied with the zeros that follow them, so no branch depends on it.
#define TLM_PADDED_VALUES_BYTES 128

/// Enough of the ring for a compact record with so many bytes of values, and a sample rate.
#define TLM_COMPACT_RECORD_BYTES(size) (8 + sizeof(tlm_compact_record) + 16 + (size))

enum { TLM_MARK_IS_EVENT = 1, TLM_MARK_VARIES = 2, TLM_MARK_IS_FROM_WORKER = 4 };

/// A journal's mark. Its name follows unless it has a type, and its fields are the rest.
typedef struct tlm_mark_record {
    uint64_t time_ms, frame;
    uint16_t type, name_size;
    uint32_t flags;
} tlm_mark_record;

/// An event type's name and layout (event/compact.h) follow. Types lie at multiples
/// of 8 bytes, and that multiple is a type's place. Place 0 stands for none.
typedef struct tlm_type_record {
    uint16_t name_size;
    uint16_t layout_size; ///< 0 when the events are packed fields, with their own keys
} tlm_type_record;

_Static_assert(sizeof(tlm_event_record) == 88 && offsetof(tlm_compact_record, values) == 28 &&
                   sizeof(tlm_mark_record) == 24,
               "these layouts are part of the spool's format");

/// A type's record, which is copied into a spool when the first of its events goes there.
typedef struct tlm_stored_type {
    const char *record;
    uint16_t size;
    uint16_t slot; ///< In its subsystem's table, and below TLM_TYPE_SLOTS
    bool varies;   ///< From run to run, so a replay does not compare its events
} tlm_stored_type;

#define TLM_TYPE_SLOTS 4096

TLM_INLINE size_t tlm_event_record_size(const telemetry_envelope *envelope,
                                        const telemetry_event *event) {
    return sizeof(tlm_event_record) + envelope->build.size + envelope->map.size +
           envelope->context.size + event->name.size + event->payload.size;
}

TLM_INLINE void tlm_put_event_record(char *body, const telemetry_envelope *envelope,
                                     const telemetry_event *event) {
    tlm_event_record *record = (void *)body;
    record->seq = envelope->seq;
    record->unix_ms = envelope->unix_ms;
    record->game_time = envelope->game_time;
    record->sample_rate = envelope->sample_rate;
    record->instance_id = envelope->instance_id;
    memcpy(record->session_id, envelope->session_id, sizeof record->session_id);
    record->player_id = envelope->player_id;
    record->party_size = envelope->party_size;
    record->flags =
        (uint32_t)(envelope->is_server * TLM_IS_SERVER | envelope->cheats_used * TLM_CHEATS_USED |
                   envelope->replayed * TLM_REPLAYED | event->essential * TLM_IS_ESSENTIAL);
    record->build_size = (uint16_t)envelope->build.size;
    record->map_size = (uint16_t)envelope->map.size;
    record->context_size = (uint16_t)envelope->context.size;
    record->name_size = (uint16_t)event->name.size;

    char *out = tlm_put_bytes(body + sizeof *record, envelope->build.data, envelope->build.size);
    out = tlm_put_bytes(out, envelope->map.data, envelope->map.size);
    out = tlm_put_bytes(out, envelope->context.data, envelope->context.size);
    out = tlm_put_bytes(out, event->name.data, event->name.size);
    tlm_put_bytes(out, event->payload.data, event->payload.size);
}

TLM_INLINE bool tlm_is_block_event(tlm_record_kind kind) {
    return kind == TLM_RECORD_COMPACT || kind == TLM_RECORD_NAMED;
}

/// Of an event or a block, whose bodies all begin with it.
TLM_INLINE uint64_t tlm_record_seq(tlm_record record) {
    bool has_seq = record.kind == TLM_RECORD_EVENT || record.kind == TLM_RECORD_BLOCK ||
                   tlm_is_block_event(record.kind);
    uint64_t seq = 0;
    if (has_seq && record.body.size >= sizeof seq) memcpy(&seq, record.body.data, sizeof seq);
    return seq;
}

/// Reads a tlm_event_record. The results point into it.
bool tlm_read_event_record(telemetry_span body, telemetry_envelope *envelope,
                           telemetry_event *event);

/// Whether this is an event that may use the folder's reserve.
bool tlm_record_is_essential(tlm_record record);

/// Writes the record's text and returns its end, or NULL if the record is damaged.
char *tlm_put_record_text(char *out, tlm_record record, telemetry_span types, tlm_last_line *last);

/// The same for a mark of any size. `out` has TLM_LINE_SIZE of the name, the fields and the layout.
char *tlm_put_mark_line(char *out, const tlm_mark_record *mark, const telemetry_event *event,
                        telemetry_span layout);

// A walk gives a ring's records in the order of their lines. The queue's thread and recovery both
// take it from here, so they come to the same text.
//
// Records follow their positions, and the events of blocks are merged in by `seq`: one goes before
// the first record with a higher `seq`, or else at the seal. A record takes its `seq` before it
// reserves its place, and a block's events take theirs after the block is reserved. So those
// events come out in rising order, and an emit that ended before another began always has the
// earlier line.

/// The next event of a block.
typedef struct tlm_cursor {
    uint64_t block, end; ///< Positions
    uint64_t position;
    uint64_t seq;
    tlm_record_kind kind;
    size_t size; ///< Of its body
} tlm_cursor;

typedef struct tlm_walk {
    tlm_ring ring;
    /// An earlier copy of a live ring, or the same one. Only a record that was committed in the
    /// earlier copy is sure to be whole in the later.
    tlm_ring earlier;
    telemetry_span types; ///< The spool's, for the text of the records
    uint64_t bytes_held;  ///< Fewer than the ring's, if the spool was cut short
    /// Threads that die between reserving and committing leave holes. In a live ring, a hole is a
    /// record on its way, and the walk stops there.
    bool skips_holes;
    uint64_t damaged; ///< Records that were cut

    uint64_t position, seal, end;
    bool is_after_hole;
    size_t cursor_count;
    tlm_cursor cursors[TLM_MAX_OPEN_BLOCKS];
} tlm_walk;

/// Puts the walk where it was when it gave `bookmark`. It will go no further than `end`.
void tlm_walk_from(tlm_walk *walk, tlm_bookmark bookmark, uint64_t end);
tlm_bookmark tlm_walk_bookmark(const tlm_walk *walk);

/// Gives a record that has text, or one of kind TLM_RECORD_NONE.
tlm_record tlm_walk_next(tlm_walk *walk);

#endif
