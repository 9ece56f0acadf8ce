/// Text as editors and Windows shells save it.
#ifndef CATALOGUE_ENCODING_H
#define CATALOGUE_ENCODING_H

#include <telemetry/base.h>

/// The text in UTF-8 with no byte-order mark. Text that has UTF-16's mark is converted into
/// `*copy`, which the caller frees. The result's data is NULL without memory.
telemetry_span text_as_utf8(telemetry_span text, char **copy);

#endif
