/// Loads the library, records with the crash handler on, and unloads it, a hundred times. Prints
/// what the process holds after the second round and after the last.
#include <telemetry/crash.h>
#include <telemetry/journal.h>
#include <telemetry/telemetry.h>

#include <dirent.h>
#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#define CALL(name) ((__typeof__(name) *)dlsym(library, #name))

static void *library;
static pthread_barrier_t step;

static void host_handler(int number) {
    (void)number;
}

static void *prepare(void *t) {
    if (CALL(telemetry_prepare_thread_for_crash)(t) != TELEMETRY_OK) exit(1);
    return NULL;
}

static void *outlive_the_library(void *t) {
    prepare(t);
    pthread_barrier_wait(&step);
    pthread_barrier_wait(&step);
    return NULL;
}

static void use_once(bool has_survivor) {
    library = dlopen(LIBRARY, RTLD_NOW);
    if (!library) exit(1);
    telemetry_config config = telemetry_config_default();
    config.ring_bytes = 128 << 10;
    config.shutdown_ms = 60000;
    telemetry *first = CALL(telemetry_create)(&config), *second = CALL(telemetry_create)(&config);
    if (CALL(telemetry_install_crash_handler)(first) != TELEMETRY_OK) exit(1);
    if (CALL(telemetry_install_crash_handler)(second) != TELEMETRY_OK) exit(1);
    if (CALL(telemetry_start_journal)(first, "journals/") != TELEMETRY_OK) exit(1);

    pthread_t thread;
    pthread_create(&thread, NULL, has_survivor ? outlive_the_library : prepare, first);
    has_survivor ? pthread_barrier_wait(&step) : pthread_join(thread, NULL);
    CALL(telemetry_destroy)(first);
    CALL(telemetry_destroy)(second);
    dlclose(library);
    if (!has_survivor) return;
    pthread_barrier_wait(&step);
    pthread_join(thread, NULL);
}

static int count_descriptors(void) {
    DIR *folder = opendir("/proc/self/fd");
    if (!folder) exit(1);
    int count = 0;
    while (readdir(folder)) count++;
    closedir(folder);
    return count;
}

static long count_pages(void) {
    char text[64];
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file || !fgets(text, sizeof text, file)) exit(1);
    fclose(file);
    return strtol(text, NULL, 10);
}

static void print_holdings(void) {
    int foreign_handlers = 0;
    for (int number = 1; number < 32; number++) {
        struct sigaction action;
        sigaction(number, NULL, &action);
        bool is_plain = action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN;
        foreign_handlers += number == SIGSEGV ? action.sa_handler != host_handler : !is_plain;
    }
    stack_t stack;
    sigaltstack(NULL, &stack);
    printf("{\"handlers\":%d,\"stacks\":%d,\"loaded\":%d,\"descriptors\":%d,\"pages\":%ld}\n",
           foreign_handlers, !(stack.ss_flags & SS_DISABLE),
           dlopen(LIBRARY, RTLD_NOW | RTLD_NOLOAD) != NULL, count_descriptors(), count_pages());
}

int main(void) {
    // One arena, so that the count of pages does not depend on how threads meet in malloc.
    mallopt(M_ARENA_MAX, 1);
    signal(SIGSEGV, host_handler);
    pthread_barrier_init(&step, NULL, 2);
    for (int round = 1; round <= 100; round++) {
        use_once(round == 1);
        if (round == 2 || round == 100) print_holdings();
    }
    return 0;
}
