/// What a player can change, from the menu or with the console's `set`.
#ifndef SAMPLE_SETTINGS_H
#define SAMPLE_SETTINGS_H

#include <telemetry/input.h>

typedef struct game game;

enum { SETTING_CAMERA, SETTING_HEALTH_BARS, SETTING_AUTOPILOT, SETTING_SHARE_DATA, SETTING_COUNT };

/// The menu has a row for each setting, and then this one.
enum { MENU_QUIT = SETTING_COUNT, MENU_ROWS };
enum { MENU_LEFT = 250, MENU_TOP = 170, MENU_WIDTH = 460, MENU_ROW_HEIGHT = 32 };

typedef struct settings {
    int32_t values[SETTING_COUNT];
    uint64_t camera_since_ns;
    int32_t menu_row;
    bool is_menu_open;
} settings;

settings settings_default(bool autopilot);

const char *setting_label(int32_t setting);
const char *setting_value_name(const settings *s, int32_t setting);

void settings_cycle(game *g, int32_t setting);

/// Takes "NAME VALUE", or returns false.
bool settings_command(game *g, const char *argument);

/// Accounts for the camera mode in which play ends.
void settings_end(game *g);

/// Returns whether the menu took the input.
bool menu_handle(game *g, const telemetry_input *input);

#endif
