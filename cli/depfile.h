// Writes the rule that tells Make or Ninja what an output was made from.
#ifndef CLI_DEPFILE_H
#define CLI_DEPFILE_H

#include "cli/report.h"

// Refuses a name that Make would read as syntax however it is escaped.
bool cli_append_rule(Text *rule, const Strings *targets,
                     const Strings *prerequisites, Report *report);

// Appends `NAME:`, so that Make goes on when that file has been removed.
bool cli_append_empty_rule(Text *rule, const char *name, Report *report);

#endif
