/// Being told that the process is about to die of a fault or of `abort`.
#ifndef TLM_PLATFORM_FAULT_H
#define TLM_PLATFORM_FAULT_H

#include "platform/stack.h"

typedef struct tlm_fault {
    const char *name;    ///< The system's: "SIGSEGV"
    const char *meaning; ///< "invalid memory access"
    uintptr_t address;   ///< The memory that could not be used, or TLM_NO_ADDRESS
    tlm_stack stack;
} tlm_fault;

/// Runs on the thread that faulted, and may only do what is safe in a signal handler. Other
/// threads that fault wait for it.
typedef void tlm_fault_fn(const tlm_fault *fault);

/// Calls `on_fatal` for a fault from which the handlers that came before do not recover.
/// This and the next are for one thread at a time, and change nothing when repeated.
void tlm_faults_catch(tlm_fault_fn *on_fatal);

/// Puts the earlier handlers back, unless a later one has taken our place and may call ours.
void tlm_faults_release(void);

/// Gives the calling thread room to handle an overflow of its stack. Returns 0 or an errno value.
int tlm_faults_prepare_thread(void);

#endif
