/// Draws the game, and changes nothing in it.
#ifndef SAMPLE_VIEW_VIEW_H
#define SAMPLE_VIEW_VIEW_H

#include "game.h"

void view_draw(canvas *c, const game *g);

camera view_camera(const game *g);

/// Where this peer shows its own player, which on a client is ahead of the world.
vec view_own_position(const game *g);

// What the files of the view call in each other.

/// How far away the wall in each column of the canvas is.
typedef int32_t depths[CANVAS_WIDTH];

enum { FOCAL_PIXELS = 600 };

/// The same for each class, wherever it is shown.
extern const colour class_colours[CLASS_COUNT];

void draw_ground(canvas *c, const match *m, const camera *view, depths walls);
void draw_figures(canvas *c, const game *g, const camera *view, const depths walls);
void draw_hud(canvas *c, const game *g);
void draw_panels(canvas *c, const game *g);

/// The height of a jump so far.
int32_t lift_of(const player *p);

#endif
