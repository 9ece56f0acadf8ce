/// A journal as data: what each gate gave and when, how the clock moved, and what the game marked.
///
/// A survey reads the whole file once. Of a small one it keeps everything, and of a large one only
/// what must be known from the start. Then each feed reads it again, a little ahead of the replay,
/// for its own kind of record. They cannot share a place in the file, since a block of frames or of
/// values is written long after its first frame.
#ifndef TLM_JOURNAL_REPLAY_RECORDING_H
#define TLM_JOURNAL_REPLAY_RECORDING_H

#include "base/table.h"
#include "journal/format/journal_record.h"
#include "journal/replay/track.h"
#include "spool/reader.h"

#include <telemetry/config.h>
#include <telemetry/frame.h>

#define TLM_EXACT UINT64_MAX

/// What a journal knows about a name.
typedef struct tlm_known_name {
    const tlm_json *fields; ///< Its entry in the header's catalogue, or NULL
} tlm_known_name;

typedef enum tlm_track_group {
    TLM_CHANNELS,
    TLM_LOADS,
    TLM_STATES,
    TLM_GENERATORS,
    TLM_NEW_GENERATORS,
    TLM_TRACK_GROUPS,
} tlm_track_group;

typedef enum tlm_feed_kind {
    TLM_FEED_INPUTS, ///< A `telemetry_input`, then its text. It also feeds channels and loads.
    TLM_FEED_PACES,  ///< How the clock moved over a run of frames, as a `tlm_pace`
    TLM_FEED_HASHES, ///< Of a run of frames
    TLM_FEED_VALUES, ///< A block's bits; the `pass` is its number
    TLM_FEED_MARKS,  ///< The name, then the fields as a JSON object. Only those that are compared.
    TLM_FEEDS,
} tlm_feed_kind;

typedef struct tlm_pace {
    uint64_t count;
    uint64_t ns;
} tlm_pace;

typedef struct tlm_feed {
    tlm_track track;
    tlm_reader *reader; ///< NULL when it has no more
    tlm_journal_place place;
    bool is_past_start; ///< Of the first frame
    uint64_t line;      ///< The last that it has read
    uint64_t last_line; ///< That has anything for it
    uint64_t reached;   ///< The latest frame that it has read of
    uint64_t lag;       ///< The most frames by which a record is behind an earlier one
} tlm_feed;

/// A value gate, and how far the tape has brought it.
typedef struct tlm_gate {
    bool is_bytes;
    uint64_t value;
    bool has_live;
    uint64_t live; ///< What the game had when `value` was given
    tlm_text bytes;
    size_t size, word; ///< Of the bytes, and the end of the last word that changed
    uint8_t stage;     ///< Within an answer of several codes
    tlm_text codes;    ///< Those that were passed on the way to another gate's
    size_t next_code;
} tlm_gate;

typedef struct tlm_recording {
    const telemetry_allocator *allocator;
    const tlm_table *types;
    tlm_text header_text;
    tlm_json_parser header_parser;
    const tlm_json *header; ///< NULL in a script that has none
    tlm_journal_start from;
    bool is_streamed;
    bool has_value_gates; ///< Its release had them, so a read that it lacks is a difference
    bool has_seed, has_clock, has_crash;
    uint64_t seed;

    tlm_table stream_positions; ///< Of uint64_t, as the first frame began
    telemetry_frame_clock clock;

    tlm_feed feeds[TLM_FEEDS];
    tlm_track reseeds;
    tlm_table tracks[TLM_TRACK_GROUPS]; ///< By name
    tlm_archive archive; ///< When streamed: the bytes of the channels, whose cues hold spans of it

    tlm_table gates;
    tlm_text numbered_gates; ///< Of pointers, from number 1 on

    uint64_t mark_count;
    tlm_table known_names;
    bool knows_its_events; ///< So that an event that is not among the known is new

    uint64_t frames;        ///< An unfinished last one included
    bool ends_openly;       ///< The game did not quit, so its last frame had more to come
    uint64_t open_frame;    ///< The first whose marks may then be incomplete
    uint64_t ceiling_frame; ///< Or TLM_EXACT
    uint64_t exact_until;   ///< The first frame that cannot be trusted, or TLM_EXACT
    const char *inexact_cause;
    uint64_t crash_frame; ///< Of the last fatal exception
} tlm_recording;

/// Opens a journal and its spool into a zeroed `recording`. `types` has a `telemetry_event_type`
/// pointer for each event of this build, and outlives it. A failure is one warning. Free the
/// recording either way.
telemetry_status tlm_recording_open(tlm_recording *recording, const char *path,
                                    const telemetry_config *config, const tlm_table *types);
void tlm_recording_free(tlm_recording *recording);

/// Has the inputs, channels and loads hold all that they have up to this frame.
void tlm_recording_feed_inputs(tlm_recording *recording, uint64_t frame);

/// A cue of any other feed, from its track's `next` on, or NULL past the last. Both of these may
/// move the feed's cues and their bytes.
tlm_cue *tlm_recording_cue(tlm_recording *recording, tlm_feed_kind kind, size_t index);

/// Notes that a replay cannot be exact from this frame, and keeps the earliest. `cause` is a
/// literal that follows "where".
void tlm_note_inexact(tlm_recording *recording, uint64_t frame, const char *cause);

#endif
