#include "report/print.h"

#include "page/chart.h"
#include "page/html.h"
#include "report/words.h"
#include "report_style.h"

#include <math.h>

#define MAX_BARS 16

static void add_words(report_printer *p, report_words_fn *describe, const tlm_json *value) {
    tlm_text words = {0};
    describe(&words, value);
    html_add(&p->out, "%s", tlm_text_string(&words));
    tlm_text_free(&words);
}

static void begin_card(report_printer *p, const char *title, bool is_wide) {
    html_add(&p->out, "<section class=\"%s\"><h2>%s</h2>\n", is_wide ? "card wide" : "card", title);
}

static void end_card(report_printer *p) {
    html_add(&p->out, "</section>\n");
}

static void add_start(report_printer *p) {
    const report_session *session = p->session;
    tlm_text process = {0};
    report_add_process(&process, session->header, session->has_seed ? &session->seed : NULL);
    html_add(&p->out, "<p class=\"note\">");
    add_words(p, report_add_command, session->header);
    bool is_abrupt =
        !session->end || tlm_json_string_is(tlm_json_get(session->end, "reason"), "exception");
    html_add(&p->out, "<br>%s</p>\n<p class=\"%s\">Ended: ", tlm_text_string(&process),
             is_abrupt ? "finding alarm" : "finding");
    add_words(p, report_add_ending, session->end);
    html_add(&p->out, "</p>\n");
    tlm_text_free(&process);
}

static void add_count_tile(report_printer *p, const char *label, uint64_t count, bool is_trouble) {
    html_add_tile(&p->out, label, figure_of((double)count, NULL).text, NULL,
                  is_trouble && count > 0);
}

static void add_tiles(report_printer *p) {
    const report_session *session = p->session;
    const report_pace *pace = &session->pace;
    html_add(&p->out, "<dl class=\"tiles\">\n");
    add_count_tile(p, "Frames", session->frames, false);
    if (pace->total_ms > 0) {
        double seconds = pace->total_ms / 1000;
        html_add_tile(&p->out, "Length", report_clock(seconds).text,
                      figure_of((double)pace->count / seconds, "fps").text, false);
        html_add_tile(&p->out, "Median frame",
                      figure_of(report_pace_quantile_ms(pace, 0.5), "ms").text, NULL, false);
        html_add_tile(&p->out, "Worst frame", figure_of(pace->slowest[0].ms, "ms").text, NULL,
                      pace->slowest[0].is_stall);
        add_count_tile(p, "Stalls", pace->stalls, true);
    }
    add_count_tile(p, "Exceptions", session->exceptions.total, true);
    if (session->damaged_lines) add_count_tile(p, "Damaged lines", session->damaged_lines, true);
    html_add(&p->out, "</dl>\n");
}

static void add_timeline(report_printer *p) {
    const report_pace *pace = &p->session->pace;
    double worst_ms = pace->slowest[0].ms;
    double top_ms = pace->count ? fmin(worst_ms, 5 * report_pace_quantile_ms(pace, 0.9)) : 0;
    if (top_ms == 0) top_ms = worst_ms;
    begin_card(p, "Timeline", true);
    if (pace->count == 0) html_add(&p->out, "<p>No frame times were recorded.</p>\n");
    report_timeline_draw(&p->out, p->session->timeline, p->session->frames, top_ms);
    html_add(&p->out, "<footer class=\"note\">Point at a dot or a tick for its frame.%s</footer>\n",
             top_ms < worst_ms ? " A frame too long for the chart stops at its top." : "");
    end_card(p);
}

static void begin_row(report_printer *p, report_stamp stamp) {
    report_flush(p->file, &p->out);
    html_add(&p->out, "<tr><td class=\"number\">%s</td><td class=\"number\">frame %.0f</td>",
             stamp.t > 0 || p->session->has_times ? report_clock(stamp.t).text : "",
             (double)stamp.frame);
    html_add(&p->out, "<td class=\"words\">");
}

static void add_list(report_printer *p, report_list *list, report_words_fn *describe) {
    html_add(&p->out, "<table>\n");
    for (report_entry entry = {0}; report_list_next(list, &entry);) {
        if (entry.left_out > 0)
            html_add(&p->out, "<tr><td class=\"note\" colspan=\"3\">… and %s</td></tr>\n",
                     figure_of((double)entry.left_out, "more").text);
        begin_row(p, entry.stamp);
        add_words(p, describe, entry.value);
        if (entry.occurrences > 1)
            html_add(&p->out, " (%s)", report_counted(entry.occurrences, "time").text);
        html_add(&p->out, "</td></tr>\n");
        telemetry_span lines = report_traceback(p->session->options.symbols, entry.value);
        if (lines.size > 0)
            html_add(&p->out, "<tr><td colspan=\"3\"><pre>%.*s</pre></td></tr>\n", (int)lines.size,
                     lines.data);
    }
    html_add(&p->out, "</table>\n");
}

static void add_bars(report_printer *p, const report_tally *tally, const char *unit) {
    chart_bar bars[MAX_BARS];
    size_t count = tally->count < MAX_BARS ? tally->count : MAX_BARS;
    for (size_t i = 0; i < count; i++)
        bars[i] = (chart_bar){tally->amounts[i].name.data, tally->amounts[i].value,
                              .whole = tally->total};
    chart_bars(&p->out, bars, count, unit);
    if (count < tally->count)
        html_add(&p->out, "<p class=\"note\">… and %s</p>\n",
                 report_counted(tally->count - count, "more name").text);
}

static void add_pace(report_printer *p) {
    const report_pace *pace = &p->session->pace;
    if (pace->count == 0) return;
    begin_card(p, "Slowest frames", pace->phases_ms.count == 0);
    html_add(&p->out, "<table>\n");
    for (size_t i = 0; i < pace->slowest_count; i++) {
        begin_row(p, pace->slowest[i].stamp);
        html_add(&p->out, "%s</td></tr>\n", report_milliseconds(pace->slowest[i].ms).text);
    }
    html_add(&p->out, "</table>\n");
    end_card(p);
    if (pace->phases_ms.count == 0) return;
    begin_card(p, "Where the time went", false);
    add_bars(p, &pace->phases_ms, "ms");
    end_card(p);
}

/// `tally` may be NULL.
static void add_records(report_printer *p, figure title, const report_tally *tally,
                        report_list *list, report_words_fn *describe) {
    if (list->count == 0 && !(tally && tally->count > 0)) return;
    begin_card(p, title.text, true);
    if (tally) add_bars(p, tally, NULL);
    add_list(p, list, describe);
    end_card(p);
}

static void add_failures(report_printer *p, report_failures *failures, const char *noun,
                         report_words_fn *describe) {
    add_records(p, report_counted(failures->total, noun), NULL, &failures->distinct, describe);
}

static void add_panel(report_printer *p, const tlm_json *section) {
    if (!tlm_json_is(section, TLM_JSON_OBJECT) || !tlm_json_first(section)) return;
    html_add(&p->out, "<figure><h4>");
    add_words(p, report_add_value, tlm_json_key(section));
    html_add(&p->out, "</h4><table>\n");
    TLM_JSON_EACH(member, section) {
        html_add(&p->out, "<tr><td class=\"note\">");
        add_words(p, report_add_value, tlm_json_key(member));
        html_add(&p->out, "</td><td class=\"words\">");
        add_words(p, report_add_value, member);
        html_add(&p->out, "</td></tr>\n");
    }
    html_add(&p->out, "</table></figure>\n");
}

static void add_state(report_printer *p) {
    report_entry last = {0};
    const tlm_json *sections =
        report_list_next(&p->session->states, &last) ? tlm_json_get(last.value, "sections") : NULL;
    if (!tlm_json_is(sections, TLM_JSON_OBJECT)) return;
    begin_card(p, "The application", true);
    html_add(&p->out, "<p class=\"note\">At %s, frame %.0f: the last of %s.</p>\n",
             report_clock(last.stamp.t).text, (double)last.stamp.frame,
             report_counted(p->session->states.count, "sample").text);
    html_add(&p->out, "<div class=\"panels\">\n");
    TLM_JSON_EACH(section, sections) add_panel(p, section);
    html_add(&p->out, "</div>\n");
    end_card(p);
}

static void add_setup(report_printer *p) {
    const tlm_json *settings = tlm_json_get(p->session->header, "settings");
    const tlm_json *environment = tlm_json_get(p->session->header, "environment");
    if (!tlm_json_first(settings) && !tlm_json_first(environment)) return;
    begin_card(p, "Started with", true);
    html_add(&p->out, "<div class=\"panels few\">\n");
    add_panel(p, settings);
    add_panel(p, environment);
    html_add(&p->out, "</div>\n");
    end_card(p);
}

void report_print_page(report_printer *p, const char *journal_name) {
    report_session *s = p->session;
    html_begin(&p->out, journal_name);
    tlm_text_printf(&p->out, "<style>\n%s</style>\n", report_style[0].text);
    add_start(p);
    add_tiles(p);
    html_add(&p->out, "<div class=\"cards\">\n");
    add_timeline(p);
    add_records(p, (figure){"Truncated"}, NULL, &s->truncations, report_add_truncation);
    add_pace(p);
    add_failures(p, &s->exceptions, "exception", report_add_exception);
    add_records(p, report_counted(s->marks.count, "mark"), &s->mark_names, &s->marks,
                report_add_mark);
    add_failures(p, &s->warnings, "warning", report_add_log);
    add_failures(p, &s->notes, "note", report_add_log);
    add_records(p, report_counted((uint64_t)s->input_types.total, "input"), &s->input_types,
                &s->inputs, report_add_input);
    add_state(p);
    add_setup(p);
    html_add(&p->out, "</div>\n");
    html_end(&p->out);
}
