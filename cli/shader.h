// One input, in any language, loaded as a SPIR-V binary.
#ifndef CLI_SHADER_H
#define CLI_SHADER_H

#include "cli/settings.h"

typedef struct {
  const char *name;
  Language language;
  Text binary;
  Text text; // that it was assembled or compiled from
  SourceOptions source;
  char *code;        // of GLSL and HLSL, preprocessed
  Strings files;     // of GLSL and HLSL: the source, and what it included
  Text declarations; // of HLSL: see cli_run_glslang
} Shader;

// Adds the files that it reads to `dependencies`. The shader must be freed,
// even on failure.
bool cli_load_shader(Shader *shader, const Settings *settings, const char *path,
                     SourceOptions source, Strings *dependencies,
                     Report *report);
void cli_free_shader(Shader *shader);

// The path of the source file that the library calls `name`, or NULL.
const char *cli_source_path(const Shader *shader, const char *name);

// Reports one of the library's diagnostics, placed as well as the input allows.
void cli_report_diagnostic(const Shader *shader,
                           const spirv2wgsl_diagnostic *diagnostic,
                           Report *report);

#endif
