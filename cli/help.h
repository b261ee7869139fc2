// Prints --help and --list-options on standard output.
#ifndef CLI_HELP_H
#define CLI_HELP_H

void cli_print_help(void);
void cli_print_version(void);

// One option a line: spelling, argument, choices and help, separated by tabs.
// The manual page and the shell completions are made from this.
void cli_print_option_list(void);

#endif
