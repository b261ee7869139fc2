// Translates the pipelines of a project file.
#ifndef CLI_PROJECT_H
#define CLI_PROJECT_H

#include "cli/settings.h"

void cli_run_project(const Settings *settings, Report *report);

#endif
