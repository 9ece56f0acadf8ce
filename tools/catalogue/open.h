/// A catalogue for a subcommand, with its mistakes on standard error.
#ifndef TOOLS_CATALOGUE_OPEN_H
#define TOOLS_CATALOGUE_OPEN_H

#include "catalogue.h"

/// Prints each mistake.
extern const catalogue_reporter print_mistakes;

/// The file, or the built-in catalogue when `path` is NULL. Returns NULL after printing why.
catalogue *open_catalogue(const char *path);

#endif
