#include "platform/console.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stddef.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

char **tlm_arguments_in_utf8(int argc, char *const *argv) {
    (void)argc, (void)argv;
    return NULL;
}

void tlm_arguments_free(char **arguments) {
    (void)arguments;
}

char **tlm_console_start(char **argv) {
    // The next file opened would take a closed stream's number, and be printed into. A stand-in
    // that is open the wrong way keeps the number and still fails.
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) != -1) continue;
        if (open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) < 0) break;
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return argv;
}

int tlm_console_write(FILE *stream, const void *data, size_t size) {
    if (fwrite(data, 1, size, stream) == size) return 0;
    return errno ? errno : EIO;
}

int tlm_console_flush(FILE *stream) {
    if (fflush(stream) == 0) return 0;
    return errno ? errno : EIO;
}

bool tlm_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

bool tlm_path_is_same(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

int tlm_path_resolve(const char *path, char resolved[TLM_PATH_SIZE]) {
    char *whole = realpath(path, NULL);
    if (!whole) return errno;
    int size = snprintf(resolved, TLM_PATH_SIZE, "%s", whole);
    free(whole);
    return size < TLM_PATH_SIZE ? 0 : ENAMETOOLONG;
}
