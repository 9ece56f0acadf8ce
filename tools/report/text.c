#include "report/print.h"

#include "cli/console.h"
#include "report/words.h"

#include <inttypes.h>

#define SHOWN_NAMES 40

static void end_line(report_printer *p) {
    tlm_text_add_string(&p->out, "\n");
    report_flush(p->file, &p->out);
}

static void print_members(report_printer *p, const char *label, const tlm_json *object) {
    if (!tlm_json_first(object)) return;
    tlm_text_printf(&p->out, "  %s: ", label);
    report_add_members(&p->out, object);
    end_line(p);
}

static void print_traceback(report_printer *p, const tlm_json *record) {
    telemetry_span lines = report_traceback(p->session->options.symbols, record);
    for (telemetry_span line; report_next_line(&lines, &line);) {
        tlm_text_add_string(&p->out, "      ");
        // Lua and Java indent their frames with a tab.
        for (; line.size > 0 && *line.data == '\t'; line.data++, line.size--)
            tlm_text_add_string(&p->out, "  ");
        cli_add_visible(&p->out, line.data, line.size);
        end_line(p);
    }
}

static void print_list(report_printer *p, report_list *list, report_words_fn *add_words) {
    for (report_entry entry = {0}; report_list_next(list, &entry) && !cli_output_failed();) {
        if (entry.left_out > 0)
            tlm_text_printf(&p->out, "  ... and %s\n",
                            figure_of((double)entry.left_out, "more").text);
        if (p->session->has_times)
            tlm_text_printf(&p->out, "  %s", report_clock(entry.stamp.t).text);
        tlm_text_printf(&p->out, "  frame %" PRIu64 "  ", entry.stamp.frame);
        add_words(&p->out, entry.value);
        if (entry.occurrences > 1)
            tlm_text_printf(&p->out, " (%s)", report_counted(entry.occurrences, "time").text);
        end_line(p);
        print_traceback(p, entry.value);
    }
}

static void print_start(report_printer *p) {
    const report_session *session = p->session;
    report_add_command(&p->out, session->header);
    if (p->out.size == 0) tlm_text_add_string(&p->out, "a script, with no start time or command");
    end_line(p);
    report_add_process(&p->out, session->header, session->has_seed ? &session->seed : NULL);
    if (p->out.size > 0) {
        cli_output_write(p->file, "  ", 2);
        end_line(p);
    }
    print_members(p, "settings", tlm_json_get(session->header, "settings"));
    print_members(p, "environment", tlm_json_get(session->header, "environment"));
    tlm_text_add_string(&p->out, "  ended: ");
    report_add_ending(&p->out, session->end);
    end_line(p);
    if (session->truncations.count == 0) return;
    tlm_text_add_string(&p->out, "\ntruncated:\n");
    print_list(p, &p->session->truncations, report_add_truncation);
}

static void print_tally(report_printer *p, const report_tally *tally, bool is_time) {
    for (size_t i = 0; i < tally->count && i < SHOWN_NAMES; i++) {
        const report_amount *amount = &tally->amounts[i];
        if (i > 0) tlm_text_add_string(&p->out, ", ");
        cli_add_visible(&p->out, amount->name.data, amount->name.size);
        if (is_time) {
            tlm_text_printf(&p->out, " %.0fms", amount->value);
        } else {
            tlm_text_printf(&p->out, " %s", figure_of(amount->value, NULL).text);
        }
    }
    if (tally->count > SHOWN_NAMES)
        tlm_text_printf(&p->out, ", and %s",
                        report_counted(tally->count - SHOWN_NAMES, "more name").text);
    end_line(p);
}

static void print_worst_stalls(report_printer *p, const report_pace *pace) {
    for (size_t i = 0; i < pace->slowest_count && pace->slowest[i].is_stall; i++) {
        tlm_text_printf(&p->out, "%s%s at frame %" PRIu64, i == 0 ? "  longest stalls: " : ", ",
                        report_milliseconds(pace->slowest[i].ms).text,
                        pace->slowest[i].stamp.frame);
    }
    if (p->out.size > 0) end_line(p);
}

static void print_frames(report_printer *p) {
    const report_pace *pace = &p->session->pace;
    tlm_text_printf(&p->out, "\n%s", report_counted(p->session->frames, "frame").text);
    if (pace->count == 0) {
        tlm_text_add_string(&p->out, "; no frame times were recorded\n");
        return;
    }
    if (pace->count < p->session->frames)
        tlm_text_printf(&p->out, "; times for %s", figure_of((double)pace->count, NULL).text);
    double seconds = pace->total_ms / 1000;
    tlm_text_printf(&p->out, " in %.*fs", seconds < 1 ? 3 : 1, seconds);
    if (seconds > 0) tlm_text_printf(&p->out, ", %.1f fps", (double)pace->count / seconds);
    tlm_text_printf(&p->out, "\n  median %s, worst %s, %s",
                    report_milliseconds(report_pace_quantile_ms(pace, 0.5)).text,
                    report_milliseconds(pace->slowest[0].ms).text,
                    report_counted(pace->stalls, "stall").text);
    end_line(p);
    if (pace->phases_ms.count > 0) {
        tlm_text_add_string(&p->out, "  where the time went: ");
        print_tally(p, &pace->phases_ms, true);
    }
    print_worst_stalls(p, pace);
}

static void print_failures(report_printer *p, report_failures *failures, const char *noun,
                           report_words_fn *add_words) {
    uint64_t distinct = failures->distinct.count;
    if (distinct == 0) return;
    tlm_text_printf(&p->out, "\n%s", report_counted(failures->total, noun).text);
    if (distinct != failures->total)
        tlm_text_printf(&p->out, ", %s", figure_of((double)distinct, "distinct").text);
    tlm_text_add_string(&p->out, ":\n");
    print_list(p, &failures->distinct, add_words);
}

static void print_marks(report_printer *p) {
    report_list *marks = &p->session->marks;
    if (marks->count == 0) return;
    tlm_text_printf(&p->out, "\n%s:\n", report_counted(marks->count, "mark").text);
    if (marks->count > marks->limit) {
        tlm_text_add_string(&p->out, "  ");
        print_tally(p, &p->session->mark_names, false);
    }
    print_list(p, marks, report_add_mark);
}

static void print_input(report_printer *p) {
    const report_tally *types = &p->session->input_types;
    if (types->count == 0) {
        tlm_text_add_string(&p->out, "\nno input was recorded\n");
        return;
    }
    tlm_text_printf(&p->out, "\ninput: %s -- ",
                    report_counted((uint64_t)types->total, "event").text);
    print_tally(p, types, false);
    print_list(p, &p->session->inputs, report_add_input);
}

static void print_state(report_printer *p) {
    report_entry last = {0};
    if (!report_list_next(&p->session->states, &last)) return;
    tlm_text_printf(&p->out, "\nthe application at %s (frame %" PRIu64 "), %s in the file:\n",
                    report_clock(last.stamp.t).text, last.stamp.frame,
                    report_counted(p->session->states.count, "sample").text);
    const tlm_json *sections = tlm_json_get(last.value, "sections");
    if (!tlm_json_is(sections, TLM_JSON_OBJECT)) return;
    TLM_JSON_EACH(section, sections) {
        tlm_text_add_string(&p->out, "  ");
        report_add_value(&p->out, tlm_json_key(section));
        tlm_text_add_string(&p->out, ": ");
        report_add_members(&p->out, section);
        end_line(p);
    }
}

void report_print_text(report_printer *p) {
    print_start(p);
    print_frames(p);
    print_failures(p, &p->session->exceptions, "exception", report_add_exception);
    print_marks(p);
    print_failures(p, &p->session->warnings, "warning", report_add_log);
    print_failures(p, &p->session->notes, "note", report_add_log);
    print_input(p);
    print_state(p);
}
