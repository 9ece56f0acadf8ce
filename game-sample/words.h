/// Reading what people type, in flags and in the console.
#ifndef SAMPLE_WORDS_H
#define SAMPLE_WORDS_H

#include <stdbool.h>
#include <stdint.h>

/// These ignore case. `skip_prefix` gives the rest of `text`, or NULL.
const char *skip_prefix(const char *text, const char *prefix);
bool same_word(const char *a, const char *b);

/// The index of `word` among `names`, or -1.
int32_t find_word(const char *word, const char *const *names, int32_t count);

/// The whole number from 0 to `most` that is all of `text`, or -1.
int64_t read_count(const char *text, int64_t most);

#endif
