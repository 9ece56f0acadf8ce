/// Runs a game again and again, and makes another of the library's calls fail each time.
#ifndef TESTS_FAULTS_H
#define TESTS_FAULTS_H

#include "support/rig.h"

/// Each step gets a new rig, whose folder is also the working folder.
typedef struct trial {
    void (*prepare)(test_rig *rig); ///< Before the faults; may be NULL
    void (*play)(test_rig *rig);  ///< Under them. It asserts nothing, and frees all that it takes.
    void (*check)(test_rig *rig); ///< After them
} trial;

typedef enum fault_span {
    FAULT_ONCE,       ///< That call alone
    FAULT_LASTING,    ///< It, and every later call of that function
    FAULT_EVERYTHING, ///< It, and every later call of any function
} fault_span;

/// Fails each call that `play` makes, on any thread, in turn and for each span. No run may leave
/// memory, a mapping or a descriptor behind.
void fail_each_call(trial steps);

/// Of the run that is being checked.
fault_span current_fault_span(void);

/// A teardown that names the fault under which a test failed.
int name_failed_fault(void **state);
#define test_with_faults(test) cmocka_unit_test_teardown(test, name_failed_fault)

/// Folds every spool of the rig's folder into its file.
void recover_folder(test_rig *rig);

#endif
