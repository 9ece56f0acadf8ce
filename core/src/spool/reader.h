/// The JSON lines of a stream, as people really save them: with byte-order marks, CRLF, blank
/// lines, UTF-16, zeroed stretches, a cut end, or one file joined to the next. Memory is bounded by
/// the longest line, and nothing is allocated per line.
#ifndef TLM_SPOOL_READER_H
#define TLM_SPOOL_READER_H

#include "base/text.h"
#include "event/read_line.h"
#include "spool/recovery.h"

typedef enum tlm_read_result {
    TLM_READ_END,
    TLM_READ_LINE,
    TLM_READ_DAMAGED, ///< This line is lost; see `problem`, and read on
    TLM_READ_FAILED,  ///< The source or the allocator failed; see `problem`, and read on to the end
    TLM_READ_WAITING, ///< The source gave EAGAIN; ask again later
} tlm_read_result;

/// Everything is borrowed until the next read.
typedef struct tlm_line {
    uint64_t number;             ///< From 1; a spool's lines carry on from its file's
    telemetry_span text;         ///< With no white space around it
    const tlm_json *value;       ///< An object, from `tlm_reader_next`
    const tlm_event_line *event; ///< From `tlm_reader_next_event`
    const char *problem;         ///< Such as "column 31: expected ':' after the key"
    int error;                   ///< The errno value when the source failed, else 0
    bool is_cut;                 ///< The damage is that the stream ends inside this line
} tlm_line;

typedef struct tlm_reader tlm_reader;

/// NULL without memory. `allocator` may be NULL, and must outlive the reader.
tlm_reader *tlm_reader_create(tlm_source source, const telemetry_allocator *allocator);

/// Accepts NULL.
void tlm_reader_destroy(tlm_reader *reader);

/// Before the first read: after the source's lines come those of a decoded spool that the source
/// did not have, and then what is wrong with the spool. The reader may take `lines`.
void tlm_reader_merge_spool(tlm_reader *reader, tlm_spool_result result, tlm_text *lines,
                            const tlm_spool_report *report);

/// What reading a spool lost, in words, or NULL.
const char *tlm_spool_problem(tlm_spool_result result, const tlm_spool_report *report);

/// A reader of a plain file, merged with its spool if it has one. Returns 0 or an errno value.
int tlm_reader_open(tlm_reader **opened, const char *path, const telemetry_allocator *allocator);

/// The next line that holds a JSON object. Any other line that is not blank is damaged.
tlm_read_result tlm_reader_next(tlm_reader *reader, tlm_line *line);

/// The next event, several times faster. A line that is an object but no event is damaged, and
/// has its `value`.
tlm_read_result tlm_reader_next_event(tlm_reader *reader, tlm_line *line);

#endif
