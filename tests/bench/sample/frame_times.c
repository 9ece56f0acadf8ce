// Plays one game several times over, a frame of each in turn, and prints what each frame took of
// the game thread: a line a frame, with a number of nanoseconds for each game.
//
//     frame_times FRAMES "FLAGS OF THE FIRST GAME" "FLAGS OF THE SECOND"...
#include "game.h"
#include "telemetry_events.h"
#include "view/view.h"

#include <telemetry/sinks.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_GAMES = 8, MOST_FLAGS = 8 };

static uint64_t thread_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (uint64_t)now.tv_sec * NS_PER_S + (uint64_t)now.tv_nsec;
}

static game *start_game(const options *o, char *flags) {
    char *argv[MOST_FLAGS + 1] = {"game-sample"};
    int argc = 1;
    while (flags && argc < MOST_FLAGS) argv[argc++] = strsep(&flags, " ");
    telemetry_config config = telemetry_config_default();
    config.catalogue = &telemetry_game_catalogue;
    game *g = game_create(telemetry_launch(&config, argc, argv), o);
    if (!g) exit(EXIT_FAILURE);
    return g;
}

/// Drawing is left out of the time, but it leaves the caches as cold as a real frame finds them.
static uint64_t time_frame(game *g) {
    static canvas picture;
    view_draw(&picture, g);
    uint64_t start_ns = thread_ns();
    game_run_frame(g);
    return thread_ns() - start_ns;
}

int main(int argc, char **argv) {
    int count = argc - 2;
    if (count < 1 || count > MOST_GAMES) return EXIT_UNUSABLE;
    options o = options_default();
    o.headless = true;
    o.bots = 3;
    game *games[MOST_GAMES];
    for (int i = 0; i < count; i++) games[i] = start_game(&o, argv[2 + i]);

    for (int64_t frame = strtoll(argv[1], NULL, 10); frame > 0; frame--) {
        uint64_t ns[MOST_GAMES];
        for (int i = 0; i < count; i++) {
            int turn = (int)((frame + i) % count); // Whoever goes first warms the way for the rest
            ns[turn] = time_frame(games[turn]);
        }
        for (int i = 0; i < count; i++) printf("%" PRIu64 "%c", ns[i], i + 1 < count ? ' ' : '\n');
    }

    bool is_sound = true;
    for (int i = 0; i < count; i++) {
        telemetry *t = games[i]->telemetry;
        is_sound &= memcmp(&games[i]->match.world, &games[0]->match.world, sizeof(world)) == 0;
        is_sound &= telemetry_get_counts(t).dropped == 0;
    }
    for (int i = 0; i < count; i++) {
        telemetry *t = games[i]->telemetry;
        game_destroy(games[i]);
        telemetry_destroy(t);
    }
    return is_sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
