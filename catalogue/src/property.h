/// Reading one property of a JSON object. A wrong value is reported, and reads as an absent one.
#ifndef CATALOGUE_PROPERTY_H
#define CATALOGUE_PROPERTY_H

#include "document.h"

/// Reports each key of `object` that is not among `known`, which ends with NULL.
void refuse_unknown_keys(place at, json_t *object, const char *const *known);

/// One line of text.
const char *text_property(place at, json_t *object, const char *key, const char *fallback);

bool bool_property(place at, json_t *object, const char *key, bool fallback);

/// The value's position in `choices`, counting from 1, or 0. `choices` ends with NULL.
int choice_property(place at, json_t *object, const char *key, const char *const *choices);

/// Reports a name that is not short snake_case. Only a label may start with a digit.
bool check_name(place at, const char *name, bool is_label);

#endif
