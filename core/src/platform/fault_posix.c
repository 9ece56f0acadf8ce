#include "platform/atomic.h"
#include "platform/clock.h"
#include "platform/cpu.h"
#include "platform/stack.h"

#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

// Room for a signal handler whose stack a runtime chose: .NET gives each thread 12 KiB.

enum { SPARE_STACK_BYTES = 128 << 10 };

// Only the pages that are touched cost memory.
static struct {
    _Alignas(16) char bytes[SPARE_STACK_BYTES];
    void (*work)(void);
} spare_stack;

/// A second fault would be put at the top of the signal stack, over the first one's frames.
static void work_with_no_signal_stack(void) {
    stack_t hosts;
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE, .ss_size = SPARE_STACK_BYTES}, &hosts);
    spare_stack.work();
    hosts.ss_flags = 0;
    sigaltstack(&hosts, NULL);
}

static void call_on_stack(void (*function)(void), void *top) {
#if defined(__x86_64__)
    __asm__ volatile("mov %%rsp, %%rbx\n mov %1, %%rsp\n call *%0\n mov %%rbx, %%rsp"
                     :
                     : "D"(function), "S"(top)
                     : "rbx", "memory");
#elif defined(__aarch64__)
    __asm__ volatile("mov x19, sp\n mov sp, %1\n blr %0\n mov sp, x19"
                     :
                     : "r"(function), "r"(top)
                     : "x19", "x30", "memory");
#else
    (void)function, (void)top;
    spare_stack.work();
#endif
}

/// Calls `work`, on a spare stack if the caller is on a small signal stack. One thread at a time.
/// An unwinder does not find its way back from there.
static void call_with_room(void (*work)(void)) {
    stack_t now;
    if (sigaltstack(NULL, &now) != 0 || !(now.ss_flags & SS_ONSTACK) ||
        now.ss_size >= SPARE_STACK_BYTES) {
        work();
        return;
    }
    spare_stack.work = work;
    // Through a pointer, so that the compiler expects to lose all that a call may change.
    void (*volatile call)(void (*)(void), void *) = call_on_stack;
    call(work_with_no_signal_stack, spare_stack.bytes + SPARE_STACK_BYTES);
}

// The handlers

// Only the pages that are touched cost memory, and the host's handler runs on this stack too.
enum { HANDLER_STACK_BYTES = 256 << 10 };

static const struct {
    int number;
    const char *name, *meaning;
} signals[] = {
    {SIGSEGV, "SIGSEGV", "invalid memory access"},
    {SIGBUS, "SIGBUS", "bus error"},
    {SIGILL, "SIGILL", "illegal instruction"},
    {SIGFPE, "SIGFPE", "arithmetic error"},
    {SIGTRAP, "SIGTRAP", "trap"},
    {SIGABRT, "SIGABRT", "aborted"},
};

enum { SIGNAL_COUNT = sizeof signals / sizeof signals[0] };

static struct {
    tlm_fault_fn *on_fatal;
    struct sigaction hosts[SIGNAL_COUNT];
    bool is_installed[SIGNAL_COUNT];
    tlm_atomic_u64 reporter; ///< The thread that is inside `report_fault`
    sigjmp_buf way_out;      ///< For a second fault on that thread
    tlm_fault fault;
    mcontext_t machine; ///< As the fault left it
    pthread_once_t key_once;
    pthread_key_t stack_key; ///< Each prepared thread's handler stack
    bool has_key;
} handlers = {.key_once = PTHREAD_ONCE_INIT};

static void handle(int number, siginfo_t *info, void *context);

static bool is_our_action(const struct sigaction *action) {
    return (action->sa_flags & SA_SIGINFO) && action->sa_sigaction == handle;
}

static void install(size_t index) {
    struct sigaction *host = &handlers.hosts[index];
    sigaction(signals[index].number, NULL, host);
    // The host's handler must find blocked what it asked for.
    struct sigaction ours = {.sa_sigaction = handle, .sa_mask = host->sa_mask};
    ours.sa_flags = SA_SIGINFO | SA_ONSTACK | (host->sa_flags & (SA_NODEFER | SA_RESTART));
    sigaction(signals[index].number, &ours, NULL);
}

#if defined(__APPLE__)
// A signal that was sent looks like a fault here. Raising a real one again does no harm.
static bool will_recur(const siginfo_t *info) {
    (void)info;
    return false;
}

static bool has_address(const siginfo_t *info) {
    return info->si_code > 0 && info->si_code < SI_USER;
}
#else
/// Whether the processor raised it, and will again when the handler returns.
static bool will_recur(const siginfo_t *info) {
    return info->si_code > 0 && info->si_signo != SIGTRAP;
}

static bool has_address(const siginfo_t *info) {
    return info->si_code > 0 && info->si_code != SI_KERNEL;
}
#endif

static void unblock_faults(void) {
    sigset_t faults;
    sigemptyset(&faults);
    sigaddset(&faults, SIGSEGV);
    sigaddset(&faults, SIGBUS);
    pthread_sigmask(SIG_UNBLOCK, &faults, NULL);
}

static void describe_fault(size_t index, const siginfo_t *info) {
    bool is_access = info->si_signo == SIGSEGV || info->si_signo == SIGBUS;
    handlers.fault.name = signals[index].name;
    handlers.fault.meaning = signals[index].meaning;
    handlers.fault.address =
        is_access && has_address(info) ? (uintptr_t)info->si_addr : TLM_NO_ADDRESS;
}

static void tell_of_fault(void) {
    if (!sigsetjmp(handlers.way_out, 1)) handlers.on_fatal(&handlers.fault);
}

// A host's handler runs on top of `handle`, and may need nearly all of its own signal stack. So
// what has large locals is kept out of line.

TLM_RARE static void report_fault(size_t index, const siginfo_t *info, ucontext_t *context) {
    for (uint64_t nobody = 0; !tlm_compare_exchange(&handlers.reporter, &nobody, tlm_thread_self());
         nobody = 0)
        tlm_sleep_ms(10);
    describe_fault(index, info);
    handlers.machine = context->uc_mcontext;
    sigset_t mask;
    pthread_sigmask(SIG_SETMASK, NULL, &mask);
    unblock_faults();
    // Each step may meet the damage that caused the fault. What follows it must still run.
    if (!sigsetjmp(handlers.way_out, 1))
        tlm_stack_of_fault(&handlers.fault.stack, context, handlers.fault.address);
    context->uc_mcontext = handlers.machine;
    call_with_room(tell_of_fault);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    tlm_store(&handlers.reporter, 0);
}

/// Whether the host has recovered shows only later, so nothing is decided here: a host that gives
/// up sets the default action, and we stand in front of that for the signal's return.
TLM_RARE static void follow_host(size_t index) {
    struct sigaction now;
    sigaction(signals[index].number, NULL, &now);
    if (now.sa_handler == SIG_DFL) install(index);
}

static void pass_to_host(size_t index, siginfo_t *info, void *context) {
    struct sigaction *host = &handlers.hosts[index];
    void (*with_info)(int, siginfo_t *, void *) = host->sa_sigaction;
    void (*plain)(int) = host->sa_handler;
    if ((unsigned)host->sa_flags & SA_RESETHAND) host->sa_handler = SIG_DFL;
    if (host->sa_flags & SA_SIGINFO) {
        with_info(info->si_signo, info, context);
    } else {
        plain(info->si_signo);
    }
    follow_host(index);
}

static void handle(int number, siginfo_t *info, void *context) {
    if (tlm_load(&handlers.reporter) == tlm_thread_self()) siglongjmp(handlers.way_out, 1);
    int callers_errno = errno;
    size_t index = 0;
    while (signals[index].number != number) index++;

    void (*host)(int) = handlers.hosts[index].sa_handler;
    if (host == SIG_DFL || (host == SIG_IGN && will_recur(info))) {
        report_fault(index, info, context);
        signal(number, SIG_DFL);
        if (!will_recur(info)) raise(number);
    } else {
        if (host != SIG_IGN) pass_to_host(index, info, context);
        // `abort` ends the process even when a handler returns, and does not come here again.
        if (number == SIGABRT && info->si_pid == getpid()) report_fault(index, info, context);
    }
    errno = callers_errno;
}

void tlm_faults_catch(tlm_fault_fn *on_fatal) {
    // The unwinder sets itself up on first use, which a signal handler is no place for.
    tlm_stack_capture(&(tlm_stack){0}, TLM_RETURN_ADDRESS());
    handlers.on_fatal = on_fatal;
    for (size_t i = 0; i < SIGNAL_COUNT; i++) {
        if (!handlers.is_installed[i]) install(i);
        handlers.is_installed[i] = true;
    }
}

void tlm_faults_release(void) {
    for (size_t i = 0; i < SIGNAL_COUNT; i++) {
        struct sigaction now;
        sigaction(signals[i].number, NULL, &now);
        if (is_our_action(&now)) sigaction(signals[i].number, &handlers.hosts[i], NULL);
        if (is_our_action(&now) || now.sa_handler == SIG_DFL) handlers.is_installed[i] = false;
    }
}

static void free_handler_stack(void *pages) {
    stack_t now;
    if (!pages || sigaltstack(NULL, &now) != 0) return;
    // Whoever has put another stack in its place may put ours back.
    if (now.ss_sp != pages && !(now.ss_flags & SS_DISABLE)) return;
    if (sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL) == 0)
        munmap(pages, HANDLER_STACK_BYTES);
}

static void make_key(void) {
    handlers.has_key = pthread_key_create(&handlers.stack_key, free_handler_stack) == 0;
}

/// A thread that ends after the library is unloaded must not call into it.
__attribute__((destructor)) static void delete_key(void) {
    if (!handlers.has_key) return;
    free_handler_stack(pthread_getspecific(handlers.stack_key));
    pthread_key_delete(handlers.stack_key);
}

int tlm_faults_prepare_thread(void) {
    stack_t stack;
    if (sigaltstack(NULL, &stack) != 0) return errno;
    if (!(stack.ss_flags & SS_DISABLE)) return 0;
    pthread_once(&handlers.key_once, make_key);
    if (!handlers.has_key) return EAGAIN;
    void *pages =
        mmap(NULL, HANDLER_STACK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) return errno;
    stack = (stack_t){.ss_sp = pages, .ss_size = HANDLER_STACK_BYTES};
    int error =
        sigaltstack(&stack, NULL) == 0 ? pthread_setspecific(handlers.stack_key, pages) : errno;
    if (error) free_handler_stack(pages);
    return error;
}
