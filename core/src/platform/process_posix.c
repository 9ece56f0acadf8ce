#include "platform/process.h"

#include "platform/clock.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

uint32_t tlm_process_id(void) {
    return (uint32_t)getpid();
}

const char *tlm_platform_name(void) {
#if defined(__linux__)
    return "linux";
#elif defined(__APPLE__)
    return "macos";
#else
    return "unix";
#endif
}

/// For a sandbox that forbids the system's generator: ids must differ, not be secret.
static void improvise_bytes(unsigned char *bytes, size_t size) {
    uint64_t state = (uint64_t)tlm_wall_ns() ^ (uint64_t)tlm_process_id() << 40 ^ (uintptr_t)bytes;
    for (size_t i = 0; i < size; i++) {
        state = (state ^ state >> 29 ^ tlm_steady_ns()) * 0x9e3779b97f4a7c15u;
        bytes[i] = (unsigned char)(state >> 56);
    }
}

void tlm_random_bytes(void *bytes, size_t size) {
    enum { MOST_AT_ONCE = 256 };
    for (size_t done = 0; done < size; done += MOST_AT_ONCE) {
        unsigned char *part = (unsigned char *)bytes + done;
        size_t part_size = size - done < MOST_AT_ONCE ? size - done : MOST_AT_ONCE;
        if (getentropy(part, part_size) != 0) improvise_bytes(part, part_size);
    }
}

bool tlm_variable_get(const char *name, char *value, size_t capacity) {
    const char *found = getenv(name);
    if (!found || strlen(found) >= capacity) return false;
    memcpy(value, found, strlen(found) + 1);
    return true;
}

void tlm_variable_unset(const char *name) {
    if (getenv(name)) unsetenv(name);
}

int tlm_user_data_folder(char path[TLM_PATH_SIZE]) {
    if (tlm_variable_get("XDG_DATA_HOME", path, TLM_PATH_SIZE) && path[0] == '/') return 0;
    char home[TLM_PATH_SIZE];
    if (!tlm_variable_get("HOME", home, sizeof home) || !*home) return ENOENT;
    return tlm_path_join(home, ".local/share", path);
}

void tlm_write_error_stream(const char *text, size_t size) {
    int callers_errno = errno;
    sigset_t broken_pipe, before;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);
    for (size_t done = 0; done < size;) {
        ssize_t count = write(STDERR_FILENO, text + done, size - done);
        if (count < 0 && errno == EINTR) continue;
        if (count < 0 && errno == EPIPE) sigtimedwait(&broken_pipe, NULL, &(struct timespec){0});
        if (count <= 0) break;
        done += (size_t)count;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = callers_errno;
}

tlm_error_text tlm_describe_error(int error) {
    tlm_error_text described = {""};
#ifdef __GLIBC__
    char spare[sizeof described.text];
    snprintf(described.text, sizeof described.text, "%s", strerror_r(error, spare, sizeof spare));
#else
    strerror_r(error, described.text, sizeof described.text);
#endif
    return described;
}
