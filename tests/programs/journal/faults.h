/// Real faults, and the signal handlers that a game's host may have.
#ifndef TESTS_PROGRAMS_JOURNAL_FAULTS_H
#define TESTS_PROGRAMS_JOURNAL_FAULTS_H

#include <telemetry/base.h>

/// Each does nothing for a name that it does not know.
void cause_fault(telemetry *t, const char *name);
void install_host(const char *name);

#endif
