#include "cli/console.h"

#include "cli/memory.h"

#include <jansson.h>

static void add_value(tlm_text *text, json_t *value, int depth);

static void add_line_break(tlm_text *text, int depth) {
    tlm_text_printf(text, "\n%*s", 2 * depth, "");
}

static void add_object(tlm_text *text, json_t *object, int depth) {
    const char *separator = "";
    tlm_text_add_string(text, "{");
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        tlm_text_add_string(text, separator);
        add_line_break(text, depth + 1);
        tlm_text_add_json_string(text, json_object_iter_key(at), json_object_iter_key_len(at));
        tlm_text_add_string(text, ": ");
        add_value(text, json_object_iter_value(at), depth + 1);
        separator = ",";
    }
    if (*separator) add_line_break(text, depth);
    tlm_text_add_string(text, "}");
}

static void add_array(tlm_text *text, json_t *array, int depth) {
    tlm_text_add_string(text, "[");
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (i) tlm_text_add_string(text, ",");
        add_line_break(text, depth + 1);
        add_value(text, json_array_get(array, i), depth + 1);
    }
    if (json_array_size(array)) add_line_break(text, depth);
    tlm_text_add_string(text, "]");
}

// jansson's own writer gives 0.10000000000000001 for 0.1, and lets C1 controls through.
static void add_value(tlm_text *text, json_t *value, int depth) {
    switch (json_typeof(value)) {
    case JSON_OBJECT: add_object(text, value, depth); break;
    case JSON_ARRAY: add_array(text, value, depth); break;
    case JSON_STRING:
        tlm_text_add_json_string(text, json_string_value(value), json_string_length(value));
        break;
    case JSON_INTEGER: tlm_text_printf(text, "%lld", (long long)json_integer_value(value)); break;
    case JSON_REAL: tlm_text_add_double(text, json_real_value(value)); break;
    case JSON_TRUE: tlm_text_add_string(text, "true"); break;
    case JSON_FALSE: tlm_text_add_string(text, "false"); break;
    case JSON_NULL: tlm_text_add_string(text, "null"); break;
    }
}

void cli_print_json(json_t *value) {
    if (!value) cli_out_of_memory();
    tlm_text text = {0};
    add_value(&text, value, 0);
    tlm_text_add_string(&text, "\n");
    if (text.failed) cli_out_of_memory();
    cli_write(text.data, text.size);
    tlm_text_free(&text);
    json_decref(value);
}

json_t *cli_json_string(const char *data, size_t size) {
    json_t *string = json_stringn(size ? data : "", size);
    if (string) return string;
    tlm_text quoted = {0};
    tlm_text_add_json_string(&quoted, data, size);
    string = json_loadb(quoted.data, quoted.size, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    tlm_text_free(&quoted);
    if (!string) cli_out_of_memory();
    return string;
}
