// One translation, from reading its inputs to writing its outputs.
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include "cli/inputs.h"
#include "cli/output.h"
#include "cli/shader.h"
#include "cli/unmatched.h"

typedef struct {
  const Settings *settings;
  const Inputs *all_inputs;
  Report *report;
  Unmatched *unmatched; // NULL in the only job
  const Input *inputs;
  Shader *shaders;
  size_t count;
  Strings dependencies;         // what it read, beyond `all_inputs`
  const Strings *prerequisites; // what its depfile lists
  Output *outputs;
  size_t output_count;
  Strings maps; // the outputs' texts that the result does not own
} Job;

// Reports the result's diagnostics, writes its outputs, and frees it.
void cli_finish_job(Job *job, spirv2wgsl_result *result);

// Writes only the depfile that -MF names.
void cli_write_depfile(Job *job, const Strings *targets);

// With --link all inputs are one job; otherwise each is its own.
size_t cli_job_count(const Settings *settings, const Inputs *inputs);

// Jobs may run at the same time. Unless this is the only one, its warnings
// about unmatched options go to `unmatched`, and not to the report.
void cli_run_job(const Settings *settings, const Inputs *inputs, size_t index,
                 Report *report, Unmatched *unmatched);

#endif
