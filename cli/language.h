// Tells an input's language and shader stage from its name.
#ifndef CLI_LANGUAGE_H
#define CLI_LANGUAGE_H

#include "cli/support.h"

// In order of preference, where a folder holds one shader in several forms.
typedef enum {
  LANGUAGE_UNKNOWN,
  LANGUAGE_BINARY,
  LANGUAGE_ASSEMBLY,
  LANGUAGE_GLSL,
  LANGUAGE_HLSL,
} Language;

typedef enum {
  STAGE_UNKNOWN,
  STAGE_VERTEX,
  STAGE_FRAGMENT,
  STAGE_COMPUTE,
  STAGE_NOT_IN_WEBGPU,
} Stage;

// By the names that -x and -fshader-stage take, in any letter case.
Language cli_language_named(const char *name);
Stage cli_stage_named(const char *name, size_t length);

Language cli_language_of_path(const char *path);
Stage cli_stage_of_path(const char *path);

// The length of the path without an extension that names a language.
size_t cli_stem_length(const char *path);

// Whether the stage is spelled as glslang does, where it expects it: `a.frag`,
// `a.frag.hlsl`, `fragment.glsl`. Any other name may be a header's.
bool cli_has_standard_stage(const char *path);

// Whether the extension is one such as `.vs` or `.cs`, which GLSL, HLSL and
// files that are not shaders all have.
bool cli_has_loose_extension(const char *path);

#endif
