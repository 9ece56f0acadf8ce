/// The little that the sample needs from the operating system. An engine has its own.
#ifndef SAMPLE_OS_H
#define SAMPLE_OS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define NS_PER_MS UINT64_C(1000000)
#define NS_PER_S UINT64_C(1000000000)

/// Returns the arguments in UTF-8, and makes Ctrl+C a request to quit.
char **os_start(int *argc, char **argv);
bool os_quit_requested(void);

/// For pacing and profiling only: the rules take their time from the journal's clock.
uint64_t os_now_ns(void);
void os_sleep_ns(uint64_t ns);

typedef struct os_thread os_thread;

/// Returns NULL when no thread can be had.
os_thread *os_thread_start(void (*run)(void *), void *argument);
void os_thread_join(os_thread *thread);

/// Opens a new binary file at a UTF-8 path. Returns NULL, with `errno`, if it exists.
FILE *os_create(const char *path);

/// Ends the process at once, with no handler run.
void os_kill_self(void);

#endif
