/// Records that are kept to be shown: all of them, or only a list's two ends, since a session is
/// diagnosed from its end.
#ifndef TOOLS_REPORT_LIST_H
#define TOOLS_REPORT_LIST_H

#include "report/spill.h"

typedef struct report_shelf {
    struct kept_record *records;
    size_t count, capacity;
} report_shelf;

/// Set one of the first two fields, and zero the rest.
typedef struct report_list {
    uint64_t limit;
    bool is_whole;

    uint64_t count;    ///< Kept or not
    report_shelf head; ///< The first ones, and those that are pinned
    report_shelf tail; ///< A ring of the last ones
    size_t oldest;     ///< In the ring
    report_spill whole;
    tlm_json_parser parser;
} report_list;

/// `occurrences` may go on growing until the list is read; NULL stands for the record's own count.
/// A record that is pinned is shown from the middle of the list too.
void report_list_add(report_list *list, const tlm_journal_record *record,
                     const uint64_t *occurrences, bool is_pinned);

/// Ends the adding.
void report_list_finish(report_list *list);
void report_list_free(report_list *list);

/// All zeros is before the first entry.
typedef struct report_entry {
    const tlm_json *value; ///< Lasts until the list's next entry
    report_stamp stamp;
    uint64_t occurrences;
    uint64_t left_out; ///< Records between the last entry and this one
    uint64_t position, next_index;
} report_entry;

bool report_list_next(report_list *list, report_entry *entry);

#endif
