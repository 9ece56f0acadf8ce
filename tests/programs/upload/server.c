#include "server.h"

#include "platform/clock.h"

#include <arpa/inet.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define POLL_MS 10
#define SLOW_MS 200
#define LENGTH_HEADER "\r\nContent-Length: "

/// False when the server is told to stop first.
static bool wait_for_input(test_server *server, int socket) {
    while (!atomic_load(&server->is_stopping)) {
        if (poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, POLL_MS) > 0) return true;
    }
    return false;
}

static bool receive(test_server *server, int client, char *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t got = wait_for_input(server, client) ? read(client, data + done, size - done) : 0;
        if (got <= 0) return false;
        done += (size_t)got;
    }
    return true;
}

/// The size of the body that follows, or 0 when the client has gone.
static size_t receive_head(test_server *server, int client) {
    char head[2048] = "";
    for (size_t size = 0; size < 4 || strcmp(head + size - 4, "\r\n\r\n") != 0; size++) {
        if (size + 1 == sizeof head || !receive(server, client, head + size, 1)) return 0;
    }
    const char *header = strstr(head, LENGTH_HEADER);
    return header ? strtoul(header + strlen(LENGTH_HEADER), NULL, 10) : 0;
}

static bool serve_request(test_server *server, int client) {
    static const char answer[] = "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n";
    size_t size = receive_head(server, client);
    char *body = size ? malloc(size) : NULL;
    bool is_whole = body && receive(server, client, body, size);
    if (is_whole && fwrite(body, size, 1, server->bodies) != 1) abort();
    free(body);
    if (!is_whole) return false;

    atomic_fetch_add(&server->requests, 1);
    if (server->state == SERVER_SLOW) tlm_sleep_ms(SLOW_MS);
    return server->state == SERVER_SILENT || write(client, answer, strlen(answer)) > 0;
}

static void serve(void *self) {
    test_server *server = self;
    while (wait_for_input(server, server->listener)) {
        int client = accept(server->listener, NULL, NULL);
        if (client < 0) continue;
        while (serve_request(server, client)) continue;
        close(client);
    }
}

void server_start(test_server *server, server_state state, const char *bodies_path) {
    *server = (test_server){.state = state,
                            .listener = socket(AF_INET, SOCK_STREAM, 0),
                            .bodies = fopen(bodies_path, "wb")};
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    bool is_ready = server->bodies && bind(server->listener, (void *)&address, size) == 0 &&
                    getsockname(server->listener, (void *)&address, &size) == 0;
    if (is_ready && state != SERVER_DOWN) {
        is_ready = listen(server->listener, SOMAXCONN) == 0 &&
                   tlm_thread_start(&server->thread, "test-server", serve, server) == 0;
    }
    if (!is_ready) {
        perror("the test's server");
        abort();
    }
    snprintf(server->url, sizeof server->url, "http://127.0.0.1:%d/", ntohs(address.sin_port));
}

void server_stop(test_server *server) {
    atomic_store(&server->is_stopping, true);
    if (server->state != SERVER_DOWN) tlm_thread_join(&server->thread);
    close(server->listener);
    fclose(server->bodies);
}
