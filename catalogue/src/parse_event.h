/// Reading one event.
#ifndef CATALOGUE_PARSE_EVENT_H
#define CATALOGUE_PARSE_EVENT_H

#include "document.h"

/// Reads the event that `at` names. It borrows its strings from `value`.
catalogue_event parse_event(place at, json_t *value);

void free_event(const catalogue_event *event);

#endif
