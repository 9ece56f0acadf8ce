#include "c_names.h"
#include "generate.h"

#include <inttypes.h>
#include <string.h>

static const char opening[] =
    "// Generated from the game's catalogue by telemetry. Change the catalogue, not this file.\n"
    "#ifndef TLM_GENERATED_EVENTS_H\n"
    "#define TLM_GENERATED_EVENTS_H\n"
    "\n"
    "#include <telemetry/telemetry.h>\n"
    "\n"
    "#ifdef __cplusplus\n"
    "#define TLM_ZEROED {}\n"
    "#define TLM_ASSERT static_assert\n"
    "#else\n"
    "#define TLM_ZEROED\n"
    "#define TLM_ASSERT _Static_assert\n"
    "#endif\n"
    "\n"
    "#ifdef __GNUC__\n"
    "#define TLM_MAY_BE_UNUSED __attribute__((unused))\n"
    "#else\n"
    "#define TLM_MAY_BE_UNUSED\n"
    "#endif\n";

static const char closing[] = "\n"
                              "#undef TLM_ZEROED\n"
                              "#undef TLM_ASSERT\n"
                              "#undef TLM_MAY_BE_UNUSED\n"
                              "\n"
                              "#endif\n";

static const struct {
    const char *declared; ///< With what parts it from a name
    const char *pointer;
    const char *constant;
} c_types[] = {
    [TELEMETRY_TYPE_BOOL] = {"bool ", "const bool *", "TELEMETRY_TYPE_BOOL"},
    [TELEMETRY_TYPE_INT] = {"int64_t ", "const int64_t *", "TELEMETRY_TYPE_INT"},
    [TELEMETRY_TYPE_UINT] = {"uint64_t ", "const uint64_t *", "TELEMETRY_TYPE_UINT"},
    [TELEMETRY_TYPE_FLOAT] = {"float ", "const float *", "TELEMETRY_TYPE_FLOAT"},
    [TELEMETRY_TYPE_DOUBLE] = {"double ", "const double *", "TELEMETRY_TYPE_DOUBLE"},
    [TELEMETRY_TYPE_STRING] = {"const char *", "const char *const *", "TELEMETRY_TYPE_STRING"},
    [TELEMETRY_TYPE_ENUM] = {NULL, NULL, "TELEMETRY_TYPE_ENUM"},
    [TELEMETRY_TYPE_ID] = {"telemetry_id ", "const telemetry_id *", "TELEMETRY_TYPE_ID"},
    [TELEMETRY_TYPE_VEC2] = {"telemetry_vec2 ", "const telemetry_vec2 *", "TELEMETRY_TYPE_VEC2"},
    [TELEMETRY_TYPE_VEC3] = {"telemetry_vec3 ", "const telemetry_vec3 *", "TELEMETRY_TYPE_VEC3"},
};

static const char *const c_shapes[] = {
    [TELEMETRY_SHAPE_SINGLE] = "TELEMETRY_SHAPE_SINGLE",
    [TELEMETRY_SHAPE_ARRAY] = "TELEMETRY_SHAPE_ARRAY",
    [TELEMETRY_SHAPE_MAP] = "TELEMETRY_SHAPE_MAP",
};

static const char *flags(bool varies) {
    return varies ? "TELEMETRY_FLAG_VARIES" : "0";
}

/// A last backslash, or the trigraph for one, would pull the next line into the comment.
static void add_comment_text(tlm_text *out, const char *text) {
    for (const char *c = text; *c; c++) {
        if (c[0] == '?' && c[1] == '?') continue;
        tlm_text_add(out, *c == '\\' ? "/" : c, 1);
    }
}

static void write_enum(tlm_text *out, const catalogue_event *event, const catalogue_field *field) {
    code_name type = c_enum(event, field);
    tlm_text_printf(out, "typedef enum %s {\n    %s = 0,\n", type.text,
                    c_label(event, field, UNSET_LABEL).text);
    for (size_t i = 0; i < field->label_count; i++) {
        tlm_text_printf(out, "    %s,\n", c_label(event, field, field->labels[i]).text);
    }
    tlm_text_printf(out, "} %s;\n", type.text);
    tlm_text_printf(out, "TLM_ASSERT(sizeof(%s) == 4, \"enums must have 32 bits\");\n", type.text);
    tlm_text_printf(out, "static const char *const tlm_generated_labels_%s_%s[] = {", event->name,
                    field->name);
    for (size_t i = 0; i < field->label_count; i++) {
        tlm_text_printf(out, "%s\"%s\"", i ? ", " : "", field->labels[i]);
    }
    tlm_text_add_string(out, "};\n\n");
}

static void write_member_type(tlm_text *out, const catalogue_event *event,
                              const catalogue_field *field) {
    bool is_enum = field->type == TELEMETRY_TYPE_ENUM;
    if (field->shape == TELEMETRY_SHAPE_SINGLE) {
        if (is_enum) tlm_text_printf(out, "%s ", c_enum(event, field).text);
        if (!is_enum) tlm_text_add_string(out, c_types[field->type].declared);
        return;
    }
    bool is_map = field->shape == TELEMETRY_SHAPE_MAP;
    tlm_text_add_string(out, "struct { ");
    if (is_map) tlm_text_printf(out, "%skeys; ", c_types[field->key_type].pointer);
    if (is_enum) tlm_text_printf(out, "const %s *", c_enum(event, field).text);
    if (!is_enum) tlm_text_add_string(out, c_types[field->type].pointer);
    tlm_text_printf(out, "%s; size_t count; } ", is_map ? "values" : "items");
}

static void write_member(tlm_text *out, const catalogue_event *event,
                         const catalogue_field *field) {
    tlm_text_add_string(out, "    ");
    write_member_type(out, event, field);
    tlm_text_printf(out, "%s TLM_ZEROED;", c_member(field).text);
    if (*field->description || *field->unit) tlm_text_add_string(out, " ///< ");
    add_comment_text(out, field->description);
    if (*field->unit) {
        tlm_text_add_string(out, *field->description ? " (" : "(");
        add_comment_text(out, field->unit);
        tlm_text_add_string(out, ")");
    }
    tlm_text_add_string(out, "\n");
}

static void write_struct(tlm_text *out, const catalogue_event *event) {
    code_name type = c_struct(event);
    tlm_text_add_string(out, "/// ");
    add_comment_text(out, event->question);
    if (event->from_library) tlm_text_add_string(out, " The library emits this by itself.");
    tlm_text_printf(out, "\ntypedef struct %s {\n", type.text);
    for (size_t i = 0; i < event->field_count; i++) write_member(out, event, &event->fields[i]);
    if (event->field_count == 0) tlm_text_add_string(out, "    char unused_ TLM_ZEROED;\n");
    tlm_text_printf(out, "} %s;\n\n", type.text);
}

static void write_member_row(tlm_text *out, const catalogue_event *event,
                             const catalogue_field *field) {
    tlm_text_printf(out, "    {\"%s\", %u, %s, %s, %s, offsetof(%s, %s), %u, ", field->name,
                    (unsigned)strlen(field->name), c_types[field->type].constant,
                    c_shapes[field->shape],
                    field->shape == TELEMETRY_SHAPE_MAP ? c_types[field->key_type].constant : "0",
                    c_struct(event).text, c_member(field).text, (unsigned)field->label_count);
    if (field->labels) tlm_text_printf(out, "tlm_generated_labels_%s_%s", event->name, field->name);
    tlm_text_printf(out, "%s, %s},\n", field->labels ? "" : "NULL", flags(field->varies));
}

static void write_tables(tlm_text *out, const catalogue_event *event) {
    if (event->field_count) {
        tlm_text_printf(out, "static const telemetry_member tlm_generated_members_%s[] = {\n",
                        event->name);
        for (size_t i = 0; i < event->field_count; i++)
            write_member_row(out, event, &event->fields[i]);
        tlm_text_add_string(out, "};\n");
    }
    tlm_text_printf(out,
                    "static const telemetry_event_type tlm_generated_type_%s = {\n"
                    "    sizeof(telemetry_event_type), %s, \"%s\", %u, %u, %s%s, ",
                    event->name, flags(event->varies), event->name, (unsigned)strlen(event->name),
                    (unsigned)event->field_count,
                    event->field_count ? "tlm_generated_members_" : "NULL",
                    event->field_count ? event->name : "");
    tlm_text_add_double(out, event->sample_rate);
    // The size tells apart two modules that pack the struct differently.
    tlm_text_printf(out, ", %luu, NULL, 0x%016" PRIx64 "u + sizeof(%s)};\n\n",
                    (unsigned long)event->max_per_s, catalogue_fingerprint(event),
                    c_struct(event).text);
}

static void write_functions(tlm_text *out, const catalogue_event *event) {
    code_name type = c_struct(event);
    code_name function = c_function(event);
    tlm_text_printf(
        out,
        "static inline void %s(telemetry *t, const %s *e) {\n"
        "    if (telemetry_is_on(t)) telemetry_emit_typed(t, &tlm_generated_type_%s, e);\n"
        "}\n",
        function.text, type.text, event->name);
    tlm_text_printf(out,
                    "#ifdef __cplusplus\n"
                    "static inline void telemetry_emit_event(telemetry *t, const %s &e) {\n"
                    "    %s(t, &e);\n"
                    "}\n"
                    "#endif\n",
                    type.text, function.text);
}

static void write_event(tlm_text *out, const catalogue_event *event) {
    tlm_text_printf(out, "\n#define %s \"%s\"\n\n", c_constant(event).text, event->name);
    for (size_t i = 0; i < event->field_count; i++) {
        if (event->fields[i].labels) write_enum(out, event, &event->fields[i]);
    }
    write_struct(out, event);
    write_tables(out, event);
    write_functions(out, event);
}

static void write_catalogue(tlm_text *out, const catalogue *c) {
    tlm_text_add_string(out,
                        "\nstatic const telemetry_event_type *const tlm_generated_types[] = {\n");
    for (size_t i = 0; i < c->coded_count; i++) {
        tlm_text_printf(out, "    &tlm_generated_type_%s,\n", c->events[i].name);
    }
    tlm_text_printf(
        out,
        "};\n\n"
        "/// For `telemetry_config.catalogue`.\n"
        "static const telemetry_catalogue telemetry_game_catalogue TLM_MAY_BE_UNUSED = {\n"
        "    tlm_generated_types, %u};\n",
        (unsigned)c->coded_count);
}

static bool has_vectors(const catalogue *c) {
    for (const catalogue_event *e = c->events; e < c->events + c->coded_count; e++) {
        for (size_t i = 0; i < e->field_count; i++) {
            if (catalogue_axis_count(e->fields[i].type)) return true;
        }
    }
    return false;
}

/// Release 0.1.0 had no vectors, so the struct of an event called `vec2` was `telemetry_vec2`.
/// A catalogue that has no use for the library's type keeps that name.
static void write_released_name(tlm_text *out, const catalogue *c, const char *name) {
    const catalogue_event *event = catalogue_find_event(c, name, strlen(name));
    if (event && !has_vectors(c))
        tlm_text_printf(out, "\n#define telemetry_%s %s\n", name, c_struct(event).text);
}

void catalogue_write_c(const catalogue *c, tlm_text *out) {
    tlm_text_add_string(out, opening);
    for (size_t i = 0; i < c->coded_count; i++) write_event(out, &c->events[i]);
    write_catalogue(out, c);
    write_released_name(out, c, "vec2");
    write_released_name(out, c, "vec3");
    tlm_text_add_string(out, closing);
}
