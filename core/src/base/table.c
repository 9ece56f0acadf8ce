#include "base/table.h"

#include "base/allocator.h"
#include "base/hash.h"

struct tlm_table_entry {
    tlm_table_entry *next_in_bucket;
    tlm_table_entry *next_in_order;
    uint64_t hash;
    telemetry_span name;
    _Alignas(TLM_MAX_ALIGN) char value[]; ///< Followed by the name's text
};

static uint64_t hash_of(telemetry_span name) {
    return tlm_hash_words(0, name.data, name.size);
}

static const tlm_table_entry *entry_of(const void *value) {
    return (const void *)((const char *)value - offsetof(tlm_table_entry, value));
}

static void *value_of(tlm_table_entry *entry) {
    return entry ? entry->value : NULL;
}

void tlm_table_free(tlm_table *table) {
    for (tlm_table_entry *entry = table->first, *next; entry; entry = next) {
        next = entry->next_in_order;
        tlm_release(table->allocator, entry);
    }
    tlm_release(table->allocator, table->buckets);
    *table = (tlm_table){.allocator = table->allocator, .borrows_names = table->borrows_names};
}

void *tlm_table_find(const tlm_table *table, telemetry_span name) {
    if (table->count == 0) return NULL;
    uint64_t hash = hash_of(name);
    tlm_table_entry *entry = table->buckets[hash & (table->bucket_count - 1)];
    while (entry && !(entry->hash == hash && tlm_spans_equal(entry->name, name)))
        entry = entry->next_in_bucket;
    return value_of(entry);
}

static void put_in_bucket(tlm_table *table, tlm_table_entry *entry) {
    tlm_table_entry **bucket = &table->buckets[entry->hash & (table->bucket_count - 1)];
    entry->next_in_bucket = *bucket;
    *bucket = entry;
}

static bool grow(tlm_table *table) {
    size_t count = table->bucket_count ? 2 * table->bucket_count : 16;
    tlm_table_entry **buckets = tlm_allocate_zeroed(table->allocator, count * sizeof *buckets);
    if (!buckets) return false;
    tlm_release(table->allocator, table->buckets);
    table->buckets = buckets;
    table->bucket_count = count;
    for (tlm_table_entry *entry = table->first; entry; entry = entry->next_in_order)
        put_in_bucket(table, entry);
    return true;
}

void *tlm_table_get(tlm_table *table, telemetry_span name, size_t value_size) {
    void *found = tlm_table_find(table, name);
    if (found) return found;
    if (table->count == table->bucket_count && !grow(table)) return NULL;
    size_t copy_size = table->borrows_names ? 0 : name.size + 1;
    tlm_table_entry *entry =
        tlm_allocate_zeroed(table->allocator, sizeof *entry + value_size + copy_size);
    if (!entry) return NULL;
    entry->hash = hash_of(name);
    entry->name = name;
    if (copy_size)
        entry->name.data = memcpy((char *)entry->value + value_size, name.data, name.size);
    put_in_bucket(table, entry);
    *(table->last ? &table->last->next_in_order : &table->first) = entry;
    table->last = entry;
    table->count++;
    return entry->value;
}

telemetry_span tlm_table_name(const void *value) {
    return entry_of(value)->name;
}

void *tlm_table_first(const tlm_table *table) {
    return value_of(table->first);
}

void *tlm_table_next(const void *value) {
    return value_of(entry_of(value)->next_in_order);
}
