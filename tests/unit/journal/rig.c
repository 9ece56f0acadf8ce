#include "rig.h"

#include <stdio.h>

static uint64_t read_clock(void *user) {
    return ((rig *)user)->now_ns;
}

static void keep_warning(void *user, telemetry_status code, const char *message) {
    (void)code;
    rig *r = user;
    tlm_text_printf(&r->warnings, "%s\n", message);
    r->warning_count++;
}

int make_rig(void **state) {
    int error = make_folder(state);
    rig *r = calloc(1, sizeof *r);
    assert_non_null(r);
    r->folder = *state;
    r->path = path_in(r->folder, "run.jsonl");
    r->records = json_array();
    r->config = telemetry_config_default();
    r->config.directory = r->folder;
    r->config.journal = &r->options;
    r->config.shutdown_ms = 60000;
    r->config.clock = (telemetry_clock){.steady_ns = read_clock, .user = r};
    r->config.warning = (telemetry_warning_hook){keep_warning, r};
    *state = r;
    return error;
}

int free_rig(void **state) {
    rig *r = *state;
    quit(r);
    *state = r->folder;
    tlm_text_free(&r->warnings);
    json_decref(r->records);
    free(r);
    return remove_folder(state);
}

static void launch_with(rig *r, const char *path_flag, const char *flag) {
    quit(r);
    tlm_text_clear(&r->warnings);
    r->warning_count = 0;
    r->clock = (telemetry_frame_clock){0};
    char first[2 * TLM_PATH_SIZE];
    snprintf(first, sizeof first, "%s=%s", path_flag, r->path.text);
    char *argv[] = {"game", first, (char *)flag};
    r->t = telemetry_launch(&r->config, flag ? 3 : 2, argv);
}

void launch(rig *r, const char *flag) {
    launch_with(r, "-not-ours", flag);
}

void record(rig *r, const char *flag) {
    quit(r);
    tlm_path_remove(r->path.text);
    launch_with(r, "-telemetry-journal", flag);
}

void replay(rig *r, const char *flag) {
    launch_with(r, "-telemetry-replay", flag);
}

static char *with_quotes(const char *text) {
    char *copy = strdup(text);
    assert_non_null(copy);
    for (char *at = copy; (at = strchr(at, '\''));) *at = '"';
    return copy;
}

void replay_script(rig *r, const char *text) {
    char *script = with_quotes(text);
    write_file(r->path.text, script, strlen(script));
    free(script);
    replay(r, NULL);
}

void quit(rig *r) {
    telemetry_destroy(r->t);
    r->t = NULL;
}

void begin_frame(rig *r) {
    telemetry_begin_frame(r->t, &r->clock);
}

void end_frame(rig *r, double ms) {
    r->now_ns += (uint64_t)(ms * 1e6 + 0.01);
    telemetry_end_frame(r->t, &r->clock);
}

void idle(rig *r, int frames) {
    for (int i = 0; i < frames; i++) {
        begin_frame(r);
        end_frame(r, 16);
    }
}

telemetry_input key_down(const char *key) {
    telemetry_input input = {.type = TELEMETRY_INPUT_KEYBOARD, .down = true};
    snprintf(input.key, sizeof input.key, "%s", key);
    return input;
}

static bool poll_input(void *user, telemetry_input *input) {
    const telemetry_input **waiting = user;
    if (!*waiting) return false;
    *input = **waiting;
    *waiting = NULL;
    return true;
}

bool next_input(rig *r, const telemetry_input *live, telemetry_input *given) {
    telemetry_input unwanted;
    return telemetry_next_input(r->t, poll_input, &live, given ? given : &unwanted);
}

static bool poll_data(void *user, telemetry_span *data) {
    *data = *(telemetry_span *)user;
    return data->data != NULL;
}

bool next_data(rig *r, const char *channel, telemetry_span live, telemetry_span *given) {
    return telemetry_next_data(r->t, channel, poll_data, &live, given);
}

void mark_number(rig *r, const char *name, int64_t number) {
    telemetry_field field = telemetry_int("n", number);
    telemetry_mark(r->t, name, &field, 1);
}

json_t *records_of(rig *r, const char *kind) {
    json_t *found = json_array();
    json_array_append_new(r->records, found);
    char *text = read_file(r->path.text, NULL);
    for (char *line = text, *end; (end = strchr(line, '\n')); line = end + 1) {
        json_error_t error;
        json_t *value = json_loadb(line, (size_t)(end - line), JSON_REJECT_DUPLICATES, &error);
        if (!value) fail_msg("%s: %.200s", error.text, line);
        const char *its_kind = json_string_value(json_object_get(value, "kind"));
        assert_non_null(its_kind);
        if (strcmp(its_kind, kind) == 0) json_array_append(found, value);
        json_decref(value);
    }
    free(text);
    return found;
}

json_t *only_record(rig *r, const char *kind) {
    json_t *found = records_of(r, kind);
    assert_int_equal(json_array_size(found), 1);
    return json_array_get(found, 0);
}

void assert_has(const json_t *actual, const char *expected) {
    char *text = with_quotes(expected);
    json_t *members = json_loads(text, 0, NULL), *value;
    free(text);
    assert_non_null(members);
    const char *key;
    json_object_foreach(members, key, value) {
        if (!json_equal(json_object_get(actual, key), value))
            fail_msg("%s of %s is not in %.500s", key, expected, json_dumps(actual, JSON_COMPACT));
    }
    json_decref(members);
}

void edit_journal(rig *r, const char *from, const char *to) {
    quit(r);
    char *text = read_file(r->path.text, NULL);
    const char *at = strstr(text, from);
    assert_non_null(at);
    tlm_text edited = {0};
    tlm_text_printf(&edited, "%.*s%s%s", (int)(at - text), text, to, at + strlen(from));
    write_file(r->path.text, edited.data, edited.size);
    tlm_text_free(&edited);
    free(text);
}

static bool finish(rig *r, const char *verdict) {
    bool is_faithful = telemetry_finish_replay(r->t);
    telemetry_replay_status status = telemetry_get_replay_status(r->t);
    assert_string_equal(status.verdict, verdict);
    assert_contains(tlm_text_string(&r->warnings), verdict);
    return is_faithful;
}

void assert_faithful(rig *r, const char *verdict) {
    assert_true(finish(r, verdict));
}

void assert_unfaithful(rig *r, const char *verdict) {
    assert_false(finish(r, verdict));
}

void assert_one_warning(rig *r, const char *part) {
    assert_contains(tlm_text_string(&r->warnings), part);
    if (r->warning_count != 1) fail_msg("not one warning:\n%s", tlm_text_string(&r->warnings));
}
