/// Call stacks, the modules that their addresses lie in, and the faults that end a process. Taking
/// a stack or naming a module allocates nothing, so a crash handler may do both.
#ifndef TLM_PLATFORM_STACK_H
#define TLM_PLATFORM_STACK_H

#include "platform/file.h"
#include "platform/thread.h"

#define TLM_STACK_DEPTH 64
#define TLM_BUILD_ID_SIZE 32
#define TLM_NO_ADDRESS UINTPTR_MAX

/// The innermost frame comes first. A caller's address is inside its call instruction.
typedef struct tlm_stack {
    size_t depth;
    uintptr_t addresses[TLM_STACK_DEPTH];
} tlm_stack;

/// Where the running function will return to.
#if defined(_MSC_VER)
#include <intrin.h>
#define TLM_RETURN_ADDRESS() ((uintptr_t)_ReturnAddress())
#else
#define TLM_RETURN_ADDRESS() ((uintptr_t)__builtin_return_address(0))
#endif

/// The calling thread's stack, from the frame that resumes at `first` outwards.
void tlm_stack_capture(tlm_stack *stack, uintptr_t first);

/// The stack of the fault that this thread is handling. `context` is the system's: a `ucontext_t`
/// or a `CONTEXT`, and may be changed. `bad_address` is the memory that could not be used, or
/// TLM_NO_ADDRESS. A smashed stack can make this fault too; `stack` then has what was found.
void tlm_stack_of_fault(tlm_stack *stack, void *context, uintptr_t bad_address);

/// The stack of another thread that seems to be stuck, by its `tlm_thread_number`. It is empty if
/// the thread does not answer. On POSIX this takes a signal, which cuts a sleep short.
void tlm_stack_of_thread(tlm_stack *stack, uint64_t thread_number);

typedef struct tlm_module {
    char path[TLM_PATH_SIZE];
    uintptr_t bias; ///< An address in memory, less this, is the address in the file
    uint8_t build_id[TLM_BUILD_ID_SIZE];
    size_t build_id_size;
} tlm_module;

/// For an address in no module, all of `module` is empty.
void tlm_module_at(uintptr_t address, tlm_module *module);

/// The system's number for the calling thread.
uint64_t tlm_thread_number(void);

#if !defined(_WIN32)
void tlm_signal_thread(uint64_t thread_number, int signal_number);
#endif

// Being told that the process is about to die of a fault or of `abort`.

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
