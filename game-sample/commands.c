#include "game.h"

#include "words.h"

#include <telemetry/sinks.h>

#include <string.h>

enum { LONGEST_STALL_MS = 600000, REPLY_SIZE = 1024 };

// In the order of their bits.
static const char *const cheat_names[CHEAT_COUNT] = {"cheat.god", "cheat.give", "cheat.test"};

static const char help_text[] =
    "wait FRAMES, quit, map gym|mine|marsh\n"
    "set camera first_person|third_person|top_down\n"
    "set health_bars|autopilot|share_data off|on\n"
    "cheat.god, cheat.give, cheat.test\n"
    "debug.stall MS, debug.crash, debug.kill\n"
    "telemetry.File|Enabled|Journal 0|1, telemetry.Flush, telemetry.Status";

static void reply(game *g, const char *text) {
    console_show(&g->peer.console, text);
    puts(text);
    fflush(stdout);
}

void cheats_note(game *g, int32_t cheats) {
    for (int i = 0; i < CHEAT_COUNT; i++)
        if (cheats & 1 << i) telemetry_mark_cheat_used(g->telemetry, cheat_names[i]);
}

uint8_t cheats_take(game *g) {
    uint8_t cheats = g->peer.cheats;
    g->peer.cheats = 0;
    return cheats;
}

// Each command returns false for an argument that it cannot use.

static bool help(game *g, const char *argument) {
    reply(g, help_text);
    return !*argument;
}

static bool quit(game *g, const char *argument) {
    game_ask_to_quit(g);
    return !*argument;
}

static bool change_map(game *g, const char *argument) {
    int32_t map = find_word(argument, map_names, MAP_COUNT);
    if (map == NONE) return false;
    if (!g->match.is_authority) reply(g, "only the server changes the map");
    g->peer.host.wanted_map = map;
    return true;
}

static bool stall(game *g, const char *argument) {
    int64_t ms = read_count(argument, LONGEST_STALL_MS);
    // A replay's clock moves by the recorded time, so there is nothing to wait for.
    if (ms > 0 && !is_replaying(g)) os_sleep_ns((uint64_t)ms * NS_PER_MS);
    return ms >= 0;
}

static bool debug_crash(game *g, const char *argument) {
    (void)argument;
    game_save_outputs(g);
    // Not NULL, which a compiler or a sanitizer would turn into something other than a fault.
    volatile int *volatile unmapped = (volatile int *)(uintptr_t)64;
    *unmapped = 1;
    return true;
}

static bool debug_kill(game *g, const char *argument) {
    (void)argument;
    if (is_replaying(g)) return true; // The journal ends here, and the verdict is still to come
    game_save_outputs(g);
    os_kill_self();
    return true;
}

static const struct {
    const char *name;
    bool (*run)(game *g, const char *argument);
} commands[] = {
    {"help", help},
    {"quit", quit},
    {"set", settings_command},
    {"map", change_map},
    {"debug.stall", stall},
    {"debug.crash", debug_crash},
    {"debug.kill", debug_kill},
};

static bool run_cheat(game *g, const char *name) {
    int32_t cheat = find_word(name, cheat_names, CHEAT_COUNT);
    // Whatever else was typed is free text, which no event may hold.
    telemetry_mark_cheat_used(g->telemetry, cheat == NONE ? "cheat.unknown" : cheat_names[cheat]);
    g->peer.cheats |= (uint8_t)(cheat == NONE ? CHEAT_TEST : 1 << cheat);
    return cheat != NONE;
}

static void run_telemetry_command(game *g, const char *command) {
    // What a player did to their own telemetry is not for a replay to do to a developer's.
    if (is_replaying(g)) return;
    char answer[REPLY_SIZE] = "";
    bool is_known = telemetry_console(g->telemetry, command, answer, sizeof answer);
    reply(g, is_known ? answer : "the library has no such command; try help");
}

static bool run_named(game *g, const char *name, const char *argument) {
    if (skip_prefix(name, "cheat.")) return run_cheat(g, name);
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        if (same_word(name, commands[i].name)) return commands[i].run(g, argument);
    return false;
}

void run_command(game *g, const char *command) {
    char name[CONSOLE_LINE_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(command, " \t"), command);
    if (skip_prefix(name, "telemetry.")) {
        run_telemetry_command(g, command);
    } else if (!run_named(g, name, argument_of(command))) {
        char message[CONSOLE_LINE_SIZE + 32];
        snprintf(message, sizeof message, "cannot run \"%s\"; try help", command);
        // A replayed command comes from a file, and a file must not drive the terminal.
        for (char *c = message; *c; c++)
            if (*c < ' ' || *c > '~') *c = '?';
        game_report_error(g, "console", "bad_command", message);
    }
}
