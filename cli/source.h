// Compiles GLSL and HLSL to SPIR-V, following glslc's conventions.
#ifndef CLI_SOURCE_H
#define CLI_SOURCE_H

#include "cli/settings.h"

// Adds each included file to `dependencies`, once.
bool cli_compile_source(const Settings *settings, const char *name,
                        Language language, const char *source, Text *binary,
                        Strings *dependencies, Report *report);

#endif
