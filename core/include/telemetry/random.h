/// The session's seed, and the named streams of random numbers that come from it. A stream gives
/// the same numbers on every platform and in every release. They are for games, not for secrets.
#ifndef TELEMETRY_RANDOM_H
#define TELEMETRY_RANDOM_H

#include <telemetry/base.h>

/// Plain data, for one thread at a time.
typedef struct telemetry_stream {
    uint64_t key;      ///< From the seed and the name
    uint64_t position; ///< How many numbers were drawn
} telemetry_stream;

/// The seed from `-telemetry-seed`, or a replay's, or else one picked at random. Any thread.
TELEMETRY_API uint64_t telemetry_seed(const telemetry *t);

/// Starts every stream again from `seed`; in a replay, from the seed that this call was given in
/// the recording. The game thread, while no other thread draws.
TELEMETRY_API void telemetry_reseed(telemetry *t, uint64_t seed);

/// The session's stream of that name: the same one each time, wherever it has got to. It lasts as
/// long as `t`, and a journal saves and restores it. NULL without memory. Any thread.
TELEMETRY_API telemetry_stream *telemetry_get_stream(telemetry *t, const char *name);

/// The start of the stream that this seed and name give, for a game to keep in its own state. Pure.
TELEMETRY_API telemetry_stream telemetry_make_stream(uint64_t seed, const char *name);

/// The next 64 bits. A NULL stream draws from the system, here and below, so that play goes on.
TELEMETRY_API uint64_t telemetry_random(telemetry_stream *stream);

/// From 0 to `bound` - 1, without bias. 0 when `bound` is.
TELEMETRY_API uint32_t telemetry_random_below(telemetry_stream *stream, uint32_t bound);

/// At least 0 and below 1.
TELEMETRY_API double telemetry_random_unit(telemetry_stream *stream);

#endif
