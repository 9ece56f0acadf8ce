/// The layout of a spool: a header, a scratch area, the event types and a ring of records.
///
/// A position counts bytes since the ring began, and never wraps. A record is a mark and a body,
/// padded to 8 bytes. One that starts near the ring's end runs on into an overhang, so none is in
/// two pieces. The mark is stored last and holds a hash of the record's position. That tells a
/// committed record from whatever an earlier lap left there, so the ring is never cleared.
///
/// A block is a record whose body is room for one thread's events (queue/lanes.h). It never uses
/// the overhang. Version 1 has no blocks, and so needs no `merges`. Types came with version 3,
/// and the windows of event/compact.h with version 4.
#ifndef TLM_SPOOL_SPOOL_H
#define TLM_SPOOL_SPOOL_H

#include "platform/atomic.h"
#include "platform/cpu.h"
#include "spool/recovery.h"

#define TLM_SPOOL_MAGIC "TLMSPOOL"
#define TLM_SPOOL_VERSION 4

/// A packed record may be this large. Text may be as large as the ring has room for.
#define TLM_MAX_RECORD_BYTES 32768

#define TLM_SCRATCH_BYTES 12288
#define TLM_SCRATCH_OFFSET 4096
#define TLM_TYPES_OFFSET (TLM_SCRATCH_OFFSET + TLM_SCRATCH_BYTES)
#define TLM_MAX_TYPES_BYTES (256u << 10)
#define TLM_OVERHANG_BYTES (TLM_MAX_RECORD_BYTES + 4096)

#define TLM_MIN_RING_BYTES (UINT64_C(128) << 10)
#define TLM_MAX_RING_BYTES (UINT64_C(1) << 30)

/// A block's mark, and the subsystem's `seq` just before the block was reserved.
#define TLM_BLOCK_HEAD_BYTES 16
#define TLM_MAX_OPEN_BLOCKS 64

/// How far a walk over the ring has come (spool/record.h).
typedef struct tlm_bookmark {
    uint64_t tail; ///< It is done with all before this position
    uint64_t next; ///< And with all before this one, but for events in blocks from `seq` on
    uint64_t seq;
    uint64_t seal; ///< Blocks before this position are closed, and precede every record after it
} tlm_bookmark;

/// The records up to the bookmark are the file's first `file_bytes`.
typedef struct tlm_checkpoint {
    tlm_bookmark bookmark;
    uint64_t file_bytes;
} tlm_checkpoint;

/// Room for every telemetry_status.
#define TLM_REASON_COUNT 16

/// What a spool knows of its game, from version 3 on.
typedef struct tlm_spool_life {
    tlm_atomic_u64 alive_ms;   ///< The wall clock when the queue's thread last woke
    tlm_atomic_u64 stalled_ms; ///< For how long the game had hung by then, or 0
    tlm_atomic_u32 is_closed;  ///< The game has ended, or moved to another sink, on purpose
    uint32_t is_erased;        ///< Its file was removed on purpose, and must not be made again
    uint32_t process_id;
    uint16_t machine;                         ///< A few bits of a salted hash of its name
    uint16_t has_no_lock;                     ///< The file system gave none
    tlm_atomic_u64 next_seq;                  ///< Past the last event that was dropped
    tlm_atomic_u64 dropped[TLM_REASON_COUNT]; ///< Before they reached the ring, in all
} tlm_spool_life;

typedef struct tlm_spool_header {
    char magic[8];
    uint32_t version;
    uint16_t kind;          ///< A tlm_spool_kind
    uint16_t file_is_jsonl; ///< Whether `.spool` replaces `.jsonl`, or was added to the name
    uint64_t ring_bytes;    ///< A power of two
    uint64_t salt;
    /// Its lowest bit picks the checkpoint in force. The other one is written first, so a kill
    /// never leaves half of one.
    uint64_t turn;
    struct {
        uint64_t tail, file_bytes;
    } checkpoints[2];
    struct {
        uint64_t next, seq, seal;
    } merges[2]; ///< The rest of each checkpoint
    tlm_spool_life life;
} tlm_spool_header;

uint16_t tlm_machine_hash(uint64_t salt);

static inline size_t tlm_types_bytes(uint32_t version, uint64_t ring_bytes) {
    if (version < 3) return 0;
    return ring_bytes / 16 < TLM_MAX_TYPES_BYTES ? (size_t)ring_bytes / 16 : TLM_MAX_TYPES_BYTES;
}

static inline size_t tlm_ring_offset(uint32_t version, uint64_t ring_bytes) {
    return TLM_TYPES_OFFSET + tlm_types_bytes(version, ring_bytes);
}

static inline uint64_t tlm_spool_bytes(uint32_t version, uint64_t ring_bytes) {
    return tlm_ring_offset(version, ring_bytes) + ring_bytes + TLM_OVERHANG_BYTES;
}

static inline tlm_checkpoint tlm_get_checkpoint(const tlm_spool_header *header) {
    size_t i = header->turn & 1;
    return (tlm_checkpoint){{header->checkpoints[i].tail, header->merges[i].next,
                             header->merges[i].seq, header->merges[i].seal},
                            header->checkpoints[i].file_bytes};
}

/// Fills in the checkpoint that the next turn puts in force.
static inline void tlm_prepare_checkpoint(tlm_spool_header *header, tlm_checkpoint checkpoint) {
    size_t i = (header->turn + 1) & 1;
    header->checkpoints[i].tail = checkpoint.bookmark.tail;
    header->checkpoints[i].file_bytes = checkpoint.file_bytes;
    header->merges[i].next = checkpoint.bookmark.next;
    header->merges[i].seq = checkpoint.bookmark.seq;
    header->merges[i].seal = checkpoint.bookmark.seal;
}

typedef enum tlm_record_kind {
    TLM_RECORD_NONE = 0, ///< Not committed
    TLM_RECORD_EVENT = 1,
    TLM_RECORD_FIELDS = 2, ///< A mark, in a journal's spool of version 1
    TLM_RECORD_TEXT = 3,
    TLM_RECORD_MORE_TEXT = 4, ///< Goes on from the record before
    TLM_RECORD_INPUT = 5,
    TLM_RECORD_BLOCK = 6,
    TLM_RECORD_ENVELOPE = 7, ///< In a block: an event's record with no name and no payload
    TLM_RECORD_NAMED = 8,    ///< In a block of version 2: an event with its name and keys
    TLM_RECORD_COMPACT = 9,  ///< In a block: an event that points to its envelope and its type
    TLM_RECORD_MARK = 10,    ///< A journal's
    TLM_RECORD_LEDGER = 11,  ///< That of the spool before this one; it has no text
} tlm_record_kind;

typedef struct tlm_ring {
    char *bytes;
    uint64_t size;
    uint64_t salt;
} tlm_ring;

typedef struct tlm_record {
    tlm_record_kind kind;
    telemetry_span body;
    telemetry_span envelope; ///< Of an event in a block, once a walk has found it
} tlm_record;

TLM_INLINE uint64_t tlm_record_bytes(size_t body_size) {
    return sizeof(uint64_t) + (body_size + 7) / 8 * 8;
}

TLM_INLINE char *tlm_ring_at(const tlm_ring *ring, uint64_t position) {
    return ring->bytes + (position & (ring->size - 1));
}

TLM_INLINE char *tlm_ring_body(const tlm_ring *ring, uint64_t position) {
    return tlm_ring_at(ring, position) + sizeof(uint64_t);
}

/// 44 bits of hash, 4 of kind and 16 of size.
TLM_INLINE uint64_t tlm_ring_mark(uint64_t salted_position, tlm_record_kind kind, size_t size) {
    uint64_t hash = salted_position * 0x9e3779b97f4a7c15u;
    return hash >> 20 << 20 | (uint64_t)kind << 16 | size;
}

TLM_INLINE void tlm_commit_record(void *record, uint64_t salted_position, tlm_record_kind kind,
                                  size_t body_size) {
    // Pairs with the acquire in tlm_ring_record, also after a kill.
    tlm_store_release((tlm_atomic_u64 *)record, tlm_ring_mark(salted_position, kind, body_size));
}

TLM_INLINE void tlm_ring_commit(const tlm_ring *ring, uint64_t position, tlm_record_kind kind,
                                size_t body_size) {
    tlm_commit_record(tlm_ring_at(ring, position), position + ring->salt, kind, body_size);
}

TLM_INLINE tlm_record tlm_ring_record(const tlm_ring *ring, uint64_t position) {
    uint64_t mark = tlm_load_acquire((tlm_atomic_u64 *)(void *)tlm_ring_at(ring, position));
    tlm_record record = {.kind = (tlm_record_kind)(mark >> 16 & 15),
                         .body = {tlm_ring_body(ring, position), mark & 0xffff}};
    bool is_committed =
        mark == tlm_ring_mark(position + ring->salt, record.kind, record.body.size) &&
        record.kind != TLM_RECORD_NONE && record.body.size <= TLM_MAX_RECORD_BYTES;
    return is_committed ? record : (tlm_record){.kind = TLM_RECORD_NONE};
}

#endif
