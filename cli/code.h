// Looks for words in GLSL and HLSL text, without compiling it.
#ifndef CLI_CODE_H
#define CLI_CODE_H

#include "cli/support.h"

// Whether the byte can be in a name.
bool cli_is_word_part(char byte);

// Returns a copy to be freed, without comments, `#if 0` groups, `#line`
// directives and line continuations.
char *cli_live_code(const char *source);

// Whether the code declares or calls a function of this name.
bool cli_has_function(const char *code, const char *name);

// Whether any of the list's words, which spaces separate, is in the code.
bool cli_has_any_word(const char *code, const char *list);

// Returns what follows `#NAME` on the first such line from `code` on, or NULL.
const char *cli_find_directive(const char *code, const char *name);

// Whether `text`, spaces aside, comes before `name` in the declaration of a
// global. For preprocessed HLSL, whose attributes glslang does not report.
bool cli_global_has(const char *code, const char *name, const char *text);

// The same for a parameter or a member, in any of its declarations.
bool cli_varying_has(const char *code, const char *name, const char *text);

#endif
