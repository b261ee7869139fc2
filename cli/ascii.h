// Hides bytes from glslang, each as a backquote and two hexadecimal digits.
//
// glslang 12 damages SPIR-V strings that are not ASCII, and it copies sources
// and their names into strings. Its log also takes ':' and line breaks in a
// name for its own, and its #line directives take '"'.
#ifndef CLI_ASCII_H
#define CLI_ASCII_H

#include "cli/support.h"

// Both return a string to be freed.
char *cli_encode_source(const char *text);
char *cli_encode_name(const char *name);

// Works in place, and returns its argument.
char *cli_decode(char *text);

// Decodes each OpString of a binary that glslang wrote.
void cli_decode_strings(Text *binary);

#endif
