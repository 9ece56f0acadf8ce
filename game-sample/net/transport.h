/// Reliable, ordered packets. Each function accepts NULL, as a replay has no transport.
#ifndef SAMPLE_NET_TRANSPORT_H
#define SAMPLE_NET_TRANSPORT_H

#include <telemetry/base.h>

typedef struct transport transport;

enum { MAX_PEERS = 16, MAX_MESSAGE_SIZE = 8192 };

/// What comes in is the peer's number, one of these, and then any message. Connections are bytes
/// like the rest, so that one gate records it all.
enum { PEER_ARRIVED, PEER_SENT, PEER_QUIT, PEER_LOST };
enum { DELIVERY_HEADER_SIZE = 2 };

/// These two say what is wrong and return NULL on failure. The first prints where it listens, and
/// returns once `awaited_peers` have connected.
transport *transport_listen(const char *address, uint16_t port, size_t awaited_peers);
transport *transport_connect(const char *host_and_port);

/// How long `transport_poll` waits when nothing has come.
void transport_set_patience(transport *t, uint32_t ms);

/// A `telemetry_poll_data_fn`. The bytes last until the next call.
bool transport_poll(void *user, telemetry_span *delivery);

void transport_send(transport *t, size_t peer, const void *message, size_t size);
void transport_dismiss(transport *t, size_t peer);

/// Says goodbye to every peer.
void transport_close(transport *t);

#endif
