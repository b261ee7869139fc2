// Compiles GLSL and HLSL to SPIR-V, following glslc's conventions.
#ifndef CLI_SOURCE_H
#define CLI_SOURCE_H

#include "cli/shader.h"

// False in a build that refuses every source.
extern const bool cli_has_glslang;

// Compiles the shader's text, and settles its stage. Adds each included file to
// `dependencies`, once.
bool cli_compile_source(Shader *shader, const Settings *settings,
                        Strings *dependencies, Report *report);

#endif
