/// What changed between two versions of a catalogue, and whether old data and queries survive it.
#ifndef CATALOGUE_DIFF_H
#define CATALOGUE_DIFF_H

#include "catalogue.h"

/// Its strings last until the listener returns.
typedef struct catalogue_change {
    bool breaks; ///< Old lines no longer fit, or old queries no longer mean the same
    const char *event;
    const char *field; ///< NULL for a change to the event itself
    const char *what;
} catalogue_change;

typedef void catalogue_change_fn(void *user, const catalogue_change *change);

/// Questions, descriptions and order are not changes.
void catalogue_diff(const catalogue *before, const catalogue *after, catalogue_change_fn *listen,
                    void *user);

#endif
