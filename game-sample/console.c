#include "game.h"

#include <string.h>

void console_show(console *c, const char *text) {
    while (*text) {
        size_t size = strcspn(text, "\n");
        if (size >= CONSOLE_ROW_SIZE) size = CONSOLE_ROW_SIZE - 1;
        memmove(c->rows[0], c->rows[1], sizeof c->rows - sizeof c->rows[0]);
        snprintf(c->rows[CONSOLE_ROWS - 1], CONSOLE_ROW_SIZE, "%.*s", (int)size, text);
        text += size + (text[size] == '\n');
    }
}

static void run_due_commands(game *g, const char *line, script_cursor *cursor) {
    char command[CONSOLE_LINE_SIZE];
    while (!g->is_closing && script_next(line, cursor, g->clock.frame, command))
        run_command(g, command);
}

void console_run(game *g, const char *line) {
    console *c = &g->peer.console;
    script_cursor cursor = {0};
    if (!line) return;
    run_due_commands(g, line, &cursor);
    if (!line[cursor.offset]) return;
    snprintf(c->waiting, sizeof c->waiting, "%s", line + cursor.offset);
    c->cursor = (script_cursor){.wake_frame = cursor.wake_frame};
}

void console_resume(game *g) {
    run_due_commands(g, g->peer.console.waiting, &g->peer.console.cursor);
}

static void submit(game *g) {
    console *c = &g->peer.console;
    char line[CONSOLE_LINE_SIZE];
    memcpy(line, c->typed, sizeof line);
    c->typed[0] = '\0';
    console_show(c, line);
    console_run(g, line);
}

static void edit(console *c, const telemetry_input *input) {
    size_t size = strlen(c->typed);
    if (is_key_down(input, "<backspace>") && size > 0) c->typed[size - 1] = '\0';
    if (input->type != TELEMETRY_INPUT_KEYPRESS) return;
    for (const char *letter = input->key; *letter && size + 1 < sizeof c->typed; letter++) {
        if (*letter < ' ' || *letter > '~' || *letter == '`') continue;
        c->typed[size++] = *letter;
        c->typed[size] = '\0';
    }
}

bool console_handle(game *g, const telemetry_input *input) {
    console *c = &g->peer.console;
    if (is_key_down(input, "`") || is_key_down(input, "<f1>")) {
        c->is_open = !c->is_open;
        return true;
    }
    if (!c->is_open) return false;
    if (is_key_down(input, "<escape>")) c->is_open = false;
    if (is_key_down(input, "<return>")) submit(g);
    edit(c, input);
    return true;
}
