#include "sdl_gate.h"

#include "internal/base.h"
#include "internal/journal.h"
#include "internal/platform.h"

#define EVENTS_GATE "SDL events"

enum {
    BATCH = 64,
    MOST_TEXTS = 1024,
    KEY_COUNT = 512,
    TWIN_WAIT_MS = 5000,
    A_POINTER = 1 << 16, ///< No system maps the addresses below, so those are plain numbers
};

static tlm_replay *replay_of(telemetry *t) {
    return tlm_replay_of(tlm_find_journal(t));
}

bool tlm_sdl_is_replayed(telemetry *t) {
    const tlm_replay *replay = replay_of(t);
    return replay && tlm_replay_gate(replay, EVENTS_GATE) &&
           (replay->recording.from != TLM_FROM_PLAY || replay->has_begun);
}

void tlm_sdl_pass(telemetry *t, const char *name, void *value, size_t size) {
    if (!value) return;
    telemetry_span given = telemetry_read_bytes(t, name, (telemetry_span){value, size});
    if (given.data != value) memcpy(value, given.data, given.size < size ? given.size : size);
}

int64_t tlm_sdl_pass_count(telemetry *t, const char *name, int64_t live) {
    const tlm_replay *replay = replay_of(t);
    uint64_t overruns = replay ? replay->tape.overruns : 0;
    int64_t count = telemetry_read_value(t, name, live);
    return replay && replay->tape.overruns != overruns ? 0 : count;
}

const char *tlm_sdl_pass_string(telemetry *t, const char *name, const char *live) {
    telemetry_span offered = {live ? live : "", live ? strlen(live) + 1 : 0};
    telemetry_span given = telemetry_read_bytes(t, name, offered);
    if (given.data == offered.data) return live;
    return given.size > 0 ? tlm_replay_keep(replay_of(t), given) : NULL;
}

char *tlm_sdl_give_string(const tlm_sdl *sdl, const char *text) {
    char *copy = text ? sdl->allocate(strlen(text) + 1) : NULL;
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

void tlm_sdl_pass_keyboard(telemetry *t, const tlm_sdl *sdl) {
    int count = 0;
    void *keys = (void *)sdl->get_keyboard_state(&count);
    tlm_sdl_pass(t, "~SDL keyboard", keys, count < KEY_COUNT ? (size_t)count : KEY_COUNT);
}

// What events point to. An address means nothing in another run, so none is recorded.

typedef struct pointers {
    char **texts[2];
    bool game_owns_texts;
    char ***list;
    int32_t *list_count;
    char **message;
    uintptr_t *user_data; ///< Two
} pointers;

static pointers pointers_of(const tlm_sdl *sdl, tlm_sdl_event *e) {
    bool is_drop = e->type >= TLM_SDL_FIRST_DROP && e->type <= TLM_SDL_LAST_DROP;
    if (e->type >= TLM_SDL_FIRST_USER)
        return (pointers){.user_data = sdl->version == 2 ? e->user2.data : e->user3.data};
    if (sdl->version == 2) {
        if (is_drop) return (pointers){{&e->held2.pointer}, .game_owns_texts = true};
        if (e->type == TLM_SDL2_LONG_EDITING)
            return (pointers){{&e->editing2.text}, .game_owns_texts = true};
        return (pointers){.message = e->type == TLM_SDL2_SYSTEM_MESSAGE ? &e->held2.pointer : NULL};
    }
    if (is_drop) return (pointers){.texts = {&e->drop3.source, &e->drop3.text}};
    if (e->type == TLM_SDL_TEXT_INPUT || e->type == TLM_SDL_TEXT_EDITING)
        return (pointers){.texts = {&e->text3.text}};
    if (e->type == TLM_SDL3_CANDIDATES)
        return (pointers){.list = &e->candidates3.texts, .list_count = &e->candidates3.count};
    if (e->type == TLM_SDL3_CLIPBOARD)
        return (pointers){.list = &e->clipboard3.texts, .list_count = &e->clipboard3.count};
    return (pointers){0};
}

static void clear_pointers(pointers found) {
    for (size_t i = 0; i < 2; i++) {
        if (found.texts[i]) *found.texts[i] = NULL;
        if (found.user_data && found.user_data[i] > A_POINTER) found.user_data[i] = A_POINTER;
    }
    if (found.list) *found.list = NULL;
    if (found.message) *found.message = NULL;
}

static void pass_list(telemetry *t, pointers found, tlm_replay *replay) {
    const char *texts[MOST_TEXTS + 1];
    int32_t count = *found.list_count < MOST_TEXTS ? *found.list_count : MOST_TEXTS;
    if (count < 0) count = 0;
    for (int32_t i = 0; i < count; i++)
        texts[i] = tlm_sdl_pass_string(t, "SDL text", *found.list ? (*found.list)[i] : NULL);
    texts[count] = NULL;
    if (!replay || count == 0) return;
    telemetry_span list = {(const char *)texts, ((size_t)count + 1) * sizeof *texts};
    *found.list = (char **)tlm_replay_keep(replay, list);
    *found.list_count = *found.list ? count : 0;
}

/// SDL2's message is a version, a window system, and that system's own event.
static void pass_message(telemetry *t, char **message, tlm_replay *replay) {
    enum { WINDOWS = 1, X11 = 2 };
    struct {
        uint32_t version, system;
        union {
            void *windows[4];
            long x11[24];
        } event;
    } copy = {0};
    const size_t head_size = 2 * sizeof(uint32_t);
    if (*message) memcpy(&copy, *message, head_size);
    size_t size = copy.system == X11       ? sizeof copy.event.x11
                  : copy.system == WINDOWS ? sizeof copy.event.windows
                                           : 0;
    if (*message) memcpy(&copy, *message, head_size + size);
    if (copy.system == X11) copy.event.x11[3] = 0; // The Display *
    tlm_sdl_pass(t, "SDL message", &copy, sizeof copy);
    if (replay)
        *message = (char *)tlm_replay_keep(replay, (telemetry_span){(char *)&copy, sizeof copy});
}

static bool holds_a_pointer(const uintptr_t data[2]) {
    return data[0] >= A_POINTER || data[1] >= A_POINTER;
}

/// A replayed game pushes its own events again, and each of those is the twin of a recorded one.
/// The first `passed` twins that have pointers are not this event's.
static bool find_twin(const tlm_sdl *sdl, uint32_t type, bool takes, int passed,
                      uintptr_t data[2]) {
    tlm_sdl_event queued[BATCH];
    int count = sdl->peep_events(queued, BATCH, TLM_SDL_PEEK, type, type);
    for (int i = 0; i < count; i++) {
        tlm_sdl_event twin =
            tlm_sdl_copy_event(sdl, (char *)queued + (size_t)i * tlm_sdl_event_size(sdl));
        const uintptr_t *live = pointers_of(sdl, &twin).user_data;
        if (!live || (holds_a_pointer(live) && !holds_a_pointer(data))) return false;
        if (takes) sdl->peep_events(&(tlm_sdl_event){0}, 1, TLM_SDL_GET, type, type);
        if (!holds_a_pointer(data)) return true;
        if (!holds_a_pointer(live) || passed-- > 0) continue;
        memcpy(data, live, 2 * sizeof *data);
        return true;
    }
    return false;
}

static void take_pointers_of_twin(tlm_replay *replay, const tlm_sdl *sdl, uint32_t type, bool takes,
                                  int passed, uintptr_t data[2]) {
    // It may come from another thread. One that was awaited in vain ends all waiting.
    bool is_exact = replay->frame < replay->recording.exact_until;
    uint64_t deadline_ns = tlm_deadline_ns(is_exact ? TWIN_WAIT_MS : 0);
    while (!find_twin(sdl, type, takes, passed, data) && holds_a_pointer(data)) {
        if (tlm_remaining_ms(deadline_ns) > 0) {
            tlm_sleep_ms(1);
            continue;
        }
        tlm_note_inexact(&replay->recording, replay->frame, "the game did not push an event");
        data[0] = data[1] = 0;
    }
}

// Events.

/// Each type has a gate of its own, so that an event is stored as a change of the last one like it.
static void pass_bytes_of_event(telemetry *t, const tlm_sdl *sdl, tlm_sdl_event *event) {
    uint32_t type = (uint32_t)telemetry_read_value(t, "SDL event type", event->type);
    char name[32];
    *tlm_put_uint(TLM_PUT(name, "SDL event "), type < TLM_SDL_FIRST_USER ? type : 0) = '\0';
    tlm_sdl_pass(t, name, event, tlm_sdl_event_size(sdl));
}

static bool pass_whether_pushed(telemetry *t, const tlm_sdl *sdl, uint32_t type) {
    if (type < TLM_SDL_FIRST_USER) return false;
    return telemetry_read_value(t, "SDL event was pushed",
                                !sdl->was_pushed || sdl->was_pushed(type));
}

static void record_event(telemetry *t, const tlm_sdl *sdl, tlm_sdl_event live) {
    tlm_sdl_event bare = live;
    if (pass_whether_pushed(t, sdl, live.type) || live.type < TLM_SDL_FIRST_USER)
        clear_pointers(pointers_of(sdl, &bare));
    pass_bytes_of_event(t, sdl, &bare);
    pointers found = pointers_of(sdl, &live);
    for (size_t i = 0; i < 2 && found.texts[i]; i++)
        tlm_sdl_pass_string(t, "SDL text", *found.texts[i]);
    if (found.list) pass_list(t, found, NULL);
    if (found.message) pass_message(t, found.message, NULL);
}

static tlm_sdl_event replay_event(telemetry *t, const tlm_sdl *sdl, bool takes) {
    tlm_sdl_event event = {.bytes = {0}};
    pass_bytes_of_event(t, sdl, &event);
    pointers found = pointers_of(sdl, &event);
    if (!found.user_data) clear_pointers(found);
    for (size_t i = 0; i < 2 && found.texts[i]; i++) {
        const char *text = tlm_sdl_pass_string(t, "SDL text", NULL);
        *found.texts[i] =
            found.game_owns_texts && takes ? tlm_sdl_give_string(sdl, text) : (char *)text;
    }
    if (found.list) pass_list(t, found, replay_of(t));
    if (found.message) pass_message(t, found.message, replay_of(t));
    return event;
}

void tlm_sdl_pass_shown_event(telemetry *t, const tlm_sdl *sdl, void *event) {
    if (!replay_of(t)) {
        record_event(t, sdl, tlm_sdl_copy_event(sdl, event));
        return;
    }
    tlm_sdl_event recorded = replay_event(t, sdl, false);
    pass_whether_pushed(t, sdl, recorded.type);
    memcpy(event, &recorded, tlm_sdl_event_size(sdl));
}

/// For `telemetry report`. A stream of motion gets a line a frame, and a held key only its first.
static void summarise(telemetry *t, const tlm_sdl *sdl, const tlm_sdl_event *event) {
    // As there is one queue of events in a process.
    static bool follows_repeat;
    static uint64_t moved_in_frame[2] = {UINT64_MAX, UINT64_MAX};

    tlm_recorder *recorder = tlm_recorder_of(tlm_find_journal(t));
    if (event->type == TLM_SDL_KEY_DOWN) follows_repeat = tlm_sdl_is_repeat(sdl, event);
    telemetry_input input;
    if (!recorder || !tlm_sdl_to_input(sdl, event, &input)) return;
    if (input.type == TELEMETRY_INPUT_KEYPRESS && follows_repeat) return;
    if (input.type == TELEMETRY_INPUT_MOUSE_MOVE || input.type == TELEMETRY_INPUT_GAMEPAD_AXIS) {
        uint64_t *last = &moved_in_frame[input.type == TELEMETRY_INPUT_GAMEPAD_AXIS];
        if (*last == recorder->started_ns + tlm_recorder_frame(recorder)) return;
        *last = recorder->started_ns + tlm_recorder_frame(recorder);
    }
    tlm_record_summary(recorder, &input);
}

static void *event_at(const tlm_sdl *sdl, void *events, int index) {
    return (char *)events + (size_t)index * tlm_sdl_event_size(sdl);
}

/// How many of the events before `index` have twins with pointers, and this type.
static int count_twins(const tlm_sdl *sdl, void *events, int index, uint32_t type) {
    int count = 0;
    for (int i = 0; i < index; i++) {
        tlm_sdl_event earlier = tlm_sdl_copy_event(sdl, event_at(sdl, events, i));
        const uintptr_t *data = pointers_of(sdl, &earlier).user_data;
        count += earlier.type == type && data && holds_a_pointer(data);
    }
    return count;
}

static void give_recorded_event(telemetry *t, const tlm_sdl *sdl, tlm_sdl_request request,
                                int index) {
    tlm_sdl_event event = replay_event(t, sdl, request.takes);
    uintptr_t *data = pointers_of(sdl, &event).user_data;
    if (pass_whether_pushed(t, sdl, event.type)) {
        int passed = request.takes ? 0 : count_twins(sdl, request.events, index, event.type);
        take_pointers_of_twin(replay_of(t), sdl, event.type, request.takes, passed, data);
    }
    if (event.type == TLM_SDL_QUIT && request.takes)
        sdl->peep_events(&(tlm_sdl_event){0}, 1, TLM_SDL_GET, TLM_SDL_QUIT, TLM_SDL_QUIT);
    memcpy(event_at(sdl, request.events, index), &event, tlm_sdl_event_size(sdl));
}

int tlm_sdl_pass_events(telemetry *t, const tlm_sdl *sdl, tlm_sdl_request request, int live_count) {
    bool is_replayed = tlm_sdl_is_replayed(t);
    bool is_gated = is_replayed || telemetry_get_mode(t) == TELEMETRY_MODE_RECORDING;
    int count = is_gated ? (int)tlm_sdl_pass_count(t, EVENTS_GATE, live_count) : live_count;
    if (request.events && count > request.capacity) count = request.capacity;
    for (int i = 0; request.events && i < count; i++) {
        if (is_replayed) give_recorded_event(t, sdl, request, i);
        tlm_sdl_event event = tlm_sdl_copy_event(sdl, event_at(sdl, request.events, i));
        if (is_gated && !is_replayed) record_event(t, sdl, event);
        if (request.takes) summarise(t, sdl, &event);
        tlm_sdl_note_minimising(t, sdl, &event);
    }
    if (is_gated) tlm_sdl_pass_keyboard(t, sdl);
    return count;
}

void tlm_sdl_discard_live_events(const tlm_sdl *sdl) {
    if (sdl->pump_events) sdl->pump_events();
    tlm_sdl_event event;
    while (sdl->peep_events(&event, 1, TLM_SDL_GET, TLM_SDL_QUIT + 1, TLM_SDL_FIRST_USER - 1) > 0) {
        pointers found = pointers_of(sdl, &event);
        if (found.game_owns_texts) sdl->release(*found.texts[0]);
    }
}
