/// Games in processes of their own.
#ifndef TESTS_PROCESS_CHILD_H
#define TESTS_PROCESS_CHILD_H

#include "support/rig.h"

#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/// The child exits with 0 if `game` returns. It makes no assertions: the parent does.
static inline pid_t start_child(test_rig *rig, void (*game)(test_rig *)) {
    fflush(NULL);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child > 0) return child;
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    alarm(120); // A hang ends as SIGALRM, which no test expects.
    game(rig);
    _exit(0);
}

/// The exit status, or 128 and the signal.
static inline int wait_for_child(pid_t child) {
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

/// Zeroed memory that parent and children all see.
static inline void *share_memory(size_t size) {
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    assert_true(pages != MAP_FAILED);
    return pages;
}

static inline void launch_again(test_rig *rig) {
    rig_start_with_file(rig);
    rig_stop(rig);
}

#endif
