/// Lists a tar archive in the ustar, GNU or pax format.
#include "input/archive.h"

#include <stdio.h>
#include <string.h>

enum { BLOCK_BYTES = 512 };

typedef struct tar_header {
    char name[100];
    char mode_and_owner[24];
    char size[12];
    char time_and_checksum[20];
    char type;
    char link[100];
    char mark[6]; ///< "ustar", then a terminator or, from GNU tar, a space
    char version_owner_and_device[82];
    char folder[155]; ///< Not from GNU tar
    char padding[12];
} tar_header;

_Static_assert(sizeof(tar_header) == BLOCK_BYTES, "a header is one block");

/// Octal digits or, past 8 GiB, a marked big-endian number.
static uint64_t size_of(const tar_header *header) {
    bool is_binary = (uint8_t)header->size[0] == 0x80;
    uint64_t size = 0;
    for (size_t i = is_binary; i < sizeof header->size; i++) {
        uint8_t byte = (uint8_t)header->size[i];
        if (is_binary)
            size = size << 8 | byte;
        else if (byte >= '0' && byte <= '7')
            size = size << 3 | (uint64_t)(byte - '0');
    }
    return size;
}

/// A name too long for a header is in an entry before it: GNU's is the name, and pax's has lines
/// such as "30 path=NAME".
static void read_long_name(const input_archive *archive, const input_entry *entry, bool is_pax,
                           char name[TLM_PATH_SIZE]) {
    char text[TLM_PATH_SIZE] = {0};
    size_t size = entry->packed_bytes < sizeof text ? (size_t)entry->packed_bytes : sizeof text - 1;
    if (!input_archive_read(archive, entry->offset, text, size)) return;
    const char *start = is_pax ? strstr(text, " path=") : text;
    if (!start) return;
    if (is_pax) start += strlen(" path=");
    snprintf(name, TLM_PATH_SIZE, "%.*s", (int)strcspn(start, "\n"), start);
}

static void spell_name(const tar_header *header, char name[TLM_PATH_SIZE]) {
    bool has_folder = header->mark[5] == '\0' && header->folder[0];
    snprintf(name, TLM_PATH_SIZE, "%.*s%s%.*s", has_folder ? (int)sizeof header->folder : 0,
             header->folder, has_folder ? "/" : "", (int)sizeof header->name, header->name);
}

void input_list_tar(input_archive *archive) {
    char name[TLM_PATH_SIZE] = "";
    tar_header header;
    for (uint64_t at = 0; input_archive_read(archive, at, &header, sizeof header);) {
        if (header.name[0] == '\0') return;
        if (memcmp(header.mark, "ustar", 5) != 0) break;
        input_entry entry = {.offset = at + BLOCK_BYTES, .packed_bytes = size_of(&header)};
        if (header.type == 'L' || header.type == 'x') {
            read_long_name(archive, &entry, header.type == 'x', name);
        } else {
            if (!name[0]) spell_name(&header, name);
            if (header.type == '0' || header.type == '\0')
                input_archive_add(archive, (telemetry_span){name, strlen(name)}, entry);
            name[0] = '\0';
        }
        if (entry.packed_bytes > archive->size) break;
        at = entry.offset + (entry.packed_bytes + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;
    }
    archive->is_incomplete = true;
}
