/// Gives one file's events to the visitor. Complaints wait for the first event, so that a journal,
/// or a file of something else, gets one notice and not one for each line.
#ifndef TOOLS_INPUT_FEED_H
#define TOOLS_INPUT_FEED_H

#include "input/walker.h"

#define INPUT_JOURNAL_NOTICE "skipped: it is a journal; `telemetry report` reads those"

/// Set the first fields and zero the rest.
typedef struct input_feed {
    const char *name;
    tlm_reader *reader;
    const char *spool_path; ///< On the disk, or NULL
    bool is_named;

    bool is_event_file;
    bool is_over;
    uint64_t events;
    uint64_t held_count;
    struct input_held_line *held;
} input_feed;

/// Reads to the end of the file, or until its source has to wait.
void input_feed_run(input_feed *feed, input_walker *walker);

#endif
