/// The rules are deterministic, so the server sends a newcomer the world once, and from then on
/// only each tick's orders. Numbers are little-endian, as on all of the sample's platforms.
#ifndef SAMPLE_NET_PROTOCOL_H
#define SAMPLE_NET_PROTOCOL_H

#include "host.h"
#include "net/transport.h"
#include "rules/snapshot.h"

#include <telemetry/sink.h>

/// The server's first message.
typedef struct welcome {
    snapshot snapshot;
    char session_id[TELEMETRY_UUID_SIZE];
    char player_id[PLAYER_ID_SIZE];
    uint8_t seat;
    uint8_t is_experiment;
} welcome;

/// Each of its later ones.
typedef struct tick_message {
    uint32_t intents_used; ///< Of this client's, since it joined
    uint32_t world_hash;   ///< After the tick
    uint8_t others_cheats; ///< Those of the orders' cheats that this client has yet to hear of
    orders orders;
} tick_message;

/// A client sends one of these a tick.
typedef struct intent_message {
    intent intent;
    uint8_t cheats;
} intent_message;

/// Leaves out the seats that have nothing to say. Returns the size.
size_t tick_pack(const tick_message *tick, char bytes[MAX_MESSAGE_SIZE]);

/// Returns false for bytes that `tick_pack` does not make.
bool tick_unpack(tick_message *tick, telemetry_span bytes);

/// What `transport_poll` gives, taken apart.
typedef struct delivery {
    size_t peer;
    int32_t what;
    telemetry_span message;
} delivery;

/// The gate for packets: live it asks the transport, and in a replay the journal answers.
bool next_delivery(telemetry *t, transport *from, uint32_t patience_ms, delivery *d);

#endif
