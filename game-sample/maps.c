#include "maps.h"

#include <telemetry/journal.h>

static void load(void *user) {
    maps *m = user;
    level_build(m->next, m->next_map);
    atomic_store(&m->is_loaded, true);
}

static bool is_loaded(void *user) {
    maps *m = user;
    return atomic_load(&m->is_loaded);
}

void maps_finish_loading(maps *m) {
    if (m->loader) os_thread_join(m->loader);
    m->loader = NULL;
}

static void start_loading(maps *m, int32_t map, bool on_thread) {
    if (m->next && m->next_map == map) return;
    maps_finish_loading(m);
    m->next = &m->levels[m->current == &m->levels[0]];
    m->next_map = map;
    atomic_store(&m->is_loaded, false);
    if (on_thread) m->loader = os_thread_start(load, m);
    if (!m->loader) load(m);
}

bool maps_ready(maps *m, telemetry *t, int32_t map) {
    start_loading(m, map, m->may_use_thread);
    return telemetry_load_landed(t, map_names[map], is_loaded, m);
}

const level *maps_enter(maps *m, int32_t map) {
    if (m->current && m->current_map == map) return m->current;
    start_loading(m, map, false);
    maps_finish_loading(m);
    m->current = m->next;
    m->current_map = map;
    m->next = NULL;
    return m->current;
}
