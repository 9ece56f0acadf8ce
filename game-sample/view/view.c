#include "view/view.h"

enum { WHOLE_MAP_SCALE = CANVAS_WIDTH / MAP_WIDTH, EYE_HEIGHT = 800 };

const colour class_colours[CLASS_COUNT] = {0x5b9cf0, 0xf0923c, 0xf2e6d0};

int32_t lift_of(const player *p) {
    return 3 * p->air_ticks * (JUMP_TICKS - p->air_ticks);
}

vec view_own_position(const game *g) {
    if (g->setup.role == ROLE_CLIENT) return g->peer.client.predicted;
    return g->match.world.players[g->match.own_seat].at;
}

camera view_camera(const game *g) {
    const vec middle = {MAP_WIDTH * METRE / 2, MAP_HEIGHT * METRE / 2};
    camera view = {.mode = CAMERA_TOP_DOWN, .at = middle, .pixels_per_metre = WHOLE_MAP_SCALE};
    int32_t mode = g->peer.settings.values[SETTING_CAMERA];
    if (g->match.own_seat == NONE || mode == CAMERA_TOP_DOWN) return view;

    const player *self = &g->match.world.players[g->match.own_seat];
    view.mode = mode;
    view.at = view_own_position(g);
    if (mode == CAMERA_THIRD_PERSON) {
        view.pixels_per_metre *= 2;
        view.at.x = clamp(view.at.x, middle.x / 2, middle.x * 3 / 2);
        view.at.y = clamp(view.at.y, middle.y / 2, middle.y * 3 / 2);
        return view;
    }
    vec steered = g->peer.controls.heading;
    bool is_steered = (steered.x || steered.y) && !g->peer.settings.values[SETTING_AUTOPILOT];
    view.heading = is_steered ? steered : self->facing;
    view.eye_height = self->life == LIFE_UP ? EYE_HEIGHT + lift_of(self) : EYE_HEIGHT / 3;
    return view;
}

void view_draw(canvas *c, const game *g) {
    camera view = view_camera(g);
    depths walls;
    draw_ground(c, &g->match, &view, walls);
    draw_figures(c, g, &view, walls);
    draw_hud(c, g);
    draw_panels(c, g);
}
