// Stands in for source.c and what it calls, in a build that has no glslang.
#include "cli/source.h"

const bool cli_has_glslang = false;

bool cli_compile_source(Shader *shader, const Settings *settings,
                        Strings *dependencies, Report *report) {
  (void)settings;
  (void)dependencies;
  bool is_glsl = shader->language == LANGUAGE_GLSL;
  return cli_error(report, CODE_IMPOSSIBLE, shader->name,
                   "%s source is not supported: this command was built without "
                   "glslang; compile the shader with '%s', and pass the SPIR-V",
                   is_glsl ? "GLSL" : "HLSL", is_glsl ? "glslc" : "dxc -spirv");
}
