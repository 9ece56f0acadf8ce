// For a build without ENet, which can still replay a networked game.
#include "net/transport.h"

#include <stdio.h>

transport *transport_connect(const char *host_and_port) {
    (void)host_and_port;
    fputs("game-sample: this build has no network; install ENet and build again\n", stderr);
    return NULL;
}

transport *transport_listen(const char *address, uint16_t port, size_t awaited_peers) {
    (void)port, (void)awaited_peers;
    return transport_connect(address);
}

void transport_set_patience(transport *t, uint32_t ms) {
    (void)t, (void)ms;
}

bool transport_poll(void *user, telemetry_span *delivery) {
    (void)user, (void)delivery;
    return false;
}

void transport_send(transport *t, size_t peer, const void *message, size_t size) {
    (void)t, (void)peer, (void)message, (void)size;
}

void transport_dismiss(transport *t, size_t peer) {
    (void)t, (void)peer;
}

void transport_close(transport *t) {
    (void)t;
}
