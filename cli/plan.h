// Decides where outputs go, and refuses a plan that cannot work before anything
// is written.
#ifndef CLI_PLAN_H
#define CLI_PLAN_H

#include "cli/inputs.h"

// Checks the options against each other.
bool cli_check_settings(const Settings *settings, Report *report);

// Checks that each output has one writer.
bool cli_check_plan(const Settings *settings, const Inputs *inputs,
                    Report *report);

// Returns a path to be freed; "-" is standard output.
char *cli_output_path(const Settings *settings, const Input *input,
                      Product product);

#endif
