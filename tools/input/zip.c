/// Lists a zip archive from the index at its end or, when that is lost, from the header in front of
/// each entry. The offsets are those of PKWARE's APPNOTE.TXT.
#include "input/archive.h"

#include "cli/memory.h"

#include <stdlib.h>
#include <string.h>

#define LOCAL_MARK "PK\3\4"
#define INDEX_MARK "PK\1\2"
#define END_MARK "PK\5\6"
#define END64_MARK "PK\6\6"
#define LOCATOR_MARK "PK\6\7"
#define TRAILER_MARK "PK\7\10"

enum {
    MARK_BYTES = 4,
    LOCAL_BYTES = 30,
    INDEX_BYTES = 46,
    END_BYTES = 22,
    END64_BYTES = 56,
    LOCATOR_BYTES = 20,
    TRAILER_BYTES = 16,
    BUFFER_BYTES = 2 << 16, // A name and its extra fields, or the end record and its comment
    SEARCH_BYTES = 4096,

    FLAG_ENCRYPTED = 1,
    FLAG_SIZES_FOLLOW = 8,
    METHOD_STORED = 0,
    METHOD_DEFLATE = 8,
    EXTRA_ZIP64 = 1,
};

typedef struct zip {
    input_archive *archive;
    char *buffer;
} zip;

/// The fields that a local header and an index record share.
typedef struct header {
    input_entry entry;
    bool sizes_follow;
    size_t name_size;
    size_t extra_size;
} header;

static uint64_t number_at(const char *bytes, size_t size) {
    uint64_t value = 0;
    while (size--) value = value << 8 | (uint8_t)bytes[size];
    return value;
}

static bool read_record(zip *z, uint64_t offset, const char *mark, char *record, size_t size) {
    return input_archive_read(z->archive, offset, record, size) &&
           memcmp(record, mark, MARK_BYTES) == 0;
}

/// `at` is at the flags.
static header parse_header(const char *at) {
    uint64_t flags = number_at(at, 2);
    uint64_t method = number_at(at + 2, 2);
    return (header){
        .entry.packing = flags & FLAG_ENCRYPTED     ? INPUT_ENCRYPTED
                         : method == METHOD_STORED  ? INPUT_STORED
                         : method == METHOD_DEFLATE ? INPUT_DEFLATED
                                                    : INPUT_OTHER_METHOD,
        .entry.checksum = (uint32_t)number_at(at + 8, 4),
        .entry.has_checksum = true,
        .entry.packed_bytes = number_at(at + 12, 4),
        .entry.claimed_bytes = number_at(at + 16, 4),
        .sizes_follow = flags & FLAG_SIZES_FOLLOW,
        .name_size = (size_t)number_at(at + 20, 2),
        .extra_size = (size_t)number_at(at + 22, 2),
    };
}

/// Each number that did not fit in 32 bits is in the zip64 field, in this order.
static void widen(input_entry *entry, const char *extra, size_t size) {
    uint64_t *numbers[] = {&entry->claimed_bytes, &entry->packed_bytes, &entry->offset};
    for (size_t at = 0, end; at + 4 <= size; at = end) {
        end = at + 4 + (size_t)number_at(extra + at + 2, 2);
        if (number_at(extra + at, 2) != EXTRA_ZIP64 || end > size) continue;
        at += 4;
        for (size_t i = 0; i < 3 && at + 8 <= end; i++) {
            if (*numbers[i] != UINT32_MAX) continue;
            *numbers[i] = number_at(extra + at, 8);
            at += 8;
        }
    }
}

/// Leaves the name at the start of the buffer.
static bool read_name_and_extra(zip *z, uint64_t offset, header *h) {
    if (!input_archive_read(z->archive, offset, z->buffer, h->name_size + h->extra_size))
        return false;
    widen(&h->entry, z->buffer + h->name_size, h->extra_size);
    return true;
}

static void add_entry(zip *z, const header *h) {
    input_archive_add(z->archive, (telemetry_span){z->buffer, h->name_size}, h->entry);
}

typedef struct extent {
    uint64_t start;
    uint64_t end;
} extent;

/// An index ends where its end record starts. One that does not belongs to an inner archive.
static bool index_before(zip *z, const char *end_record, uint64_t offset, extent *index) {
    uint64_t size = number_at(end_record + 12, 4);
    *index = (extent){number_at(end_record + 16, 4), offset};

    char record[END64_BYTES];
    if (offset >= LOCATOR_BYTES &&
        read_record(z, offset - LOCATOR_BYTES, LOCATOR_MARK, record, LOCATOR_BYTES)) {
        index->end = number_at(record + 8, 8);
        if (!read_record(z, index->end, END64_MARK, record, END64_BYTES)) return false;
        size = number_at(record + 40, 8);
        index->start = number_at(record + 48, 8);
    }
    return size <= index->end && index->start == index->end - size;
}

static bool find_index(zip *z, extent *index) {
    size_t size = z->archive->size < BUFFER_BYTES ? (size_t)z->archive->size : BUFFER_BYTES;
    uint64_t start = z->archive->size - size;
    if (size < END_BYTES || !input_archive_read(z->archive, start, z->buffer, size)) return false;
    for (size_t at = size - END_BYTES + 1; at-- > 0;) {
        if (memcmp(z->buffer + at, END_MARK, MARK_BYTES) == 0 &&
            index_before(z, z->buffer + at, start + at, index))
            return true;
    }
    return false;
}

static bool list_from_index(zip *z) {
    extent index;
    if (!find_index(z, &index)) return false;
    for (uint64_t at = index.start; at < index.end;) {
        char record[INDEX_BYTES];
        if (!read_record(z, at, INDEX_MARK, record, sizeof record)) return false;
        header h = parse_header(record + 8);
        h.entry.offset = number_at(record + 42, 4);
        if (!read_name_and_extra(z, at + INDEX_BYTES, &h)) return false;
        at += INDEX_BYTES + h.name_size + h.extra_size + number_at(record + 32, 2);

        if (read_record(z, h.entry.offset, LOCAL_MARK, record, LOCAL_BYTES)) {
            header local = parse_header(record + 6);
            h.entry.offset += LOCAL_BYTES + local.name_size + local.extra_size;
            add_entry(z, &h);
        } else {
            z->archive->is_incomplete = true;
        }
    }
    return true;
}

/// Moves `*offset` to the next `mark`, or returns false.
static bool seek_mark(zip *z, uint64_t *offset, const char *mark) {
    char block[SEARCH_BYTES];
    while (*offset + MARK_BYTES <= z->archive->size) {
        uint64_t left = z->archive->size - *offset;
        size_t size = left < sizeof block ? (size_t)left : sizeof block;
        if (!input_archive_read(z->archive, *offset, block, size)) return false;
        for (size_t at = 0; at + MARK_BYTES <= size; at++, ++*offset) {
            if (memcmp(block + at, mark, MARK_BYTES) == 0) return true;
        }
    }
    return false;
}

/// An entry that was written to a stream ends at the trailer that gives its own distance.
static void measure_streamed(zip *z, input_entry *entry) {
    for (uint64_t at = entry->offset; seek_mark(z, &at, TRAILER_MARK); at++) {
        char trailer[TRAILER_BYTES];
        if (!input_archive_read(z->archive, at, trailer, sizeof trailer)) break;
        if (number_at(trailer + 8, 4) != (uint32_t)(at - entry->offset)) continue;
        entry->packed_bytes = at - entry->offset;
        entry->checksum = (uint32_t)number_at(trailer + 4, 4);
        return;
    }
    entry->packed_bytes = UINT64_MAX;
    entry->has_checksum = false;
}

static void list_from_headers(zip *z) {
    char record[LOCAL_BYTES];
    for (uint64_t at = 0; seek_mark(z, &at, LOCAL_MARK);) {
        if (!input_archive_read(z->archive, at, record, sizeof record)) return;
        header h = parse_header(record + 6);
        if (!read_name_and_extra(z, at + LOCAL_BYTES, &h)) return;
        h.entry.offset = at + LOCAL_BYTES + h.name_size + h.extra_size;
        if (h.sizes_follow) measure_streamed(z, &h.entry);
        add_entry(z, &h);
        if (h.entry.packed_bytes > z->archive->size) return;
        at = h.entry.offset + h.entry.packed_bytes;
    }
}

void input_list_zip(input_archive *archive) {
    zip z = {archive, cli_allocate(BUFFER_BYTES, 1)};
    if (!list_from_index(&z)) {
        input_archive_free(archive);
        archive->is_incomplete = true;
        list_from_headers(&z);
    }
    free(z.buffer);
}
