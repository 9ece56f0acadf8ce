#include "cli/nearest.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { COMPARED_BYTES = 96 };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool alike(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/// Insertions, deletions, changes and swaps of neighbours, without regard to case.
static size_t edit_distance(const char *a, const char *b) {
    size_t a_size = smaller(strlen(a), COMPARED_BYTES);
    size_t b_size = smaller(strlen(b), COMPARED_BYTES);
    size_t rows[3][COMPARED_BYTES + 1] = {{0}};
    for (size_t j = 0; j <= b_size; j++) rows[0][j] = j;
    for (size_t i = 1; i <= a_size; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_size; j++) {
            size_t changed = above[j - 1] + !alike(a[i - 1], b[j - 1]);
            row[j] = smaller(changed, smaller(above[j], row[j - 1]) + 1);
            bool swapped = i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]);
            if (swapped) row[j] = smaller(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_size % 3][b_size];
}

void cli_nearest_offer(cli_nearest *nearest, const char *name) {
    size_t distance = edit_distance(nearest->wanted, name);
    bool is_abbreviated = strlen(nearest->wanted) >= 3 && strstr(name, nearest->wanted);
    if (is_abbreviated) distance = smaller(distance, 2);
    if (nearest->name && distance >= nearest->distance) return;
    nearest->name = name;
    nearest->distance = distance;
}

cli_hint cli_nearest_hint(const cli_nearest *nearest, const char *prefix) {
    cli_hint hint = {{0}};
    if (nearest->name && nearest->distance <= 1 + strlen(nearest->wanted) / 3) {
        snprintf(hint.text, sizeof hint.text, "; did you mean \"%s%.120s\"?", prefix,
                 nearest->name);
    }
    return hint;
}
