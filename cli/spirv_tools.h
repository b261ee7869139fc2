// Assembles, validates and disassembles with SPIRV-Tools. Its header defines a
// variable, so only one C file of a program can include it.
#ifndef CLI_SPIRV_TOOLS_H
#define CLI_SPIRV_TOOLS_H

#include "cli/report.h"

bool cli_run_assembler(const char *name, const Text *assembly, Text *binary,
                       Report *report);

bool cli_validate(const char *name, const Text *binary, Report *report);

// Returns the instruction at a word offset, to be freed, or NULL if none starts
// there. Works in modules that SPIRV-Tools cannot read as a whole.
char *cli_disassemble_at(const Text *binary, size_t word);

#endif
