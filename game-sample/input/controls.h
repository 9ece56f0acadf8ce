/// A person's keys and mouse, turned into intents.
#ifndef SAMPLE_INPUT_CONTROLS_H
#define SAMPLE_INPUT_CONTROLS_H

#include "rules/rules.h"
#include "view/camera.h"

#include <telemetry/input.h>

/// Start from zeros.
typedef struct controls {
    int32_t held;
    int32_t tapped; ///< Pressed since the last tick, even if let go again
    vec pointer;    ///< On the canvas
    vec heading;    ///< In first person
    bool has_pointer;
} controls;

bool is_key_down(const telemetry_input *input, const char *key);

/// In whole pixels, on the canvas.
vec pointer_of(const telemetry_input *input);

void controls_handle(controls *c, const telemetry_input *input);

/// For when something else takes the keyboard.
void controls_release(controls *c);

/// Once a tick.
intent controls_take_intent(controls *c, const camera *view, vec own_position);

#endif
