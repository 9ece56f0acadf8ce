#include "support/test.h"

#define SDL_MAIN_HANDLED
#include <telemetry/journal.h>
#include <telemetry/sdl2.h>
#include <telemetry/telemetry.h>

#include <math.h>

static SDL_Event key_event(SDL_Keycode code, Uint16 modifiers) {
    SDL_Keysym key = {.scancode = SDL_GetScancodeFromKey(code), .sym = code, .mod = modifiers};
    SDL_Event event;
    SDL_zero(event);
    event.key.type = SDL_KEYDOWN;
    event.key.state = SDL_PRESSED;
    event.key.keysym = key;
    return event;
}

static SDL_Event there_and_back(const SDL_Event *event) {
    telemetry_input input;
    SDL_Event back;
    assert_true(telemetry_sdl2_to_input(event, &input));
    assert_true(telemetry_sdl2_from_input(&input, NULL, &back));
    assert_int_equal(back.type, event->type);
    return back;
}

static void keys_have_the_names_that_people_write(void **state) {
    (void)state;
    static const struct {
        SDL_Keycode code;
        const char *name;
    } keys[] = {{SDLK_w, "w"},
                {SDLK_LESS, "<"},
                {SDLK_SPACE, "<space>"},
                {SDLK_F3, "<f3>"},
                {0xe9, "\xc3\xa9"},
                {SDLK_LSHIFT, "<left shift>"},
                {SDLK_ESCAPE, "<escape>"}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        SDL_Event event = key_event(keys[i].code, KMOD_RCTRL | KMOD_LSHIFT | KMOD_NUM);
        telemetry_input input;
        assert_true(telemetry_sdl2_to_input(&event, &input));
        assert_string_equal(input.key, keys[i].name);
        assert_int_equal(input.modifiers, TELEMETRY_MODIFIER_CONTROL | TELEMETRY_MODIFIER_SHIFT);
        assert_int_equal(there_and_back(&event).key.keysym.sym, keys[i].code);
    }
}

static void every_key_of_a_keyboard_comes_back_as_itself(void **state) {
    (void)state;
    for (int scancode = SDL_SCANCODE_A; scancode <= SDL_SCANCODE_RGUI; scancode++) {
        SDL_Keycode code = SDL_GetKeyFromScancode((SDL_Scancode)scancode);
        // SDL gives RETURN2 the name of RETURN.
        if (!*SDL_GetKeyName(code) || code == SDLK_RETURN2) continue;
        SDL_Event event = key_event(code, KMOD_NONE);
        assert_int_equal(there_and_back(&event).key.keysym.sym, code);
    }
}

static void every_position_of_a_stick_comes_back_exactly(void **state) {
    (void)state;
    for (int32_t value = SDL_MIN_SINT16; value <= SDL_MAX_SINT16; value++) {
        SDL_Event event = {.caxis = {.type = SDL_CONTROLLERAXISMOTION, .value = (Sint16)value}};
        assert_int_equal(there_and_back(&event).caxis.value, value);
    }
}

static void numbers_that_sdl_cannot_hold_are_brought_into_range(void **state) {
    (void)state;
    SDL_Event event;
    telemetry_input move = {.type = TELEMETRY_INPUT_MOUSE_MOVE, .x = 1e30f, .y = -INFINITY};
    assert_true(telemetry_sdl2_from_input(&move, NULL, &event));
    assert_int_equal(event.motion.x, SDL_MAX_SINT32);
    assert_int_equal(event.motion.y, SDL_MIN_SINT32);
}

enum { FRAMES = 4, MOST_EVENTS = 16 };

typedef struct seen {
    SDL_Event events[MOST_EVENTS];
    uint64_t frames[MOST_EVENTS];
    size_t count, others;
} seen;

/// A game's loop, in which SDL delivers `events` on the second frame.
static seen run_loop(telemetry *t, SDL_Event *events, size_t count) {
    seen s = {0};
    for (telemetry_frame_clock clock = {0}; clock.frame < FRAMES;) {
        telemetry_begin_frame(t, &clock);
        if (clock.frame == 1) SDL_PeepEvents(events, (int)count, SDL_ADDEVENT, 0, 0);
        SDL_Event event;
        while (telemetry_sdl2_poll_event(t, NULL, &event) && s.count < MOST_EVENTS) {
            s.others += event.type == SDL_USEREVENT;
            if (event.type == SDL_USEREVENT) continue;
            s.frames[s.count] = clock.frame;
            s.events[s.count++] = event;
        }
        telemetry_end_frame(t, &clock);
    }
    telemetry_destroy(t);
    return s;
}

static void a_replay_gives_the_recorded_events_in_place_of_live_ones(void **state) {
    SDL_Event repeat = key_event(SDLK_w, KMOD_NONE);
    repeat.key.repeat = 1;
    SDL_Event played[] = {
        key_event(SDLK_w, KMOD_LALT),
        repeat,
        {.text = {.type = SDL_TEXTINPUT, .text = "\xe2\x82\xac"}},
        {.type = SDL_USEREVENT},
        {.button = {.type = SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_RIGHT, .x = 3, .y = 4}},
        {.motion = {.type = SDL_MOUSEMOTION, .x = 5, .y = 6, .xrel = -7, .yrel = 8}},
        {.wheel = {.type = SDL_MOUSEWHEEL, .y = -2}},
        {.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_SIZE_CHANGED, .data1 = 640}},
        {.cbutton = {.type = SDL_CONTROLLERBUTTONDOWN, .which = 2, .button = 9}},
        {.caxis = {.type = SDL_CONTROLLERAXISMOTION, .which = 2, .axis = 1, .value = -12345}},
    };
    test_path journal = path_in(*state, "journal.jsonl");
    telemetry *t = telemetry_create(NULL);
    assert_int_equal(telemetry_start_journal(t, journal.text), TELEMETRY_OK);
    seen live = run_loop(t, played, COUNT_OF(played));
    assert_int_equal(live.count, COUNT_OF(played) - 2);
    assert_int_equal(live.others, 1);
    assert_int_equal(live.events[0].key.keysym.scancode, SDL_SCANCODE_W);
    assert_int_equal(live.events[2].button.button, SDL_BUTTON_RIGHT);
    assert_int_equal(live.events[3].motion.xrel, -7);

    SDL_Event meddling[] = {key_event(SDLK_x, KMOD_NONE), {.type = SDL_USEREVENT}};
    t = telemetry_create(NULL);
    assert_int_equal(telemetry_start_replay(t, journal.text), TELEMETRY_OK);
    seen replayed = run_loop(t, meddling, COUNT_OF(meddling));
    assert_memory_equal(&replayed, &live, sizeof live);
}

static int start_sdl(void **state) {
    (void)state;
    SDL_SetMainReady();
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    return SDL_Init(SDL_INIT_VIDEO);
}

static int stop_sdl(void **state) {
    (void)state;
    SDL_Quit();
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_have_the_names_that_people_write),
        cmocka_unit_test(every_key_of_a_keyboard_comes_back_as_itself),
        cmocka_unit_test(every_position_of_a_stick_comes_back_exactly),
        cmocka_unit_test(numbers_that_sdl_cannot_hold_are_brought_into_range),
        test_in_folder(a_replay_gives_the_recorded_events_in_place_of_live_ones),
    };
    return cmocka_run_group_tests(tests, start_sdl, stop_sdl);
}
