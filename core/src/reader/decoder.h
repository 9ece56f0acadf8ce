/// A source's text as UTF-8. Its first four bytes say whether it is UTF-16, with or without a mark.
#ifndef TLM_READER_DECODER_H
#define TLM_READER_DECODER_H

#include "reader/source.h"

#define TLM_DECODER_BYTES 4096
#define TLM_DECODER_MIN_ROOM (TLM_DECODER_BYTES / 2 * 3)

typedef enum tlm_encoding {
    TLM_ENCODING_UNKNOWN,
    TLM_ENCODING_UTF8,
    TLM_ENCODING_UTF16_LITTLE,
    TLM_ENCODING_UTF16_BIG,
} tlm_encoding;

/// Set `source` and zero the rest.
typedef struct tlm_decoder {
    tlm_source source;
    tlm_encoding encoding;
    bool ended;
    int error;   ///< What ended the source; it is given once the bytes before it are
    size_t held; ///< Bytes that are read and not yet decoded
    uint8_t bytes[TLM_DECODER_BYTES];
} tlm_decoder;

/// As a source's `read`. `capacity` is at least TLM_DECODER_MIN_ROOM.
int tlm_decoder_read(tlm_decoder *decoder, char *text, size_t capacity, size_t *got);

#endif
