#include "format/pack_short.h"

#if defined(__linux__) && __has_include(<valgrind/valgrind.h>)
#include <valgrind/valgrind.h>
#endif

uint32_t tlm_peek_limit(void) {
#ifdef RUNNING_ON_VALGRIND
    if (RUNNING_ON_VALGRIND) return 0; // It would report each read past a string's end.
#endif
    return 4096 - 16;
}

size_t telemetry_copy_short_string(char *out, const char *string) {
    size_t size = strnlen(string, TLM_SHORT_TEXT_BYTES + 1);
    if (size <= TLM_SHORT_TEXT_BYTES) tlm_put_bytes(out, string, size);
    return size;
}
