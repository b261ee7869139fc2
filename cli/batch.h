// Runs the jobs on several threads, and prints their reports in input order.
#ifndef CLI_BATCH_H
#define CLI_BATCH_H

#include "cli/inputs.h"

// Leaves the gravest status in `report`, and with --out-dir the final count.
void cli_run_batch(const Settings *settings, const Inputs *inputs,
                   Report *report);

#endif
