#include "game.h"

#include "telemetry_events.h"
#include "words.h"

#include <telemetry/consent.h>

static const char *const camera_names[CAMERA_COUNT] = {"first_person", "third_person", "top_down"};
static const char *const switch_names[] = {"off", "on"};

static const struct {
    const char *name, *label;
    const char *const *values;
    int32_t value_count;
} table[SETTING_COUNT] = {
    [SETTING_CAMERA] = {"camera", "Camera", camera_names, CAMERA_COUNT},
    [SETTING_HEALTH_BARS] = {"health_bars", "Health bars", switch_names, 2},
    [SETTING_AUTOPILOT] = {"autopilot", "Autopilot", switch_names, 2},
    [SETTING_SHARE_DATA] = {"share_data", "Share play data", switch_names, 2},
};

settings settings_default(bool autopilot) {
    return (settings){.values = {
                          [SETTING_CAMERA] = CAMERA_TOP_DOWN,
                          [SETTING_HEALTH_BARS] = true,
                          [SETTING_AUTOPILOT] = autopilot,
                      }};
}

const char *setting_label(int32_t setting) {
    return table[setting].label;
}

const char *setting_value_name(const settings *s, int32_t setting) {
    return table[setting].values[s->values[setting]];
}

// The catalogue lists the modes in our order, after its own "unset", which NONE becomes.
static void leave_camera(game *g, int32_t next) {
    settings *s = &g->peer.settings;
    uint64_t time_ms = (g->clock.time_ns - s->camera_since_ns) / NS_PER_MS;
    telemetry_camera_mode_changed event = {
        .from = (telemetry_camera_mode_changed_from)(s->values[SETTING_CAMERA] + 1),
        .to = (telemetry_camera_mode_changed_to)(next + 1),
        .time_in_mode_s = (double)time_ms / 1000,
    };
    telemetry_emit_camera_mode_changed(g->telemetry, &event);
    s->camera_since_ns = g->clock.time_ns;
}

void settings_end(game *g) {
    leave_camera(g, NONE);
}

static bool read_consent(void *user, telemetry_span *answer) {
    bool agrees = telemetry_get_consent(user) == TELEMETRY_CONSENT_GRANTED;
    *answer = (telemetry_span){agrees ? "1" : "0", 1};
    return true;
}

// The stored answer differs between machines, so it is outside data like any settings file.
static void recall_consent(game *g) {
    telemetry_span answer;
    if (telemetry_next_data(g->telemetry, "consent", read_consent, g->telemetry, &answer))
        g->peer.settings.values[SETTING_SHARE_DATA] = answer.size == 1 && answer.data[0] == '1';
}

static void answer_consent(game *g, bool agrees) {
    // A replay's answer is the recorded player's, so there the library ignores it.
    telemetry_set_consent(g->telemetry,
                          agrees ? TELEMETRY_CONSENT_GRANTED : TELEMETRY_CONSENT_REFUSED);
}

static void change(game *g, int32_t setting, int32_t value) {
    settings *s = &g->peer.settings;
    bool is_new = s->values[setting] != value;
    bool is_refusal = setting == SETTING_SHARE_DATA && !value;
    if (setting == SETTING_SHARE_DATA) answer_consent(g, value);
    if (setting == SETTING_CAMERA && is_new && g->match.own_seat != NONE) leave_camera(g, value);
    s->values[setting] = value;
    if (!is_new || is_refusal || g->setup.role == ROLE_SERVER) return;
    telemetry_settings_changed event = {
        .setting = table[setting].name,
        .value = table[setting].values[value],
    };
    telemetry_emit_settings_changed(g->telemetry, &event);
}

void settings_cycle(game *g, int32_t setting) {
    change(g, setting, (g->peer.settings.values[setting] + 1) % table[setting].value_count);
}

bool settings_command(game *g, const char *argument) {
    for (int32_t setting = 0; setting < SETTING_COUNT; setting++) {
        const char *rest = skip_prefix(argument, table[setting].name);
        if (!rest || *rest != ' ') continue;
        int32_t value =
            find_word(argument_of(argument), table[setting].values, table[setting].value_count);
        if (value == NONE) return false;
        if (setting == SETTING_SHARE_DATA) recall_consent(g);
        change(g, setting, value);
        return true;
    }
    return false;
}

static void toggle_menu(game *g) {
    settings *s = &g->peer.settings;
    s->is_menu_open = !s->is_menu_open;
    telemetry_mark(g->telemetry, s->is_menu_open ? "menu_opened" : "menu_closed", NULL, 0);
    if (s->is_menu_open) recall_consent(g);
}

static int32_t row_under_pointer(const telemetry_input *input) {
    vec at = pointer_of(input);
    bool is_inside = at.x >= MENU_LEFT && at.x < MENU_LEFT + MENU_WIDTH && at.y >= MENU_TOP &&
                     at.y < MENU_TOP + MENU_ROWS * MENU_ROW_HEIGHT;
    return is_inside ? (at.y - MENU_TOP) / MENU_ROW_HEIGHT : NONE;
}

bool menu_handle(game *g, const telemetry_input *input) {
    settings *s = &g->peer.settings;
    if (is_key_down(input, "<escape>")) {
        toggle_menu(g);
        return true;
    }
    if (!s->is_menu_open) return false;

    bool is_click = input->type == TELEMETRY_INPUT_MOUSE_BUTTON && input->down;
    int32_t pointed =
        is_click || input->type == TELEMETRY_INPUT_MOUSE_MOVE ? row_under_pointer(input) : NONE;
    if (pointed != NONE) s->menu_row = pointed;
    if (is_key_down(input, "<down>")) s->menu_row = (s->menu_row + 1) % MENU_ROWS;
    if (is_key_down(input, "<up>")) s->menu_row = (s->menu_row + MENU_ROWS - 1) % MENU_ROWS;
    if (is_key_down(input, "<return>") || (is_click && pointed != NONE)) {
        if (s->menu_row == MENU_QUIT) game_ask_to_quit(g);
        if (s->menu_row != MENU_QUIT) settings_cycle(g, s->menu_row);
    }
    return true;
}
