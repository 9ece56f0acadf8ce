/// A bot is one more source of input: it looks at the world and presses the same buttons.
#ifndef SAMPLE_INPUT_BOT_H
#define SAMPLE_INPUT_BOT_H

#include "rules/rules.h"

/// Start from zeros.
typedef struct brain {
    int32_t skill;      ///< In thousandths, drawn at the first thought
    int32_t next_press; ///< The tick at which its finger is free again
    int32_t errand_for; ///< The thing for which the choices below were made
    int32_t metal, strike_phase;
    bool holds_anvil, visits_altar;
} brain;

intent bot_think(brain *b, const match *m, int32_t seat, telemetry_stream *whims);

#endif
