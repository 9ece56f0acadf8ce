/// A journal's first line: what ran, where, and with what.
#include "journal/api/journal.h"

#include "base/encode.h"
#include "event/fields.h"
#include "journal/recording/redact.h"
#include "platform/clock.h"
#include "platform/process.h"

static void begin_object(tlm_text *line, const char *key) {
    tlm_add_key(line, tlm_span_of(key));
    tlm_text_add(line, "{", 1);
}

static void add_process(tlm_text *line, const tlm_journal *journal) {
    char started[TLM_TIMESTAMP_LENGTH + 1];
    *tlm_put_timestamp(started, tlm_config_wall_ns(journal->config) / TLM_NS_PER_MS) = '\0';
    tlm_add_string_member(line, "started", started);
    tlm_add_uint_member(line, "pid", tlm_process_id());
    bool has_arguments = journal->arguments.size > 0 && !journal->arguments.failed;
    telemetry_span argv = has_arguments ? tlm_text_span(&journal->arguments) : tlm_span_of("[]");
    tlm_add_key(line, tlm_span_of("argv"));
    tlm_text_add(line, argv.data, argv.size);
    tlm_add_string_member(line, "platform", tlm_platform_name());
    tlm_add_string_member(line, "build", journal->config->build);
}

static void add_settings(tlm_text *line, const telemetry_journal_config *options) {
    if (options->window_width || options->window_height) {
        begin_object(line, "window");
        tlm_add_uint_member(line, "width", options->window_width);
        tlm_add_uint_member(line, "height", options->window_height);
        tlm_text_add(line, "}", 1);
    }
    tlm_add_key(line, tlm_span_of("settings"));
    tlm_add_fields_json(line, options->settings, options->setting_count);
}

static void add_environment(tlm_text *line, const char *const *names) {
    begin_object(line, "environment");
    for (; names && *names; names++) {
        char value[2 * TLM_PATH_SIZE];
        if (!tlm_variable_get(*names, value, sizeof value)) continue;
        tlm_add_key(line, tlm_span_of(*names));
        tlm_add_redacted_variable(line, *names, value);
    }
    tlm_text_add(line, "}", 1);
}

static void add_catalogue(tlm_text *line, const telemetry_catalogue *catalogue) {
    begin_object(line, "catalogue");
    for (size_t i = 0; i < catalogue->event_count; i++) {
        const telemetry_event_type *type = catalogue->events[i];
        tlm_add_key(line, tlm_span_of(type->name));
        tlm_text_add(line, "[", 1);
        for (size_t at = 0; at < type->member_count; at++) {
            tlm_add_comma(line);
            tlm_text_add_json_string(line, type->members[at].key, type->members[at].key_size);
        }
        tlm_text_add(line, "]", 1);
    }
    tlm_text_add(line, "}", 1);
}

void tlm_record_header(tlm_journal *journal, tlm_recorder *recorder) {
    tlm_text *line = &recorder->line;
    tlm_text_add_string(line, "{\"kind\":\"header\"");
    tlm_add_uint_member(line, "version", TLM_JOURNAL_VERSION);
    add_process(line, journal);
    tlm_add_seed(line, tlm_load(&journal->seed));
    char session_id[TELEMETRY_UUID_SIZE];
    if (telemetry_session_id(journal->subsystem, session_id))
        tlm_add_string_member(line, "session_id", session_id);
    tlm_add_string_member(line, "from", tlm_journal_start_name(recorder->from));
    tlm_add_uint_member(line, "stall_ms", recorder->options.stall_ms);
    add_settings(line, &recorder->options);
    add_environment(line, recorder->options.variables);
    if (journal->config->catalogue) add_catalogue(line, journal->config->catalogue);
    tlm_finish_record(recorder, line, TLM_ESSENTIAL);
}
