/// What a replay needs to start where its recording did: the seed, its named streams, and the
/// game's own generators and state.
#include "base/hash.h"
#include "base/sized.h"
#include "event/fields.h"
#include "journal/api/journal.h"

#include <telemetry/random.h>

// A stream is SplitMix64, whose state is a counter: where it stands is one small number.

telemetry_stream telemetry_make_stream(uint64_t seed, const char *name) {
    if (!name) name = "";
    return (telemetry_stream){.key = tlm_mix(tlm_mix(seed) ^ tlm_hash_bytes(name, strlen(name)))};
}

/// Atomic only so that a journal may note the position of another thread's stream. 32-bit x86 may
/// misalign it, and allows that.
static tlm_atomic_u64 *shared_position(telemetry_stream *stream) {
    return (void *)&stream->position;
}

uint64_t telemetry_random(telemetry_stream *stream) {
    if (!stream) {
        uint64_t bits;
        tlm_random_bytes(&bits, sizeof bits);
        return bits;
    }
    uint64_t position = stream->position + 1;
    tlm_store_relaxed(shared_position(stream), position);
    return tlm_mix(stream->key + position * 0x9e3779b97f4a7c15u);
}

uint32_t telemetry_random_below(telemetry_stream *stream, uint32_t bound) {
    // Lemire's method: the few products that would favour some results are drawn again.
    for (;;) {
        uint64_t product = (telemetry_random(stream) >> 32) * bound;
        uint32_t low = (uint32_t)product;
        if (low >= bound || low >= (0u - bound) % bound) return (uint32_t)(product >> 32);
    }
}

double telemetry_random_unit(telemetry_stream *stream) {
    return (double)(telemetry_random(stream) >> 11) * 0x1p-53;
}

// The session's seed and its named streams.

uint64_t telemetry_seed(const telemetry *t) {
    // Picking the seed on first use changes nothing that a caller can see.
    tlm_journal *journal = tlm_get_journal((telemetry *)t);
    return journal ? tlm_load(&journal->seed) : 0;
}

telemetry_stream *telemetry_get_stream(telemetry *t, const char *name) {
    tlm_journal *journal = tlm_get_journal(t);
    if (!journal) return NULL;
    tlm_mutex_lock(&journal->streams_mutex);
    size_t known = journal->streams.count;
    telemetry_stream *stream = tlm_table_get(&journal->streams, tlm_span_of(name), sizeof *stream);
    if (journal->streams.count > known)
        *stream = telemetry_make_stream(tlm_load(&journal->seed), name);
    tlm_mutex_unlock(&journal->streams_mutex);
    return stream;
}

void tlm_set_seed(tlm_journal *journal, uint64_t seed) {
    tlm_mutex_lock(&journal->streams_mutex);
    tlm_store(&journal->seed, seed);
    for (telemetry_stream *at = tlm_table_first(&journal->streams); at; at = tlm_table_next(at))
        *at = telemetry_make_stream(seed, tlm_table_name(at).data);
    tlm_mutex_unlock(&journal->streams_mutex);
}

static uint64_t recorded_reseed(tlm_journal *journal, tlm_replay *replay, uint64_t asked) {
    tlm_track *reseeds = &replay->recording.reseeds;
    // A call that came before the journal did is what made the header's seed.
    if (!tlm_replay_feeds(replay, reseeds)) return tlm_load(&journal->seed);
    telemetry_span bytes;
    if (tlm_replay_take(reseeds, &bytes)) memcpy(&asked, bytes.data, sizeof asked);
    return asked;
}

void telemetry_reseed(telemetry *t, uint64_t seed) {
    tlm_journal *journal = tlm_get_journal(t);
    if (!journal) return;
    tlm_replay *replay = tlm_replay_of(journal);
    tlm_set_seed(journal, replay ? recorded_reseed(journal, replay, seed) : seed);
    tlm_recorder *recorder = tlm_recorder_of(journal);
    if (!recorder || !tlm_recorder_has_room(recorder)) return;
    tlm_text *line = tlm_begin_record(recorder, "entropy");
    tlm_add_seed(line, seed);
    tlm_text_add_string(line, ",\"reseed\":true");
    tlm_finish_record(recorder, line, TLM_ORDINARY);
}

/// Where the streams and the clock stand as the first frame begins.
static void record_entropy(tlm_journal *journal, tlm_recorder *recorder,
                           const telemetry_frame_clock *clock) {
    tlm_text *line = tlm_begin_record(recorder, "entropy");
    tlm_add_seed(line, tlm_load(&journal->seed));
    tlm_text_add_string(line, ",\"streams\":{");
    tlm_mutex_lock(&journal->streams_mutex);
    for (telemetry_stream *at = tlm_table_first(&journal->streams); at; at = tlm_table_next(at)) {
        uint64_t position = tlm_load(shared_position(at));
        tlm_add_uint_member(line, tlm_table_name(at).data, position);
    }
    tlm_mutex_unlock(&journal->streams_mutex);
    tlm_text_add_string(line, "},\"clock\":{");
    tlm_add_uint_member(line, "frame", clock->frame);
    tlm_add_uint_member(line, "time_ns", clock->time_ns);
    tlm_add_uint_member(line, "delta_ns", clock->delta_ns);
    tlm_text_add(line, "}", 1);
    tlm_finish_record(recorder, line, TLM_ESSENTIAL);
}

static void restore_streams(tlm_journal *journal, tlm_recording *recording) {
    // From the launch, the same calls have brought them there, and other threads may be drawing.
    if (recording->from == TLM_FROM_LAUNCH) return;
    if (recording->from == TLM_FROM_PLAY) tlm_set_seed(journal, tlm_load(&journal->seed));
    const tlm_table *positions = &recording->stream_positions;
    for (const uint64_t *at = tlm_table_first(positions); at; at = tlm_table_next(at)) {
        telemetry_stream *stream =
            telemetry_get_stream(journal->subsystem, tlm_table_name(at).data);
        if (stream) stream->position = *at;
        if (!stream) tlm_note_inexact(recording, 0, "memory ran out");
    }
}

// The game's own generators and state, saved into a journal and put back by its replay.

/// The copy, or NULL when the name is removed or there is no memory.
static const telemetry_saver *register_saver(telemetry *t, tlm_table *savers, const char *name,
                                             const telemetry_saver *saver) {
    telemetry_saver *copy = tlm_table_get(savers, tlm_span_of(name), sizeof *copy);
    if (!copy) {
        TLM_WARN(t, TELEMETRY_NO_MEMORY, "out of memory; \"%s\" is neither saved nor restored",
                 tlm_span_of(name).data);
        return NULL;
    }
    *copy = (telemetry_saver){0};
    if (!saver) return NULL;
    tlm_copy_sized(copy, sizeof *copy, saver, TLM_END_OF(telemetry_saver, user));
    return copy;
}

static void save(tlm_journal *journal, tlm_recorder *recorder, const char *role,
                 const telemetry_saver *saver) {
    if (!saver->save || !tlm_recorder_has_room(recorder)) return;
    tlm_text bytes = {.allocator = &journal->config->allocator};
    for (size_t size = 256; tlm_text_room(&bytes, size);) {
        size = saver->save(saver->user, bytes.data, bytes.capacity);
        if (size > bytes.capacity) continue;
        tlm_text *line = tlm_begin_record(recorder, "entropy");
        tlm_add_seed(line, tlm_load(&journal->seed));
        tlm_add_string_member(line, "saved", role);
        tlm_add_string_member(line, "name", tlm_table_name(saver).data);
        tlm_finish_record_with_bytes(recorder, (telemetry_span){bytes.data, size});
        break;
    }
    if (bytes.failed) tlm_record_loss(recorder);
    tlm_text_free(&bytes);
}

static void save_all(tlm_journal *journal, tlm_recorder *recorder, const char *role,
                     const tlm_table *savers) {
    for (const void *saver = tlm_table_first(savers); saver; saver = tlm_table_next(saver))
        save(journal, recorder, role, saver);
}

void tlm_save_early_generators(tlm_journal *journal, tlm_recorder *recorder) {
    save_all(journal, recorder, "new_generator", &journal->generators);
}

/// `saver` may be NULL.
static void restore(tlm_replay *replay, tlm_track *track, const telemetry_saver *saver) {
    telemetry_span bytes;
    if (!tlm_replay_take(track, &bytes)) return;
    bool is_registered = saver && saver->restore;
    if (is_registered && saver->restore(saver->user, bytes.data, bytes.size)) return;
    tlm_warn(&replay->config->warning, TELEMETRY_INVALID, "%s: the game %s the saved \"%s\"",
             replay->path, is_registered ? "could not use" : "has not registered",
             tlm_table_name(track).data);
    tlm_note_inexact(&replay->recording, replay->frame, "saved bytes were not restored");
}

static void restore_all(tlm_replay *replay, tlm_track_group group, const tlm_table *savers) {
    const tlm_table *tracks = &replay->recording.tracks[group];
    for (tlm_track *track = tlm_table_first(tracks); track; track = tlm_table_next(track))
        restore(replay, track, tlm_table_find(savers, tlm_table_name(track)));
}

void telemetry_register_generator(telemetry *t, const char *name, const telemetry_saver *saver) {
    tlm_journal *journal = tlm_get_journal(t);
    saver = journal ? register_saver(t, &journal->generators, name, saver) : NULL;
    if (!saver) return;
    // Mid-session, one that comes before the first frame is saved and restored there.
    tlm_recorder *recorder = tlm_recorder_of(journal);
    if (recorder && (recorder->has_begun || recorder->from != TLM_FROM_PLAY))
        save(journal, recorder, "new_generator", saver);
    tlm_replay *replay = tlm_replay_of(journal);
    if (replay && (replay->has_begun || replay->recording.from != TLM_FROM_PLAY))
        restore(replay, tlm_replay_track(replay, TLM_NEW_GENERATORS, name), saver);
}

void telemetry_register_state(telemetry *t, const char *name, const telemetry_saver *saver) {
    tlm_journal *journal = tlm_get_journal(t);
    if (journal) register_saver(t, &journal->states, name, saver);
}

// The start of play

void tlm_record_start(tlm_journal *journal, tlm_recorder *recorder,
                      const telemetry_frame_clock *clock) {
    record_entropy(journal, recorder, clock);
    if (recorder->from == TLM_FROM_PLAY) save_all(journal, recorder, "state", &journal->states);
    save_all(journal, recorder, "generator", &journal->generators);
}

void tlm_replay_start(tlm_journal *journal, tlm_replay *replay, telemetry_frame_clock *clock) {
    tlm_recording *recording = &replay->recording;
    if (recording->has_clock) {
        clock->frame = recording->clock.frame;
        clock->time_ns = recording->clock.time_ns;
        clock->delta_ns = recording->clock.delta_ns;
    }
    // State first: restoring it may make the generators that belong to it.
    restore_all(replay, TLM_STATES, &journal->states);
    restore_all(replay, TLM_GENERATORS, &journal->generators);
    restore_streams(journal, recording);
    replay->has_begun = true;
}
