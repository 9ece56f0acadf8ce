/// What a check has found, counted by kind and kept in bounded memory.
#ifndef TOOLS_CHECK_FINDINGS_H
#define TOOLS_CHECK_FINDINGS_H

#include "input/input.h"

#include <jansson.h>

#define FINDINGS_LISTED_PER_KIND 100

typedef enum finding_kind {
    FINDING_DAMAGE,
    FINDING_GAP,
    FINDING_MISMATCH,
    FINDING_PERSONAL,
    FINDING_KIND_COUNT,
} finding_kind;

typedef struct findings {
    json_t *list;       ///< Objects with kind, file, line, message and count, in the order found
    json_t *by_message; ///< Those of them that stand for their repeats too
    uint64_t counts[FINDING_KIND_COUNT];
    uint64_t listed[FINDING_KIND_COUNT];
    uint64_t unlisted;
} findings;

findings findings_create(void);
void findings_free(findings *found);

/// For what belongs to its place, as a damaged line does.
void findings_add(findings *found, finding_kind kind, const input_place *place, const char *format,
                  ...) TLM_PRINTF(4);

/// For what a game does on every line of some event: it is listed once, with its first place.
void findings_tally(findings *found, finding_kind kind, const input_place *place,
                    const char *format, ...) TLM_PRINTF(4);

void findings_print(const findings *found);

/// For "%.*s": how much of a name or a value from a file to put in a message.
int findings_shown_size(telemetry_span text);

#endif
