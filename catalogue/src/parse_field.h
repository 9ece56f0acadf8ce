/// Reading one field of an event.
#ifndef CATALOGUE_PARSE_FIELD_H
#define CATALOGUE_PARSE_FIELD_H

#include "document.h"

/// Reads the field that `at` names. It borrows its strings from `value`; the caller frees `labels`.
catalogue_field parse_field(place at, json_t *value);

#endif
