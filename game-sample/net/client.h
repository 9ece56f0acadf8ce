/// A player's side of the network. It runs the server's orders, and shows its own player ahead of
/// them, where the intents that are still on their way will lead.
#ifndef SAMPLE_NET_CLIENT_H
#define SAMPLE_NET_CLIENT_H

#include "net/protocol.h"

enum { UNANSWERED_INTENTS = 64 };

/// Start from zeros.
typedef struct client {
    bool is_welcome, is_experiment, is_cut_off;
    char session_id[TELEMETRY_UUID_SIZE];
    char player_id[PLAYER_ID_SIZE];
    intent unanswered[UNANSWERED_INTENTS];
    uint32_t sent, used;
    vec predicted;
    int32_t window_since, corrections, worst_correction;
} client;

void client_send(game *g, intent wish);
void client_receive(game *g);

/// Makes the server's session and the id that it minted this peer's own.
void client_adopt_session(game *g);

#endif
