/// Times, UUIDs and bytes as text.
#ifndef TLM_BASE_ENCODE_H
#define TLM_BASE_ENCODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TLM_TIMESTAMP_LENGTH 24
#define TLM_FILE_STAMP_LENGTH 16

/// Writes 2026-12-25T04:54:26.118Z and returns its end. A time outside 1970 to 9999 is clamped.
char *tlm_put_timestamp(char *out, int64_t unix_ms);

/// Writes 20261225T045426Z, for a file's name.
char *tlm_put_file_stamp(char *out, int64_t unix_ms);

// RFC 9562 UUIDs.

#define TLM_UUID_LENGTH 36

/// Writes the lower-case, dashed form and returns its end.
char *tlm_put_uuid(char *out, const uint8_t uuid[16]);

/// Reads 32 hex digits in either case, with or without dashes and braces.
bool tlm_parse_uuid(const char *text, uint8_t uuid[16]);

/// Turns 16 bytes into a UUID of the given version.
void tlm_set_uuid_version(uint8_t uuid[16], unsigned version);

/// An `event_id`: version 7, made of the time, 42 bits of the instance and 32 of `seq`.
void tlm_event_uuid(int64_t unix_ms, uint64_t instance_id, uint64_t seq, uint8_t uuid[16]);

// Bytes as text, in the standard alphabet of RFC 4648.

#define TLM_BASE64_SIZE(bytes) (((bytes) + 2) / 3 * 4)

/// The character for the low six bits.
char tlm_base64_digit(unsigned value);

/// From 0 to 63, or -1 for a character that is no digit.
int tlm_base64_value(char digit);

/// Writes the padded text and returns its end.
char *tlm_put_base64(char *out, const void *bytes, size_t size);

/// Writes the bytes, which are fewer than `size`, and returns their end, or NULL for text that is
/// not base64. Padding is optional, and `out` may be `text`.
char *tlm_put_unbase64(char *out, const char *text, size_t size);

#endif
