/// The shortest decimal that reads back as a given binary real.
#ifndef TLM_FORMAT_SHORTEST_H
#define TLM_FORMAT_SHORTEST_H

#include <stdint.h>

/// digits × 10^exponent, where `digits` does not end in 0.
typedef struct tlm_decimal {
    uint64_t digits;
    int exponent;
} tlm_decimal;

/// `value` is finite and above zero. Of several shortest decimals, the nearest is given.
tlm_decimal tlm_shortest_double(double value);
tlm_decimal tlm_shortest_float(float value);

#endif
