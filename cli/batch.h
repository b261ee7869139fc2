// Runs the jobs on several threads, and prints their reports in input order.
#ifndef CLI_BATCH_H
#define CLI_BATCH_H

#include "cli/inputs.h"
#include "cli/unmatched.h"

typedef void (*JobFunction)(void *context, size_t index, Report *report,
                            Unmatched *unmatched);

typedef struct {
  size_t count;
  JobFunction run;
  void *context;
  size_t weight;    // what each job adds to `counts`
  size_t counts[3]; // by Status
} Jobs;

// Raises the report's status to the gravest that `counts` has.
void cli_run_jobs(const Settings *settings, Jobs *jobs, Report *report);

// Leaves the gravest status in `report`, and with --out-dir the final count.
void cli_run_batch(const Settings *settings, const Inputs *inputs,
                   Report *report);

#endif
