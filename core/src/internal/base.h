/// For sinks and tools: memory, text, tables and messages.
#ifndef TLM_INTERNAL_BASE_H
#define TLM_INTERNAL_BASE_H

#include "base/allocator.h"
#include "base/bytes.h"
#include "base/encode.h"
#include "base/escape.h"
#include "base/hash.h"
#include "base/number.h"
#include "base/sized.h"
#include "base/table.h"
#include "base/text.h"
#include "base/warning.h"

#endif
