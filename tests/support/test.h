/// cmocka, with the headers it needs, and what most unit tests share.
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "platform/file.h"

#include <stdlib.h>

#ifdef __clang_analyzer__
// cmocka leaves a failed test by longjmp, which the analyser cannot see.
#undef assert_true
#undef assert_non_null
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#endif

#define TEST_DATA_DIR TEST_SOURCE_DIR "/../shared/data"
#define TEST_FIXTURE_DIR TEST_SOURCE_DIR "/tests/fixtures"
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/// A test whose `*state` is the path of an empty folder, removed afterwards.
#define test_in_folder(test) cmocka_unit_test_setup_teardown(test, make_folder, remove_folder)
int make_folder(void **state);
int remove_folder(void **state);

typedef struct test_path {
    char text[TLM_PATH_SIZE];
} test_path;

test_path path_in(const char *folder, const char *name);

/// The whole file, terminated, for the caller to free. `size` may be NULL.
char *read_file(const char *path, size_t *size);

/// Replaces the file.
void write_file(const char *path, const void *data, size_t size);

void assert_contains(const char *text, const char *part);

/// The next number of a seeded sequence.
uint64_t next_random(uint64_t *seed);

#endif
