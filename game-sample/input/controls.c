#include "input/controls.h"

#include "words.h"

// These follow the rules' buttons.
enum {
    GO_UP = 1 << 8,
    GO_DOWN = 1 << 9,
    GO_LEFT = 1 << 10,
    GO_RIGHT = 1 << 11,
    BUTTONS = GO_UP - 1
};

// A turn of 2.8 degrees, in ten-thousandths.
enum { TURN_COS = 9988, TURN_SIN = 490, TURN_ONE = 10000 };

static const struct {
    const char *key;
    int32_t action;
} bindings[] = {
    {"w", GO_UP},        {"<up>", GO_UP},          {"s", GO_DOWN},        {"<down>", GO_DOWN},
    {"a", GO_LEFT},      {"<left>", GO_LEFT},      {"d", GO_RIGHT},       {"<right>", GO_RIGHT},
    {" ", BUTTON_JUMP},  {"<space>", BUTTON_JUMP}, {"e", BUTTON_USE},     {"q", BUTTON_DROP},
    {"r", BUTTON_THROW}, {"f", BUTTON_ATTACK},     {"g", BUTTON_SPECIAL},
};

bool is_key_down(const telemetry_input *input, const char *key) {
    return input->type == TELEMETRY_INPUT_KEYBOARD && input->down && same_word(input->key, key);
}

static int32_t whole_pixels(float value, int32_t most) {
    return value >= (float)most ? most : value > 0 ? (int32_t)value : 0;
}

vec pointer_of(const telemetry_input *input) {
    return (vec){whole_pixels(input->x, CANVAS_WIDTH), whole_pixels(input->y, CANVAS_HEIGHT)};
}

static int32_t action_of(const telemetry_input *input) {
    if (input->type == TELEMETRY_INPUT_MOUSE_BUTTON)
        return input->button == 0   ? BUTTON_ATTACK
               : input->button == 1 ? BUTTON_THROW
                                    : BUTTON_SPECIAL;
    if (input->type != TELEMETRY_INPUT_KEYBOARD) return 0;
    for (size_t i = 0; i < sizeof bindings / sizeof *bindings; i++)
        if (same_word(input->key, bindings[i].key)) return bindings[i].action;
    return 0;
}

void controls_handle(controls *c, const telemetry_input *input) {
    if (input->type == TELEMETRY_INPUT_MOUSE_MOVE || input->type == TELEMETRY_INPUT_MOUSE_BUTTON) {
        c->pointer = pointer_of(input);
        c->has_pointer = true;
    }
    int32_t action = action_of(input);
    c->held = input->down ? c->held | action : c->held & ~action;
    if (input->down) c->tapped |= action;
}

void controls_release(controls *c) {
    c->held = 0;
}

static vec turned(vec heading, int32_t way) {
    vec v = vec_resize(heading, TURN_ONE);
    if (way == 0) return heading;
    return (vec){(v.x * TURN_COS - v.y * TURN_SIN * way) / TURN_ONE,
                 (v.y * TURN_COS + v.x * TURN_SIN * way) / TURN_ONE};
}

intent controls_take_intent(controls *c, const camera *view, vec own_position) {
    int32_t actions = c->held | c->tapped;
    c->tapped = 0;
    vec move = {!!(actions & GO_RIGHT) - !!(actions & GO_LEFT),
                !!(actions & GO_DOWN) - !!(actions & GO_UP)};
    if (view->mode == CAMERA_FIRST_PERSON) {
        c->heading = turned(view->heading, move.x);
        move = (vec){-move.y * c->heading.x, -move.y * c->heading.y};
        return intent_of(move, c->heading, actions & BUTTONS);
    }
    c->heading = (vec){0, 0};
    vec aim =
        c->has_pointer ? vec_between(own_position, camera_to_world(view, c->pointer)) : (vec){0, 0};
    return intent_of(move, aim, actions & BUTTONS);
}
