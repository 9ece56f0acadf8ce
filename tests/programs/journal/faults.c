#include "faults.h"

#include <telemetry/crash.h>

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define APART __attribute__((noinline))

enum { PAGE_BYTES = 4096, SMALL_STACK_BYTES = 256 << 10, CROWD = 8 };

static int *volatile nowhere;
static void (*volatile no_function)(void);
static volatile int never;
static char *guarded_page;
static sigjmp_buf managed_catch;
static struct sigaction earlier;

APART static void write_to_null(void) {
    *nowhere = 1;
}

APART static void call_null(void) {
    no_function();
    never = 0;
}

APART static void call_abort(void) {
    abort();
}

APART static void hit_trap(void) {
    __builtin_trap();
}

APART static void read_past_file(void) {
    never = *(volatile int *)mmap(NULL, PAGE_BYTES, PROT_READ, MAP_SHARED, fileno(tmpfile()), 0);
}

APART static void recurse(void) {
    volatile char frame[256] = {0};
    if (!never) recurse();
    never = frame[0] != 0;
}

/// The frames above this one are rubbish when it faults.
APART static void smash_stack(void) {
    volatile char *above = __builtin_frame_address(0);
    for (int i = 0; i < 512; i++) above[i] = 0x41;
    *nowhere = 1;
}

static void touch_guarded_page(void) {
    guarded_page = mmap(NULL, PAGE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *(volatile char *)guarded_page = 1;
}

static void catch_null(void) {
    if (!sigsetjmp(managed_catch, 1)) write_to_null();
}

static void *fault_on_worker(void *unused) {
    write_to_null();
    return unused;
}

static void *overflow_on_worker(void *t) {
    telemetry_prepare_thread_for_crash(t);
    recurse();
    return NULL;
}

/// The game thread plays on meanwhile.
static void start_workers(void *(*run)(void *), telemetry *t, int count) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, SMALL_STACK_BYTES);
    for (pthread_t thread; count > 0; count--) pthread_create(&thread, &attributes, run, t);
}

void cause_fault(telemetry *t, const char *name) {
    static const struct {
        const char *name;
        void (*cause)(void);
    } faults[] = {
        {"null", write_to_null}, {"call_null", call_null},      {"abort", call_abort},
        {"trap", hit_trap},      {"bus", read_past_file},       {"overflow", recurse},
        {"smash", smash_stack},  {"guard", touch_guarded_page}, {"catch", catch_null},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        if (strcmp(name, faults[i].name) == 0) faults[i].cause();
    if (strcmp(name, "sent") == 0) kill(getpid(), SIGSEGV);
    if (strcmp(name, "worker") == 0) start_workers(fault_on_worker, t, 1);
    if (strcmp(name, "workers") == 0) start_workers(fault_on_worker, t, CROWD);
    if (strcmp(name, "worker_overflow") == 0) start_workers(overflow_on_worker, t, 1);
}

/// As a garbage collector does: it mends its own faults, and gives up on the rest.
static void mend_or_give_up(int number, siginfo_t *info, void *context) {
    (void)context;
    if (guarded_page && info->si_addr == guarded_page) {
        mprotect(guarded_page, PAGE_BYTES, PROT_READ | PROT_WRITE);
    } else {
        signal(number, SIG_DFL);
    }
}

/// As a managed runtime does, to turn the fault into an exception.
static void throw_managed(int number, siginfo_t *info, void *context) {
    (void)info, (void)context;
    siglongjmp(managed_catch, number);
}

/// As another crash reporter does.
static void report_and_raise(int number, siginfo_t *info, void *context) {
    (void)info, (void)context;
    if (write(STDOUT_FILENO, "host\n", 5) < 0) _exit(1);
    signal(number, SIG_DFL);
    raise(number);
}

/// As a runtime that started after the crash handler does.
static void mend_or_chain(int number, siginfo_t *info, void *context) {
    bool is_own = guarded_page && info->si_addr == guarded_page;
    (is_own ? mend_or_give_up : earlier.sa_sigaction)(number, info, context);
}

void install_host(const char *name) {
    static const struct {
        const char *name;
        int number;
        void (*handle)(int, siginfo_t *, void *);
    } hosts[] = {
        {"mends", SIGSEGV, mend_or_give_up},    {"throws", SIGSEGV, throw_managed},
        {"reports", SIGSEGV, report_and_raise}, {"reports", SIGABRT, report_and_raise},
        {"chains", SIGSEGV, mend_or_chain},
    };
    for (size_t i = 0; i < sizeof hosts / sizeof *hosts; i++) {
        struct sigaction action = {.sa_sigaction = hosts[i].handle, .sa_flags = SA_SIGINFO};
        if (strcmp(name, hosts[i].name) == 0) sigaction(hosts[i].number, &action, &earlier);
    }
}
