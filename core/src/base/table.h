/// Values by name. A value never moves, and a walk gives them in the order they were added.
#ifndef TLM_BASE_TABLE_H
#define TLM_BASE_TABLE_H

#include "base/text.h"

typedef struct tlm_table_entry tlm_table_entry;

/// All zeros is an empty table on malloc.
typedef struct tlm_table {
    const telemetry_allocator *allocator;
    bool borrows_names; ///< They are not copied, and must outlive the table
    tlm_table_entry **buckets;
    size_t bucket_count;
    size_t count;
    tlm_table_entry *first, *last;
} tlm_table;

/// Leaves the table empty and ready for use.
void tlm_table_free(tlm_table *table);

void *tlm_table_find(const tlm_table *table, telemetry_span name);

/// Finds the value or adds one of zeros. NULL without memory.
void *tlm_table_get(tlm_table *table, telemetry_span name, size_t value_size);

/// Terminated, unless it is borrowed.
telemetry_span tlm_table_name(const void *value);

void *tlm_table_first(const tlm_table *table);
void *tlm_table_next(const void *value);

#endif
