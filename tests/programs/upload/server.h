/// A backend on loopback, on a thread of the calling process, that serves a connection at a time.
#ifndef TESTS_UPLOAD_SERVER_H
#define TESTS_UPLOAD_SERVER_H

#include "platform/thread.h"

#include <stdatomic.h>
#include <stdio.h>

typedef enum server_state {
    SERVER_UP,
    SERVER_SLOW,   ///< Answers after a fifth of a second
    SERVER_SILENT, ///< Reads a request and never answers
    SERVER_DOWN,   ///< Holds its port, and refuses connections
} server_state;

/// Stays where it is while it runs.
typedef struct test_server {
    char url[32];
    atomic_uint requests;
    server_state state;
    int listener;
    FILE *bodies;
    tlm_thread thread;
    atomic_bool is_stopping;
} test_server;

/// Whole bodies go end to end into the file `bodies_path`, which makes one gzip file of them.
/// Aborts if it cannot start.
void server_start(test_server *server, server_state state, const char *bodies_path);
void server_stop(test_server *server);

#endif
