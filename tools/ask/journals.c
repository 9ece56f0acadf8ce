#include "ask/journals.h"

#include "cli/console.h"
#include "input/find.h"
#include "input/single.h"
#include "report/symbols.h"
#include "report/walk.h"

/// How one journal ends.
typedef struct crash_buffer {
    tlm_text header, failure; ///< The records' JSON
    bool has_end, is_fatal;
} crash_buffer;

typedef struct stacks {
    run *r;
    json_t *by_signature;
    report_symbols symbols;
    tlm_json_parser header_parser, failure_parser;
    tlm_text scratch;
} stacks;

static void keep(tlm_text *copy, const tlm_json *value) {
    tlm_text_clear(copy);
    tlm_json_write(copy, value);
}

static void take_record(void *user, const tlm_journal_record *record) {
    crash_buffer *words = user;
    if (record->kind == TLM_JOURNAL_HEADER) keep(&words->header, record->value);
    words->has_end |= record->kind == TLM_JOURNAL_END;
    if (words->is_fatal) return;
    // A game that went on to take input came back from its hang.
    if (record->kind == TLM_JOURNAL_INPUT) tlm_text_clear(&words->failure);
    if (record->kind != TLM_JOURNAL_EXCEPTION) return;
    words->is_fatal = tlm_json_is_true(tlm_json_get(record->value, "fatal"));
    if (words->is_fatal || tlm_json_string_is(tlm_json_get(record->value, "type"), "hang"))
        keep(&words->failure, record->value);
}

static bool is_journal(const char *path) {
    input_single *file = NULL;
    tlm_line first;
    bool has_header = input_single_open(&file, path) == 0 &&
                      input_single_next(file, &first) == TLM_READ_LINE &&
                      tlm_json_string_is(tlm_json_get(first.value, "kind"), "header");
    input_single_close(file);
    return has_header;
}

static bool is_chosen(const stacks *all, const tlm_json *header) {
    const char *wanted = ask_get(all->r->plan->question, "build", 0);
    for (size_t i = 1; wanted && !tlm_json_string_is(tlm_json_get(header, "build"), wanted); i++)
        if (!(wanted = ask_get(all->r->plan->question, "build", i))) return false;
    return true;
}

static void copy_text(stacks *all, json_t *row, const char *column, const tlm_json *value) {
    telemetry_span text = tlm_json_string(value, &all->scratch);
    json_object_set_new(row, column, cli_json_string(text.data ? text.data : "", text.size));
}

// Each tester has the game in another folder, so only what follows a frame's last slash counts.
static void write_signature(const tlm_json *failure, tlm_text *out) {
    tlm_json_write(out, tlm_json_get(failure, "type"));
    const tlm_json *frames = tlm_json_get(failure, "traceback");
    TLM_JSON_EACH(frame, frames) {
        const char *end = frame->text + frame->size, *start = end;
        while (start > frame->text && start[-1] != '/' && start[-1] != '\\') start--;
        tlm_text_add(out, start, (size_t)(end - start));
    }
}

static json_t *stack_for(stacks *all, const tlm_json *failure) {
    tlm_text_clear(&all->scratch);
    write_signature(failure, &all->scratch);
    json_t *stack = member_or_new(all->by_signature, tlm_text_string(&all->scratch), json_object);
    if (json_object_size(stack) > 0) return stack;
    copy_text(all, stack, "type", tlm_json_get(failure, "type"));
    copy_text(all, stack, "message", tlm_json_get(failure, "message"));
    if (!failure) row_set_text(stack, "type", "killed, with no stack");
    json_t *frames = member_or_new(stack, "frames", json_array);
    telemetry_span text = failure ? report_traceback(&all->symbols, failure) : tlm_span_of(""),
                   frame;
    while (report_next_line(&text, &frame))
        json_array_append_new(frames, cli_json_string(frame.data, frame.size));
    return stack;
}

static json_t *journal_row(stacks *all, const char *path, const tlm_json *header) {
    json_t *row = json_object();
    row_set_text(row, "path", path);
    copy_text(all, row, "build", tlm_json_get(header, "build"));
    copy_text(all, row, "command", tlm_json_first(tlm_json_get(header, "argv")));
    tlm_text command = {0}, flag = {0};
    ask_add_word(&command, *row_text(row, "command") ? row_text(row, "command") : "game");
    tlm_text_printf(&flag, "-telemetry-replay=%s", path);
    tlm_text_add_string(&command, " ");
    ask_add_word(&command, tlm_text_string(&flag));
    row_set_text(row, "command", tlm_text_string(&command));
    tlm_text_free(&command);
    tlm_text_free(&flag);
    return row;
}

static void add_journal(stacks *all, const char *path) {
    crash_buffer words = {0};
    uint64_t damaged_lines = 0;
    if (report_walk(path, take_record, &words, &damaged_lines) &&
        (words.is_fatal || !words.has_end)) {
        const tlm_json *header =
            tlm_json_parse(&all->header_parser, tlm_text_string(&words.header), words.header.size);
        const tlm_json *failure = tlm_json_parse(
            &all->failure_parser, tlm_text_string(&words.failure), words.failure.size);
        if (is_chosen(all, header)) {
            json_t *stack = stack_for(all, failure);
            row_add_to(stack, "count", 1);
            json_array_append_new(member_or_new(stack, "journals", json_array),
                                  journal_row(all, path, header));
        }
    }
    tlm_text_free(&words.header);
    tlm_text_free(&words.failure);
}

static double most_first(json_t *stack) {
    return -row_number(stack, "count");
}

static void add_table(run *r, const json_t *stack) {
    tlm_text title = {0};
    tlm_text_printf(&title, "%s: %s", or_none(row_text(stack, "type")),
                    figure_of_amount(row_number(stack, "count"), "journals").text);
    json_t *table =
        run_table(r, tlm_text_string(&title), json_incref(json_object_get(stack, "journals")),
                  (table_column[]){{"build", "Build", .format = FORMAT_WORD},
                                   {"command", "To replay it", .format = FORMAT_CODE},
                                   {0}});
    json_object_set(table, "listing", json_object_get(stack, "frames"));
    tlm_text_free(&title);
}

bool journals_add_stacks(run *r) {
    const char *folder = r->lines.source->journals;
    stacks all = {.r = r, .by_signature = json_object(), .symbols.places = (const char *[]){NULL}};
    input_files files = input_find(&folder, 1);
    bool succeeded = true;
    for (const input_file *file = files.items; succeeded && file < files.items + files.count;
         file++) {
        const char *path = file->path ? file->path : file->spool;
        if (file->error)
            succeeded = ask_fail(r->lines.error, "--journals: %s: %s", path,
                                 tlm_describe_error(file->error).text);
        else if (!(file->spool && tlm_spool_is_live(file->spool)) && is_journal(path))
            add_journal(&all, path);
    }
    json_t *list = json_array();
    for (void *at = json_object_iter(all.by_signature); at;
         at = json_object_iter_next(all.by_signature, at))
        json_array_append(list, json_object_iter_value(at));
    json_object_set_new(r->answer, "stacks", rows_by_rank(list, most_first));
    EACH_ROW(stack, json_object_get(r->answer, "stacks")) add_table(r, stack);
    if (json_array_size(list) == 0) run_note(r, "No journal in %s ends in a crash.", folder);

    json_decref(list);
    json_decref(all.by_signature);
    input_files_free(&files);
    report_symbols_free(&all.symbols);
    tlm_json_parser_free(&all.header_parser);
    tlm_json_parser_free(&all.failure_parser);
    tlm_text_free(&all.scratch);
    return succeeded;
}
