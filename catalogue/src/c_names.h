/// What events and fields are called in C. A name that the language, a common macro or the
/// library has taken gets a last underscore, which no name in a catalogue has.
#ifndef CATALOGUE_C_NAMES_H
#define CATALOGUE_C_NAMES_H

#include "catalogue.h"

typedef struct code_name {
    char text[3 * CATALOGUE_MAX_NAME_BYTES + 32];
} code_name;

/// The label of an enum's zero.
#define UNSET_LABEL "unset"

code_name c_constant(const catalogue_event *event);
code_name c_struct(const catalogue_event *event);
code_name c_function(const catalogue_event *event);
code_name c_member(const catalogue_field *field);
code_name c_enum(const catalogue_event *event, const catalogue_field *field);
code_name c_label(const catalogue_event *event, const catalogue_field *field, const char *label);

#endif
