// Finishes what glslang leaves undone in SPIR-V from HLSL. It compiles each
// stage alone, ignores the letter of a register and the name of a semantic, and
// makes up texel formats.
#ifndef CLI_HLSL_H
#define CLI_HLSL_H

#include "cli/shader.h"

typedef struct {
  Shader *shader;
  Variables used;
  Variables declared; // of HLSL, with the ids of `used`; otherwise empty
} StageVariables;

// The shaders are those of one translation, in any languages.
bool cli_finish_hlsl(Shader *shaders, size_t count, const Settings *settings,
                     Report *report);

// Gives each resource of the HLSL stages its binding, in the binary and `used`.
bool cli_assign_registers(StageVariables *stages, size_t count,
                          const Shifts *shifts, Report *report);

// Moves each fragment input to the vertex output that has its semantic.
bool cli_match_semantics(const StageVariables *vertex,
                         const StageVariables *fragment, Report *report);

// Reports each made-up format that no --storage-format replaces.
bool cli_check_formats(const StageVariables *stage, const Strings *formats,
                       Report *report);

#endif
