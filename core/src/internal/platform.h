/// For sinks and tools: files, clocks, threads and the process, alike on every system.
#ifndef TLM_INTERNAL_PLATFORM_H
#define TLM_INTERNAL_PLATFORM_H

#include "platform/atomic.h"
#include "platform/clock.h"
#include "platform/console.h"
#include "platform/director.h"
#include "platform/file.h"
#include "platform/process.h"
#include "platform/thread.h"

#endif
