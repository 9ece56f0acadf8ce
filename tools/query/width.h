#ifndef TOOLS_QUERY_WIDTH_H
#define TOOLS_QUERY_WIDTH_H

#include <stddef.h>

/// The columns that well-formed UTF-8 takes on a terminal, in any locale.
size_t display_width(const char *text, size_t size);

#endif
