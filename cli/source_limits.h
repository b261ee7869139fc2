// Bounds the stack that glslang needs for a source.
//
// glslang recurses without a limit on expressions, statements, types, blocks of
// SPIR-V and macros. Each level takes a token or more, so a count of tokens
// bounds them all.
#ifndef CLI_SOURCE_LIMITS_H
#define CLI_SOURCE_LIMITS_H

#include "cli/report.h"

// Adds the code's tokens to `*token_count`. Refuses, in the name of `input`, a
// total or a nesting that is over its limit.
bool cli_measure_code(const char *input, const char *code, size_t *token_count,
                      Report *report);

// In bytes, and a whole number of pages.
size_t cli_stack_for_tokens(size_t token_count);

#endif
