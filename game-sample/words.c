#include "words.h"

#include <ctype.h>
#include <stddef.h>

const char *skip_prefix(const char *text, const char *prefix) {
    for (; *prefix; text++, prefix++)
        if (tolower((unsigned char)*text) != tolower((unsigned char)*prefix)) return NULL;
    return text;
}

bool same_word(const char *a, const char *b) {
    const char *rest = skip_prefix(a, b);
    return rest && !*rest;
}

int32_t find_word(const char *word, const char *const *names, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        if (same_word(word, names[i])) return i;
    return -1;
}

int64_t read_count(const char *text, int64_t most) {
    int64_t count = 0;
    do {
        if (*text < '0' || *text > '9' || count > most / 10) return -1;
        count = count * 10 + (*text - '0');
    } while (*++text);
    return count <= most ? count : -1;
}
