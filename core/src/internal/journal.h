/// For the launch and the tools: a journal's records, and starting one.
#ifndef TLM_INTERNAL_JOURNAL_H
#define TLM_INTERNAL_JOURNAL_H

#include "journal/api/journal.h"
#include "journal/format/journal_record.h"
#include "journal/format/tape.h"
#include "platform/stack.h"

#endif
