#include "check/trail.h"

#include "check/findings.h"

#include <stdio.h>
#include <string.h>

static void spell(const trail *way, trail_text *words) {
    if (way->parent) spell(way->parent, words);
    size_t size = strlen(words->text);
    snprintf(words->text + size, sizeof words->text - size, "%s%.*s", way->parent ? "." : "",
             findings_shown_size(way->name), way->name.data);
}

trail_text trail_words(const trail *way) {
    trail_text words = {""};
    spell(way, &words);
    return words;
}
