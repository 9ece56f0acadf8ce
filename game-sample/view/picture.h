/// A canvas as an image file: BMP or PPM if the name ends so, and otherwise PNG.
#ifndef SAMPLE_VIEW_PICTURE_H
#define SAMPLE_VIEW_PICTURE_H

#include "view/canvas.h"

#include <stdbool.h>
#include <stdio.h>

/// Both say what is wrong when they fail. The first replaces no file, and the second closes it.
FILE *picture_create(const char *path);
bool picture_save(const canvas *c, FILE *file, const char *path);

#endif
