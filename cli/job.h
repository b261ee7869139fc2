// One translation, from reading its inputs to writing its outputs.
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include "cli/inputs.h"
#include "cli/unmatched.h"

// With --link all inputs are one job; otherwise each is its own.
size_t cli_job_count(const Settings *settings, const Inputs *inputs);

// Jobs may run at the same time. Unless this is the only one, its warnings
// about unmatched options go to `unmatched`, and not to the report.
void cli_run_job(const Settings *settings, const Inputs *inputs, size_t index,
                 Report *report, Unmatched *unmatched);

#endif
