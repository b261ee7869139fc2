// The text of --help and --list-options.
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/support.h"

void cli_append_help(Text *text);

// One option a line: spelling, argument, choices and help, separated by tabs.
// The manual page and the shell completions are made from this.
void cli_append_option_list(Text *text);

#endif
