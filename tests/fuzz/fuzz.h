/// What the fuzz targets share.
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/// Each target defines this.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/// An assertion that optimised builds keep.
#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

/// Puts the bytes in a file of this process's own, and returns its path.
const char *fuzz_input_file(const uint8_t *data, size_t size);

#endif
