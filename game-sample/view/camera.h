#ifndef SAMPLE_VIEW_CAMERA_H
#define SAMPLE_VIEW_CAMERA_H

#include "rules/geometry.h"
#include "view/canvas.h"

enum { CAMERA_FIRST_PERSON, CAMERA_THIRD_PERSON, CAMERA_TOP_DOWN, CAMERA_COUNT };

typedef struct camera {
    int32_t mode;
    vec at;
    int32_t pixels_per_metre; ///< From above
    vec heading;              ///< In first person, at any length
    int32_t eye_height;
} camera;

/// From above.
static inline vec camera_to_world(const camera *c, vec pixel) {
    return (vec){c->at.x + (pixel.x - CANVAS_WIDTH / 2) * METRE / c->pixels_per_metre,
                 c->at.y + (pixel.y - CANVAS_HEIGHT / 2) * METRE / c->pixels_per_metre};
}

#endif
