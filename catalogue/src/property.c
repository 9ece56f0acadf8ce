#include "property.h"

#include <stdio.h>
#include <string.h>

typedef struct word_list {
    char text[200];
} word_list;

static word_list list_words(const char *const *words) {
    word_list list = {""};
    for (size_t i = 0; words[i]; i++) {
        size_t used = strlen(list.text);
        const char *joint = i == 0 ? "" : words[i + 1] ? ", " : " or ";
        snprintf(list.text + used, sizeof list.text - used, "%s\"%s\"", joint, words[i]);
    }
    return list;
}

static int position_among(const char *word, const char *const *words) {
    for (int i = 0; words[i]; i++) {
        if (strcmp(word, words[i]) == 0) return i + 1;
    }
    return 0;
}

void refuse_unknown_keys(place at, json_t *object, const char *const *known) {
    for (void *it = json_object_iter(object); it; it = json_object_iter_next(object, it)) {
        const char *key = json_object_iter_key(it);
        if (position_among(key, known)) continue;
        mistake(place_of_key(at, object, key), "unknown key \"%.80s\"; use %s", key,
                list_words(known).text);
    }
}

/// Controls, line separators and the marks that reorder text: none is safe in a code comment.
static bool starts_with_control(const unsigned char *c) {
    if (c[0] == 0xC2) return c[1] < 0xA0;
    if (c[0] == 0xE2 && c[1] == 0x80) return c[2] >= 0xA8 && c[2] <= 0xAE;
    if (c[0] == 0xE2 && c[1] == 0x81) return c[2] >= 0xA6 && c[2] <= 0xA9;
    return c[0] < ' ' || c[0] == 0x7F;
}

static bool is_one_line(const char *text) {
    for (; *text; text++) {
        if (starts_with_control((const unsigned char *)text)) return false;
    }
    return true;
}

const char *text_property(place at, json_t *object, const char *key, const char *fallback) {
    json_t *value = json_object_get(object, key);
    if (!value) return fallback;
    const char *text = json_string_value(value);
    if (text && is_one_line(text)) return text;
    mistake(place_of_key(at, object, key),
            "\"%s\" must be one line of text in quotes, with no control characters", key);
    return fallback;
}

bool bool_property(place at, json_t *object, const char *key, bool fallback) {
    json_t *value = json_object_get(object, key);
    if (json_is_boolean(value)) return json_is_true(value);
    if (value) mistake(place_of_key(at, object, key), "\"%s\" must be true or false", key);
    return fallback;
}

int choice_property(place at, json_t *object, const char *key, const char *const *choices) {
    const char *word = text_property(at, object, key, NULL);
    int position = word ? position_among(word, choices) : 0;
    if (word && !position) {
        mistake(place_of_key(at, object, key), "\"%s\" cannot be \"%.80s\"; use %s", key, word,
                list_words(choices).text);
    }
    return position;
}

static bool is_snake_case(const char *name) {
    size_t size = strlen(name);
    // The generator tells a keyword from a field by a last underscore, and C++ reserves a pair.
    return size > 0 && strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == size &&
           name[0] != '_' && name[size - 1] != '_' && !strstr(name, "__");
}

bool check_name(place at, const char *name, bool is_label) {
    if (strlen(name) > CATALOGUE_MAX_NAME_BYTES) {
        mistake(at, "\"%.24s...\" is too long; use at most %d characters", name,
                CATALOGUE_MAX_NAME_BYTES);
    } else if (!is_snake_case(name)) {
        mistake(at,
                "\"%s\" is not snake_case; join words of lower-case letters and digits with "
                "single underscores",
                name);
    } else if (!is_label && name[0] <= '9') {
        mistake(at, "\"%s\" starts with a digit; start it with a letter", name);
    } else {
        return true;
    }
    return false;
}
