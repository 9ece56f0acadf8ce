/// The level in play, and the next one, which loads while the game goes on.
#ifndef SAMPLE_MAPS_H
#define SAMPLE_MAPS_H

#include "os.h"
#include "rules/level.h"

#include <telemetry/base.h>

#include <stdatomic.h>

/// Start from zeros and `maps_enter`.
typedef struct maps {
    bool may_use_thread; ///< A thread would make the frame of arrival differ from run to run
    level levels[2];
    level *current, *next; ///< `next` is NULL unless one is loading
    int32_t current_map, next_map;
    os_thread *loader;
    atomic_bool is_loaded;
} maps;

/// Starts loading `map`, and says whether to go there now. Ask each tick until it says yes.
bool maps_ready(maps *m, telemetry *t, int32_t map);

/// The level of `map`, built on the spot if it was not asked for in time.
const level *maps_enter(maps *m, int32_t map);

void maps_finish_loading(maps *m);

#endif
