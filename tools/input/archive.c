#include "input/archive.h"

#include "cli/memory.h"

#include <stdlib.h>
#include <string.h>

// What opening an entry costs, so that a million empty ones spend the budget too.
#define ENTRY_COST_BYTES 1024

bool input_archive_read(const input_archive *archive, uint64_t offset, void *data, size_t size) {
    size_t got = 0;
    return offset <= archive->size &&
           tlm_file_read_at(archive->file, offset, data, size, &got) == 0 && got == size;
}

void input_archive_add(input_archive *archive, telemetry_span name, input_entry entry) {
    entry.name = cli_copy(name.data, name.size);
    // Windows PowerShell writes backslashes.
    for (char *at = entry.name; (at = strchr(at, '\\')) != NULL;) *at = '/';
    if (input_is_litter(entry.name) || input_kind_of_name(entry.name) == INPUT_NAME_OTHER ||
        (!archive->is_origin && !input_budget_spend(archive->budget, ENTRY_COST_BYTES))) {
        free(entry.name);
        return;
    }
    archive->entries =
        cli_grow(archive->entries, &archive->capacity, archive->count + 1, sizeof entry);
    archive->entries[archive->count++] = entry;
}

static int by_name(const void *a, const void *b) {
    const input_entry *left = a;
    const input_entry *right = b;
    int order = strcmp(left->name, right->name);
    return order ? order : (left->offset > right->offset) - (left->offset < right->offset);
}

void input_archive_list(input_archive *archive, input_format format) {
    if (format == INPUT_ZIP)
        input_list_zip(archive);
    else
        input_list_tar(archive);
    if (archive->count) qsort(archive->entries, archive->count, sizeof(input_entry), by_name);
}

void input_archive_free(input_archive *archive) {
    while (archive->count) free(archive->entries[--archive->count].name);
    free(archive->entries);
    archive->entries = NULL;
    archive->capacity = 0;
}

static int name_against_entry(const void *name, const void *entry) {
    return strcmp(name, ((const input_entry *)entry)->name);
}

const input_entry *input_archive_find(const input_archive *archive, const char *name) {
    if (archive->count == 0) return NULL;
    return bsearch(name, archive->entries, archive->count, sizeof(input_entry), name_against_entry);
}

static bool has_entry(const void *archive, const char *name) {
    return input_archive_find(archive, name) != NULL;
}

input_shelf input_archive_shelf(const input_archive *archive) {
    return (input_shelf){has_entry, archive};
}
