/// A journal's records as members of other JSON: the report's, and a trace's. They are copied from
/// the tape and not rebuilt with jansson, which would refuse an unsigned 64-bit field.
#ifndef TOOLS_REPORT_MEMBERS_H
#define TOOLS_REPORT_MEMBERS_H

#include "report/symbols.h"

/// Whether a member is one that every record has: `kind`, `t` or `frame`.
bool report_is_stamp(const tlm_json *member);

/// Adds `"key":value`, to three decimal places, after any comma that it needs.
void report_add_real_member(tlm_text *out, const char *key, double value);

/// Adds all of a record's members but its stamp. With `symbols`, its traceback gets names.
void report_copy_members(tlm_text *out, const tlm_json *record, report_symbols *symbols);

#endif
