/// The events that the library itself emits, which belong to every catalogue.
#ifndef CATALOGUE_LIBRARY_EVENTS_H
#define CATALOGUE_LIBRARY_EVENTS_H

#include "catalogue.h"

#define LIBRARY_EVENT_COUNT 5

extern const catalogue_event library_events[LIBRARY_EVENT_COUNT];

#endif
