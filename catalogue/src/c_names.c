#include "c_names.h"

#include "library_names.h"

#include <stdio.h>
#include <string.h>

static const char keywords[] =
    // C, to C23
    " alignas alignof asm auto bool break case char complex const constexpr continue default do "
    "double else enum extern false float for goto if imaginary inline int long noreturn nullptr "
    "register restrict return short signed sizeof static static_assert struct switch thread_local "
    "true typedef typeof typeof_unqual union unsigned void volatile while "
    // C++, to C++26
    "and and_eq bitand bitor catch char8_t char16_t char32_t class co_await co_return co_yield "
    "compl concept const_cast consteval constinit contract_assert decltype delete dynamic_cast "
    "explicit export friend mutable namespace new noexcept not not_eq operator or or_eq private "
    "protected public reinterpret_cast requires static_cast template this throw try typeid "
    "typename using virtual wchar_t xor xor_eq "
    // Macros of compilers, libc, Windows and Qt
    "i386 linux mips sparc sun unix "
    "errno h_addr h_errno math_errhandling s_addr sa_handler sa_sigaction sched_priority "
    "si_addr si_pid si_status si_value st_atime st_ctime st_mtime stderr stdin stdout "
    "cdecl environ exception_code exception_info far hyper interface near pascal small "
    "emit foreach forever signals slots "
    // Types of other members, whose meaning C++ does not let a member change
    "int64_t size_t uint64_t ";

static bool is_among(const char *words, const code_name *name) {
    char spaced[sizeof name->text + 2];
    snprintf(spaced, sizeof spaced, " %s ", name->text);
    return strstr(words, spaced) != NULL;
}

static code_name with_underscore(code_name name) {
    name.text[strlen(name.text)] = '_';
    return name;
}

static code_name joined(const char *prefix, const char *event, const char *field,
                        const char *label) {
    code_name name = {""};
    snprintf(name.text, sizeof name.text - 1, "%s_%s%s%s%s%s", prefix, event, *field ? "_" : "",
             field, *label ? "_" : "", label);
    return name;
}

static code_name upper_case(code_name name) {
    for (char *c = name.text; *c; c++) {
        if (*c >= 'a' && *c <= 'z') *c = (char)(*c - 'a' + 'A');
    }
    return name;
}

static code_name clear_of_library(code_name name) {
    bool is_taken = strcmp(name.text, "telemetry_game_catalogue") == 0;
    for (const char *const *taken = library_names; *taken && !is_taken; taken++) {
        is_taken = strcmp(name.text, *taken) == 0;
    }
    return is_taken ? with_underscore(name) : name;
}

code_name c_constant(const catalogue_event *event) {
    return clear_of_library(upper_case(joined("telemetry_event", event->name, "", "")));
}

code_name c_struct(const catalogue_event *event) {
    return clear_of_library(joined("telemetry", event->name, "", ""));
}

code_name c_function(const catalogue_event *event) {
    return clear_of_library(joined("telemetry_emit", event->name, "", ""));
}

code_name c_member(const catalogue_field *field) {
    code_name name = {""};
    snprintf(name.text, sizeof name.text - 1, "%s", field->name);
    bool may_name_a_type = strncmp(field->name, "telemetry_", strlen("telemetry_")) == 0;
    return may_name_a_type || is_among(keywords, &name) ? with_underscore(name) : name;
}

code_name c_enum(const catalogue_event *event, const catalogue_field *field) {
    return clear_of_library(joined("telemetry", event->name, field->name, ""));
}

code_name c_label(const catalogue_event *event, const catalogue_field *field, const char *label) {
    return clear_of_library(upper_case(joined("telemetry", event->name, field->name, label)));
}
