// Tells an input's language and shader stage from its name or its contents.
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

// Whether it starts with SPIR-V's magic number, in either byte order.
bool cli_is_binary(const Text *contents);

// What is not clearly text of some language is left for the library to refuse.
Language cli_language_of_contents(const Text *contents);

// From glslc's `#pragma shader_stage(NAME)`.
Stage cli_stage_of_source(const char *source);

#endif
