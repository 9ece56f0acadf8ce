#include "net/transport.h"

#include "os.h"
#include "words.h"

#include <enet/enet.h>

#include <stdlib.h>
#include <string.h>

enum { SILENCE_MS = 10000, GOODBYE_MS = 1000, STEP_MS = 10 };

// ENet reports a timeout as a disconnection with 0.
enum { ON_PURPOSE = 1 };

struct transport {
    ENetHost *host;
    uint32_t patience_ms;
    char delivery[DELIVERY_HEADER_SIZE + MAX_MESSAGE_SIZE];
};

static transport *create(const ENetAddress *address, size_t peers) {
    transport *t = calloc(1, sizeof *t);
    if (t) t->host = enet_host_create(address, peers, 1, 0, 0);
    if (t && t->host) {
        t->host->maximumPacketSize = MAX_MESSAGE_SIZE;
        return t;
    }
    free(t);
    return NULL;
}

static bool resolve(ENetAddress *address, const char *name) {
    if (enet_initialize() == 0 && enet_address_set_host(address, name) == 0) return true;
    fprintf(stderr, "game-sample: cannot find the address of \"%s\"\n", name);
    return false;
}

static size_t count_peers(const transport *t, ENetPeerState from, ENetPeerState to) {
    size_t count = 0;
    for (size_t i = 0; i < t->host->peerCount; i++)
        count += t->host->peers[i].state >= from && t->host->peers[i].state <= to;
    return count;
}

static void await_peers(transport *t, size_t count) {
    // Given no event to fill in, ENet keeps the arrivals for `transport_poll`.
    while (count_peers(t, ENET_PEER_STATE_CONNECTION_PENDING, ENET_PEER_STATE_CONNECTED) < count &&
           !os_quit_requested())
        enet_host_service(t->host, NULL, STEP_MS);
}

transport *transport_listen(const char *address, uint16_t port, size_t awaited_peers) {
    ENetAddress bound = {.port = port};
    if (!resolve(&bound, address)) return NULL;
    transport *t = create(&bound, MAX_PEERS);
    if (!t) {
        fprintf(stderr, "game-sample: cannot listen on %s:%u; try -port=0\n", address, port);
        return NULL;
    }
    printf("listening on %s:%u\n", address, t->host->address.port);
    fflush(stdout);
    await_peers(t, awaited_peers);
    return t;
}

transport *transport_connect(const char *host_and_port) {
    const char *colon = strrchr(host_and_port, ':');
    int64_t port = colon ? read_count(colon + 1, UINT16_MAX) : -1;
    if (port <= 0 || colon == host_and_port) {
        fprintf(stderr, "game-sample: cannot use -connect=%s; write HOST:PORT\n", host_and_port);
        return NULL;
    }
    char name[256];
    snprintf(name, sizeof name, "%.*s", (int)(colon - host_and_port), host_and_port);
    ENetAddress address = {.port = (uint16_t)port};
    if (!resolve(&address, name)) return NULL;

    transport *t = create(NULL, 1);
    ENetPeer *server = t ? enet_host_connect(t->host, &address, 1, 0) : NULL;
    if (server) {
        enet_peer_timeout(server, 0, SILENCE_MS / 2, SILENCE_MS / 2);
        return t;
    }
    fputs("game-sample: cannot open a socket\n", stderr);
    transport_close(t);
    return NULL;
}

void transport_set_patience(transport *t, uint32_t ms) {
    if (t) t->patience_ms = ms;
}

/// In short steps, because ENet resends and times out only between its waits.
static bool next_event(transport *t, ENetEvent *event) {
    if (enet_host_service(t->host, event, 0) > 0) return true;
    for (uint32_t ms = 0; ms < t->patience_ms && !os_quit_requested(); ms += STEP_MS)
        if (enet_host_service(t->host, event, STEP_MS) > 0) return true;
    return false;
}

bool transport_poll(void *user, telemetry_span *delivery) {
    transport *t = user;
    ENetEvent event;
    if (!t || !next_event(t, &event)) return false;
    *delivery = (telemetry_span){t->delivery, DELIVERY_HEADER_SIZE};
    t->delivery[0] = (char)(event.peer - t->host->peers);
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        enet_peer_timeout(event.peer, 0, SILENCE_MS, SILENCE_MS);
        t->delivery[1] = PEER_ARRIVED;
    } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
        t->delivery[1] = event.data == ON_PURPOSE ? PEER_QUIT : PEER_LOST;
    } else {
        size_t size = event.packet->dataLength <= MAX_MESSAGE_SIZE ? event.packet->dataLength : 0;
        t->delivery[1] = PEER_SENT;
        if (size) memcpy(t->delivery + DELIVERY_HEADER_SIZE, event.packet->data, size);
        delivery->size += size;
        enet_packet_destroy(event.packet);
    }
    return true;
}

void transport_send(transport *t, size_t peer, const void *message, size_t size) {
    if (!t) return;
    ENetPacket *packet = enet_packet_create(message, size, ENET_PACKET_FLAG_RELIABLE);
    if (packet && enet_peer_send(&t->host->peers[peer], 0, packet) != 0)
        enet_packet_destroy(packet);
    enet_host_flush(t->host);
}

void transport_dismiss(transport *t, size_t peer) {
    if (t) enet_peer_disconnect_later(&t->host->peers[peer], ON_PURPOSE);
}

void transport_close(transport *t) {
    if (!t) return;
    for (size_t peer = 0; peer < t->host->peerCount; peer++) transport_dismiss(t, peer);
    uint64_t deadline_ns = os_now_ns() + GOODBYE_MS * NS_PER_MS;
    while (count_peers(t, ENET_PEER_STATE_CONNECTING, ENET_PEER_STATE_ACKNOWLEDGING_DISCONNECT) &&
           os_now_ns() < deadline_ns) {
        ENetEvent event;
        if (enet_host_service(t->host, &event, STEP_MS) > 0) enet_packet_destroy(event.packet);
    }
    enet_host_destroy(t->host);
    enet_deinitialize();
    free(t);
}
