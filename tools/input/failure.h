/// The errno values with which the sources that unpack fail, and their words.
#ifndef TOOLS_INPUT_FAILURE_H
#define TOOLS_INPUT_FAILURE_H

#include "platform/process.h"

#include <errno.h>

enum {
    INPUT_CUT_SHORT = ENOMSG,
    INPUT_CORRUPT = EBADMSG,
    INPUT_BOMB = E2BIG,
};

/// `tlm_describe_error`, which knows these too.
tlm_error_text input_describe_error(int error);

#endif
