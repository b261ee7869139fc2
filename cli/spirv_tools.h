// Assembles, validates and disassembles with SPIRV-Tools. Its header defines a
// variable, so only one C file of a program can include it.
#ifndef CLI_SPIRV_TOOLS_H
#define CLI_SPIRV_TOOLS_H

#include "cli/report.h"
#include "cli/words.h"

// False in a build where these refuse, or give NULL.
extern const bool cli_has_spirv_tools;

bool cli_run_assembler(const char *name, const Text *assembly, Text *binary,
                       Report *report);

bool cli_validate(const char *name, const Text *binary, Report *report);

// Returns the text of a whole instruction, to be freed, or NULL. Works in
// modules that SPIRV-Tools cannot read as a whole.
char *cli_disassemble(Words module, size_t word);

#endif
