/// A walk that never ends: events as running games emit them, and files as they appear.
#ifndef TOOLS_INPUT_FOLLOW_H
#define TOOLS_INPUT_FOLLOW_H

#include "input/input.h"

/// Gives what `input_walk` would, and then what is new, each event of a file once. Before each wait
/// it calls `idle` with the visitor's `user`; false from that or from the visitor ends it.
/// Archives and pipes are read once, and a path that does not exist is waited for.
input_totals input_follow(const char *const *paths, size_t count, const input_visitor *visitor,
                          bool (*idle)(void *user));

#endif
