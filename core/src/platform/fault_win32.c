/// Windows calls the unhandled-exception filter only when every vectored and structured handler has
/// declined, so a host that recovers in one of those never reaches this file.
#include "platform/atomic.h"
#include "platform/stack.h"

#include <errno.h>
#include <signal.h>
#include <windows.h>

#if defined(__WINE_WINBASE_H) // Wine has it, and its headers leave it out.
WINBASEAPI BOOL WINAPI SetThreadStackGuarantee(ULONG *bytes);
#endif

enum { HANDLER_STACK_BYTES = 128 << 10 };

static const struct {
    DWORD code;
    const char *name, *meaning;
} exceptions[] = {
    {EXCEPTION_ACCESS_VIOLATION, "EXCEPTION_ACCESS_VIOLATION", "invalid memory access"},
    {EXCEPTION_IN_PAGE_ERROR, "EXCEPTION_IN_PAGE_ERROR", "a page could not be read"},
    {EXCEPTION_STACK_OVERFLOW, "EXCEPTION_STACK_OVERFLOW", "stack overflow"},
    {EXCEPTION_ILLEGAL_INSTRUCTION, "EXCEPTION_ILLEGAL_INSTRUCTION", "illegal instruction"},
    {EXCEPTION_PRIV_INSTRUCTION, "EXCEPTION_PRIV_INSTRUCTION", "privileged instruction"},
    {EXCEPTION_INT_DIVIDE_BY_ZERO, "EXCEPTION_INT_DIVIDE_BY_ZERO", "division by zero"},
    {EXCEPTION_INT_OVERFLOW, "EXCEPTION_INT_OVERFLOW", "arithmetic error"},
    {EXCEPTION_BREAKPOINT, "EXCEPTION_BREAKPOINT", "trap"},
    {0xE06D7363, "EXCEPTION_CPP", "uncaught C++ exception"},
    {0, "EXCEPTION", "unhandled exception"},
};

static struct {
    tlm_fault_fn *on_fatal;
    LPTOP_LEVEL_EXCEPTION_FILTER host_filter;
    void (*host_abort)(int);
    bool has_filter, has_abort;
    tlm_atomic_u64 reporter; ///< The thread that is inside `report_fault`
    tlm_atomic_u64 thrower;  ///< The thread whose exception the host's filter has
    const EXCEPTION_POINTERS *thrown;
} handlers;

/// `context` is NULL for `abort`, whose stack is the handler's own.
static void report_fault(tlm_fault *fault, const CONTEXT *context) {
    if (tlm_load(&handlers.reporter) == tlm_thread_self()) return; // The report itself faulted.
    for (uint64_t nobody = 0; !tlm_compare_exchange(&handlers.reporter, &nobody, tlm_thread_self());
         nobody = 0)
        Sleep(10);
    if (context) {
        CONTEXT copy = *context;
        tlm_stack_of_fault(&fault->stack, &copy, fault->address);
    }
    handlers.on_fatal(fault);
    tlm_store(&handlers.reporter, 0);
}

static void report_exception(const EXCEPTION_POINTERS *pointers) {
    const EXCEPTION_RECORD *record = pointers->ExceptionRecord;
    size_t index = 0;
    while (exceptions[index].code && exceptions[index].code != record->ExceptionCode) index++;
    bool is_access = record->ExceptionCode == EXCEPTION_ACCESS_VIOLATION ||
                     record->ExceptionCode == EXCEPTION_IN_PAGE_ERROR;
    tlm_fault fault = {.name = exceptions[index].name,
                       .meaning = exceptions[index].meaning,
                       .address = is_access ? record->ExceptionInformation[1] : TLM_NO_ADDRESS};
    report_fault(&fault, pointers->ContextRecord);
}

/// The filter of Microsoft's C runtime never returns from a C++ exception: it calls `abort`.
static LONG WINAPI handle_exception(EXCEPTION_POINTERS *pointers) {
    bool is_noted = tlm_compare_exchange(&handlers.thrower, &(uint64_t){0}, tlm_thread_self());
    if (is_noted) handlers.thrown = pointers;
    LONG verdict =
        handlers.host_filter ? handlers.host_filter(pointers) : EXCEPTION_CONTINUE_SEARCH;
    if (is_noted) tlm_store(&handlers.thrower, 0);
    if (verdict != EXCEPTION_CONTINUE_EXECUTION) report_exception(pointers);
    return verdict;
}

static void handle_abort(int number) {
    if (handlers.host_abort != SIG_DFL && handlers.host_abort != SIG_IGN)
        handlers.host_abort(number);
    if (tlm_load(&handlers.thrower) == tlm_thread_self()) {
        report_exception(handlers.thrown);
    } else {
        tlm_fault fault = {.name = "SIGABRT", .meaning = "aborted", .address = TLM_NO_ADDRESS};
        tlm_stack_capture(&fault.stack, TLM_RETURN_ADDRESS());
        report_fault(&fault, NULL);
    }
    // The C runtime has put the default action back.
    if (handlers.host_abort == SIG_DFL) raise(number);
}

void tlm_faults_catch(tlm_fault_fn *on_fatal) {
    handlers.on_fatal = on_fatal;
    if (!handlers.has_filter) handlers.host_filter = SetUnhandledExceptionFilter(handle_exception);
    if (!handlers.has_abort) handlers.host_abort = signal(SIGABRT, handle_abort);
    handlers.has_filter = handlers.has_abort = true;
}

void tlm_faults_release(void) {
    // Neither handler can be read without being set.
    if (handlers.has_filter) {
        LPTOP_LEVEL_EXCEPTION_FILTER filter = SetUnhandledExceptionFilter(handlers.host_filter);
        handlers.has_filter = filter != handle_exception;
        if (handlers.has_filter) SetUnhandledExceptionFilter(filter);
    }
    if (handlers.has_abort) {
        void (*handler)(int) = signal(SIGABRT, handlers.host_abort);
        handlers.has_abort = handler != handle_abort && handler != SIG_DFL;
        if (handler != handle_abort) signal(SIGABRT, handler);
    }
}

int tlm_faults_prepare_thread(void) {
    ULONG bytes = HANDLER_STACK_BYTES;
    return SetThreadStackGuarantee(&bytes) ? 0 : ENOMEM;
}
