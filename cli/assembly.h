// Reads SPIR-V assembly, as spirv-dis writes it.
#ifndef CLI_ASSEMBLY_H
#define CLI_ASSEMBLY_H

#include "cli/report.h"

// May edit the text, but moves nothing in it.
bool cli_assemble(const char *name, Text *assembly, Text *binary,
                  Report *report);

// Sets the message's line and column to those of the instruction's opcode.
void cli_locate_instruction(const char *assembly, size_t index,
                            Message *message);

#endif
