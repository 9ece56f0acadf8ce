#include "format/pack_short.h"

#include "platform/process.h"

uint32_t tlm_peek_limit(void) {
    // Valgrind would report each read past a string's end.
    return tlm_is_under_valgrind() ? 0 : 4096 - 16;
}

/// Copies a string that ends within so many bytes.
TLM_INLINE size_t copy_within(char *out, const char *string, size_t bytes) {
    size_t size = string ? strnlen(string, bytes) : bytes;
    if (size == bytes) return string ? TLM_SHORT_TEXT_BYTES + 1 : SIZE_MAX;
    tlm_put_bytes(out, string, size);
    return size;
}

size_t telemetry_copy_short_string(char *out, const char *string) {
    return copy_within(out, string, TLM_SHORT_TEXT_BYTES + 1);
}

size_t telemetry_copy_within_page(char *out, const char *string) {
    size_t in_page = 4096 - (uintptr_t)string % 4096; // No system has smaller pages.
    return copy_within(out, string,
                       in_page <= TLM_SHORT_TEXT_BYTES ? in_page : TLM_SHORT_TEXT_BYTES + 1);
}
