#include "page/frame.h"

#include "page/figure.h"
#include "page/html.h"

static void add_label(tlm_text *html, const char *class, const char *label, const char *unit) {
    html_add(html, "<div class=\"%s\">%s", class, label);
    if (unit && *unit) html_add(html, " (%s)", unit);
    html_add(html, "</div>\n");
}

static figure x_tick_text(const frame *area, double x) {
    return area->axes->x_is_unix_time ? figure_of_time(x, area->x.step) : figure_of_tick(x);
}

static void add_ticks(tlm_text *html, const frame *area) {
    for (int i = 0; i < scale_tick_count(area->y); i++) {
        double value = scale_tick(area->y, i), y = frame_y(area, value);
        html_add(html,
                 "<line class=\"grid\" x2=\"100%%\" y1=\"%.2f%%\" y2=\"%.2f%%\"/>"
                 "<text class=\"y\" x=\"-6\" y=\"%.2f%%\">%s</text>\n",
                 y, y, y, figure_of_tick(value).text);
    }
    for (int i = 0; i < scale_tick_count(area->x); i++) {
        double value = scale_tick(area->x, i), x = frame_x(area, value);
        html_add(html,
                 "<line class=\"tick\" x1=\"%.2f%%\" x2=\"%.2f%%\" y1=\"100%%\" y2=\"102%%\"/>"
                 "<text class=\"x\" x=\"%.2f%%\" y=\"100%%\" dy=\"18\">%s</text>\n",
                 x, x, x, x_tick_text(area, value).text);
    }
}

void frame_begin(tlm_text *html, const frame *area) {
    const chart_axes *axes = area->axes;
    html_add(html, "<div class=\"plot%s%s%s\">", area->is_to_scale ? " to-scale" : "",
             axes->is_small ? " small" : "", axes->hides_labels ? " bare" : "");
    if (!axes->hides_labels) add_label(html, "y-label", axes->y_label, axes->y_unit);
    html_add(html, "<svg role=\"img\" aria-label=\"%s by %s\"", axes->y_label, axes->x_label);
    if (area->is_to_scale)
        html_add(html, " style=\"aspect-ratio: %.3f\"",
                 (area->x.high - area->x.low) / (area->y.high - area->y.low));
    html_add(html, ">\n");
    add_ticks(html, area);
}

void frame_end(tlm_text *html, const frame *area) {
    const chart_axes *axes = area->axes;
    html_add(html, "</svg>");
    if (!axes->hides_labels) add_label(html, "x-label", axes->x_label, axes->x_unit);
    html_add(html, "</div>\n");
}
