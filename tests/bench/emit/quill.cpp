// Quill as its manual advises for latency: the cycle counter as its clock, each thread's queue made
// in advance, and no check for unprintable characters.
#include "contestant.h"

#include <quill/Backend.h>
#include <quill/Frontend.h>
#include <quill/LogMacros.h>
#include <quill/Logger.h>
#include <quill/sinks/FileSink.h>

static quill::Logger *logger;
alignas(64) static std::atomic<uint64_t> seq;

void contestant_start(const char *folder, const char *, bool) {
    quill::BackendOptions backend;
    backend.check_printable_char = {};
    backend.error_notifier = [](const std::string &) {}; // It tells of each queue that grows.
    quill::Backend::start(backend);
    quill::FileSinkConfig file;
    file.set_write_buffer_size(256 << 10);
    auto sink = quill::Frontend::create_or_get_sink<quill::FileSink>(
        std::string(folder) + "/quill.jsonl", file);
    quill::PatternFormatterOptions pattern{"{{" LINE_BEFORE_TIME "%(time)%(message)",
                                           "%Y-%m-%dT%H:%M:%S.%QmsZ", quill::Timezone::GmtTime,
                                           false};
    logger = quill::Frontend::create_or_get_logger("game", std::move(sink), pattern,
                                                   quill::ClockSourceType::Tsc);
}

void contestant_prepare_thread() {
    quill::Frontend::preallocate();
}

void contestant_settle() {
    logger->flush_log();
}

void contestant_emit(const craft *events, size_t count) {
    for (const craft *event = events; event < events + count; event++) {
        LOG_INFO(logger, LINE_AFTER_TIME, GAME_TIME, seq.fetch_add(1, std::memory_order_relaxed),
                 event->item, event->material, event->station, event->grade, event->quality);
    }
}

void contestant_stop() {
    logger->flush_log();
    quill::Backend::stop();
}
