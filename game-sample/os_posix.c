#include "os.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

struct os_thread {
    pthread_t native;
    void (*run)(void *);
    void *argument;
};

static volatile sig_atomic_t quit_requested;

static void request_quit(int signal_number) {
    (void)signal_number;
    quit_requested = 1;
}

char **os_start(int *argc, char **argv) {
    (void)argc;
    struct sigaction action = {.sa_handler = request_quit};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    return argv;
}

bool os_quit_requested(void) {
    return quit_requested;
}

uint64_t os_now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * NS_PER_S + (uint64_t)now.tv_nsec;
}

void os_sleep_ns(uint64_t ns) {
    nanosleep(&(struct timespec){(time_t)(ns / NS_PER_S), (int32_t)(ns % NS_PER_S)}, NULL);
}

static void *enter_thread(void *argument) {
    os_thread *thread = argument;
    thread->run(thread->argument);
    return NULL;
}

os_thread *os_thread_start(void (*run)(void *), void *argument) {
    os_thread *thread = malloc(sizeof *thread);
    if (!thread) return NULL;
    *thread = (os_thread){.run = run, .argument = argument};
    if (pthread_create(&thread->native, NULL, enter_thread, thread) == 0) return thread;
    free(thread);
    return NULL;
}

void os_thread_join(os_thread *thread) {
    pthread_join(thread->native, NULL);
    free(thread);
}

FILE *os_create(const char *path) {
    return fopen(path, "wbx");
}

void os_kill_self(void) {
    raise(SIGKILL);
}
