/// A journal's first line: what ran, where and with what, less any credentials. A replay compares
/// its own launch with it.
#include "base/encode.h"
#include "event/fields.h"
#include "journal/api/journal.h"
#include "platform/clock.h"
#include "platform/process.h"

// Redaction: testers attach journals to bug reports.

#define HIDDEN "***"

static bool is_name_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '-' || c == '.';
}

static bool ends_with(const char *start, const char *end, const char *lower) {
    size_t size = strlen(lower);
    if ((size_t)(end - start) < size) return false;
    for (size_t i = 0; i < size; i++)
        if (((end - size)[i] | 0x20) != lower[i]) return false;
    return true;
}

/// It errs towards hiding, but leaves `-keyboard`, `-renderpass` and `-author` alone.
bool tlm_names_a_secret(const char *start, const char *end) {
    static const char *const anywhere[] = {"password",  "passwd",     "passphrase",   "secret",
                                           "token",     "credential", "cookie",       "ticket",
                                           "signature", "accesskey",  "authorization"};
    static const char *const at_a_word_end[] = {"key", "auth", "pwd", "jwt", "dsn", "bearer"};
    static const char *const whole_words[] = {"pass", "pw", "sig"};
    for (const char *word = start, *at = start + 1; at <= end; at++) {
        bool word_ends = at == end || *at == '_' || *at == '-' || *at == '.' ||
                         (*at >= 'A' && *at <= 'Z' && at[-1] >= 'a');
        for (size_t i = 0; i < sizeof anywhere / sizeof *anywhere; i++)
            if (ends_with(start, at, anywhere[i])) return true;
        if (!word_ends) continue;
        for (size_t i = 0; i < sizeof at_a_word_end / sizeof *at_a_word_end; i++)
            if (ends_with(start, at, at_a_word_end[i])) return true;
        while (word < at && (*word == '_' || *word == '-' || *word == '.')) word++;
        for (size_t i = 0; i < sizeof whole_words / sizeof *whole_words; i++)
            if (word + strlen(whole_words[i]) == at && ends_with(word, at, whole_words[i]))
                return true;
        word = at;
    }
    return false;
}

/// Hides the `user:password@` that `authority` may start with.
static const char *hide_user(tlm_text *out, const char *authority) {
    const char *at = authority + strcspn(authority, "/? ");
    while (at > authority && at[-1] != '@') at--;
    if (at > authority) tlm_text_add_string(out, HIDDEN "@");
    return at;
}

/// Whether `user:password@host` starts here, with no scheme before it.
static bool starts_a_login(const char *text) {
    size_t size = strcspn(text, "/\\?=@ ");
    return text[size] == '@' && memchr(text, ':', size);
}

/// Hides what follows a secret name and its `=`, `:` or space: in a URL's query up to the next
/// parameter, and elsewhere to the end, since a password may hold any character.
static void add_redacted(tlm_text *out, const char *text) {
    for (const char *at = text; *at;) {
        bool starts_a_value = at == text || at[-1] == '=' || at[-1] == ' ';
        if (starts_a_value && starts_a_login(at)) at = hide_user(out, at);
        const char *name = at;
        while (is_name_character(*at)) at++;
        size_t separator = strncmp(at, "://", 3) == 0 ? 3 : *at ? 1 : 0;
        bool has_value = separator == 1 && strchr("=: \"", *at);
        bool hides = has_value && tlm_names_a_secret(name, at);
        at += separator;
        tlm_text_add(out, name, (size_t)(at - name));
        if (separator == 3) at = hide_user(out, at);
        if (!hides) continue;
        tlm_text_add_string(out, HIDDEN);
        bool is_in_query = name > text && (name[-1] == '?' || name[-1] == '&');
        at += is_in_query ? strcspn(at, "&") : strlen(at);
    }
}

static void add_as_json(tlm_text *json, const char *text) {
    tlm_text redacted = {.allocator = json->allocator};
    add_redacted(&redacted, text);
    telemetry_span result = tlm_span_of(tlm_text_string(&redacted));
    tlm_text_add_json_string(json, result.data, result.size);
    tlm_text_free(&redacted);
}

/// Adds a variable's value as a JSON string, with `***` for each credential.
static void add_redacted_variable(tlm_text *json, const char *name, const char *value) {
    add_as_json(json, tlm_names_a_secret(name, name + strlen(name)) ? HIDDEN : value);
}

/// Such as `--password`, whose value is the next argument.
static bool is_secret_flag(const char *argument) {
    if (!argument || (argument[0] != '-' && argument[0] != '+')) return false;
    const char *end = argument + 1;
    while (is_name_character(*end)) end++;
    return !*end && tlm_names_a_secret(argument + 1, end);
}

void tlm_add_redacted_arguments(tlm_text *json, int argc, char *const *argv) {
    tlm_text_add(json, "[", 1);
    for (int i = 0; argv && i < argc && argv[i]; i++) {
        tlm_add_comma(json);
        add_as_json(json, i > 0 && is_secret_flag(argv[i - 1]) ? HIDDEN : argv[i]);
    }
    tlm_text_add(json, "]", 1);
}

// The header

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
        add_redacted_variable(line, *names, value);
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

// What sets a replay's launch apart from its recording's: the likeliest cause of a difference.

enum { SHOWN_ARGUMENT_BYTES = 100 };

/// Less the program's name and the library's own switches.
static void add_game_arguments(tlm_text *out, const tlm_json *argv) {
    tlm_text scratch = {.allocator = out->allocator};
    TLM_JSON_EACH(argument, argv) {
        telemetry_span word = tlm_json_string(argument, &scratch);
        if (!word.data || argument == tlm_json_first(argv)) continue;
        size_t dashes = 0;
        while (dashes < word.size && word.data[dashes] == '-') dashes++;
        if (dashes && tlm_starts_with(word.data + dashes, word.data + word.size, "telemetry"))
            continue;
        if (out->size > 0) tlm_text_add(out, " ", 1);
        tlm_text_add(out, word.data, word.size);
    }
    tlm_text_free(&scratch);
}

/// In quotes, from `start` on.
static void add_excerpt(tlm_text *out, telemetry_span text, size_t start) {
    telemetry_span rest = {text.data + start, text.size - start};
    if (start > 0) tlm_text_add_string(out, "... ");
    tlm_text_add_json_string(out, rest.data, tlm_span_within(rest, SHOWN_ARGUMENT_BYTES).size);
    if (rest.size > SHOWN_ARGUMENT_BYTES) tlm_text_add_string(out, " ...");
}

static void add_if_unlike(tlm_text *out, const char *words, telemetry_span live,
                          telemetry_span recorded) {
    size_t same = 0;
    while (same < live.size && same < recorded.size && live.data[same] == recorded.data[same])
        same++;
    if (same == live.size && same == recorded.size) return;
    size_t start = same > SHOWN_ARGUMENT_BYTES / 2 ? same - 1 : 0;
    while (start > 0 && live.data[start] != ' ') start--;
    tlm_text_printf(out, "; %s: ", words);
    add_excerpt(out, live, start);
    tlm_text_add_string(out, " where the recording has ");
    add_excerpt(out, recorded, start);
}

void tlm_compare_origins(const tlm_journal *journal, tlm_replay *replay) {
    const telemetry_allocator *allocator = &journal->config->allocator;
    const tlm_json *header = replay->recording.header, *argv = tlm_json_get(header, "argv");
    tlm_text *out = &replay->judge.origin, live = {.allocator = allocator}, recorded = live;
    if (journal->arguments.size > 0 && tlm_json_first(argv)) {
        tlm_json_parser parser = {.allocator = allocator};
        add_game_arguments(
            &live, tlm_json_parse(&parser, journal->arguments.data, journal->arguments.size));
        add_game_arguments(&recorded, argv);
        add_if_unlike(out, "the arguments differ", tlm_text_span(&live), tlm_text_span(&recorded));
        tlm_json_parser_free(&parser);
    }
    telemetry_span build = tlm_json_string(tlm_json_get(header, "build"), &recorded);
    if (build.data)
        add_if_unlike(out, "the build differs", tlm_span_of(journal->config->build), build);
    tlm_text_free(&live);
    tlm_text_free(&recorded);
}
