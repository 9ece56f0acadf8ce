#ifndef TOOLS_PLAYTEST_ANSWER_H
#define TOOLS_PLAYTEST_ANSWER_H

#include "playtest/backend.h"

/// Runs a question, and returns its entry in the report. `events` is an object with an entry for
/// each event that has lines; those that the answer shows get "is_covered". A failure is printed,
/// and is an answer whose "status" is "failed".
json_t *answer_question(const backend *source, const json_t *question, json_t *events);

bool answer_is(const json_t *answer, const char *status);

/// For one that is not answered: "No data", "Unavailable" or "Failed".
const char *answer_status_words(const json_t *answer);

#endif
