/// What is compared: the command line's flags, checked against the names that the files have.
#ifndef TOOLS_COMPARE_PLAN_H
#define TOOLS_COMPARE_PLAN_H

#include "cli/arguments.h"
#include "compare/match.h"
#include "compare/table.h"

typedef struct check_member {
    telemetry_span name; ///< Terminated too
    leeway allowed;
    size_t tolerance_name_size; ///< Of the name that gave the tolerance; the longest wins
} check_member;

/// A block, or a value, which is a block of one.
typedef struct check {
    telemetry_span name; ///< Its members' names, joined with spaces
    check_member *members;
    size_t member_count;
    double required;
} check;

typedef struct plan {
    const cli_arguments *arguments;
    selection wanted;
    cli_names named, mentioned;

    check *checks;
    size_t check_capacity;
    cli_names check_names; ///< One for each check
    cli_names compared;    ///< The members of every check
    cli_names unshared;    ///< Would be compared, if the trace had them
} plan;

/// Reads the flags and fills in `wanted`. Each of these two prints an error and returns false for
/// a wrong call. Free the plan either way.
bool plan_begin(plan *p, const cli_arguments *arguments);

/// Makes the checks, of which there is at least one.
bool plan_finish(plan *p, const table *recording, const table *trace);

void plan_free(plan *p);

#endif
