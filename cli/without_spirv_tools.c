// Stands in for spirv_tools.c, in a build that has no SPIRV-Tools.
#include "cli/spirv_tools.h"

const bool cli_has_spirv_tools = false;

bool cli_run_assembler(const char *name, const Text *assembly, Text *binary,
                       Report *report) {
  (void)assembly;
  (void)binary;
  return cli_error(report, CODE_IMPOSSIBLE, name,
                   "SPIR-V assembly is not supported: this command was built "
                   "without SPIRV-Tools; assemble the file with 'spirv-as', "
                   "and pass the binary");
}

bool cli_validate(const char *name, const Text *binary, Report *report) {
  (void)binary;
  return cli_error(report, CODE_USAGE, name,
                   "--validate is not supported: this command was built "
                   "without SPIRV-Tools; leave it out, and run 'spirv-val'");
}

char *cli_disassemble(Words module, size_t word) {
  (void)module;
  (void)word;
  return NULL;
}
