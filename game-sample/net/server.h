/// The authority's side of the network: it seats clients, and takes one intent a tick from each.
#ifndef SAMPLE_NET_SERVER_H
#define SAMPLE_NET_SERVER_H

#include "net/protocol.h"

enum { QUEUED_INTENTS = 8 };

typedef struct remote {
    bool is_seated;
    uint8_t cheats; ///< Its own, for the coming tick
    int32_t seat;
    intent queue[QUEUED_INTENTS], last;
    uint32_t received, used;
} remote;

/// Start from zeros.
typedef struct server {
    remote remotes[MAX_PEERS];
} server;

void server_receive(game *g);

/// Before a tick and after it.
void server_gather(game *g, orders *o);
void server_announce(game *g, const orders *o);

#endif
