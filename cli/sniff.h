// Tells an input's language and shader stage from its contents.
#ifndef CLI_SNIFF_H
#define CLI_SNIFF_H

#include "cli/language.h"

// Whether it starts with SPIR-V's magic number, in either byte order.
bool cli_is_binary(const Text *contents);

// Whether the text spells a SPIR-V binary out in numbers.
bool cli_is_dump(const char *text);

// What is not clearly text of some language is left for the library to refuse.
Language cli_language_of_contents(const char *text);

// The rest take what cli_live_code returns.

// From glslc's `#pragma shader_stage(NAME)`.
Stage cli_stage_of_code(const char *code);

// The likeliest -fshader-stage option.
const char *cli_guess_stage_option(const char *code);

// Whether it seems a whole shader, and not a header or another language.
bool cli_is_whole_shader(const char *code, const char *entry_point);

#endif
