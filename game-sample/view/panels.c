// What opens over the game: the settings, the developer overlay and the console.
#include "view/view.h"

#include <string.h>

enum {
    MARGIN = 12,
    PANEL_ALPHA = 220,
    OVERLAY_LETTERS = 36,
    OVERLAY_WIDTH = OVERLAY_LETTERS * LETTER_WIDTH + 2 * MARGIN
};

static void draw_menu(canvas *c, const settings *s) {
    int32_t bottom = MENU_TOP + MENU_ROWS * MENU_ROW_HEIGHT;
    shade(c, (box){0, 0, CANVAS_WIDTH, CANVAS_HEIGHT}, NIGHT, 110);
    shade(
        c,
        (box){MENU_LEFT - MARGIN, MENU_TOP - 48, MENU_WIDTH + 2 * MARGIN, bottom - MENU_TOP + 120},
        NIGHT, PANEL_ALPHA);
    draw_text(c, MENU_LEFT + MARGIN, MENU_TOP - 30, GOLD, "Settings");
    for (int32_t row = 0; row < MENU_ROWS; row++) {
        int32_t y = MENU_TOP + row * MENU_ROW_HEIGHT;
        if (row == s->menu_row) fill(c, (box){MENU_LEFT, y, MENU_WIDTH, MENU_ROW_HEIGHT}, 0x3a3f58);
        draw_text(c, MENU_LEFT + MARGIN, y + 8, INK,
                  row == MENU_QUIT ? "Quit" : setting_label(row));
        const char *value = row == MENU_QUIT ? "" : setting_value_name(s, row);
        draw_text(c, MENU_LEFT + MENU_WIDTH - MARGIN - text_width(value), y + 8, GOLD, value);
    }
    draw_text(c, MENU_LEFT + MARGIN, bottom + 14, FAINT, "Play data is what happens in a game,");
    draw_text(c, MENU_LEFT + MARGIN, bottom + 14 + LINE_HEIGHT, FAINT,
              "never who you are or what you type.");
}

typedef struct overlay {
    canvas *canvas;
    int32_t line;
    char title[64];
} overlay;

/// How much of `text` goes on one line, which ends between words where it can.
static int letters_that_fit(const char *text) {
    if (strlen(text) <= OVERLAY_LETTERS) return (int)strlen(text);
    for (int size = OVERLAY_LETTERS; size > OVERLAY_LETTERS / 2; size--)
        if (text[size] == ' ') return size;
    return OVERLAY_LETTERS;
}

/// Fills the right edge from the top, and then a second column.
static void add_line(overlay *o, colour paint, const char *text) {
    enum { TOP = 30, LINES = (CANVAS_HEIGHT - 2 * TOP) / LINE_HEIGHT };
    do {
        char part[OVERLAY_LETTERS + 1];
        snprintf(part, sizeof part, "%.*s", letters_that_fit(text), text);
        box row = {CANVAS_WIDTH - (1 + o->line / LINES) * OVERLAY_WIDTH,
                   TOP + o->line % LINES * LINE_HEIGHT, OVERLAY_WIDTH, LINE_HEIGHT};
        shade(o->canvas, row, NIGHT, PANEL_ALPHA);
        draw_text(o->canvas, row.x + MARGIN, row.y + 2, paint, part);
        o->line++;
        text += strlen(part);
    } while (*text);
}

static void add_row(void *user, const char *title, const char *key, const char *value) {
    overlay *o = user;
    if (strcmp(title, o->title) != 0) add_line(o, GOLD, title);
    snprintf(o->title, sizeof o->title, "%s", title);
    char text[TELEMETRY_VERDICT_SIZE];
    snprintf(text, sizeof text, " %-9s %s", key, value);
    add_line(o, INK, text);
}

static void draw_console(canvas *c, const console *shell) {
    int32_t y = MARGIN / 2;
    shade(c, (box){0, 0, CANVAS_WIDTH, (CONSOLE_ROWS + 1) * LINE_HEIGHT + MARGIN}, NIGHT,
          PANEL_ALPHA + 20);
    for (int32_t row = 0; row < CONSOLE_ROWS; row++, y += LINE_HEIGHT)
        draw_text(c, MARGIN, y, FAINT, shell->rows[row]);
    size_t size = strlen(shell->typed), room = CONSOLE_ROW_SIZE - 3;
    int32_t x = draw_text(c, MARGIN, y, GOLD, "> ");
    x = draw_text(c, x, y, INK, shell->typed + (size > room ? size - room : 0));
    draw_text(c, x, y, GOLD, "_");
}

void draw_panels(canvas *c, const game *g) {
    if (g->peer.settings.is_menu_open) draw_menu(c, &g->peer.settings);
    if (g->shows_overlay) telemetry_visit_sections(g->telemetry, add_row, &(overlay){.canvas = c});
    if (g->peer.console.is_open) draw_console(c, &g->peer.console);
}
