// The three outputs. Printing changes nothing in the tree.
#ifndef WRITER_WRITE_H
#define WRITER_WRITE_H

#include "api/spirv2wgsl.h"
#include "ast/program.h"
#include "util/text.h"

void write_wgsl(const Program *program, Text *text);

// docs/ast.md gives the format.
void write_ast(const Program *program, Text *text);

void write_reflection(const spirv2wgsl_reflection *reflection, Text *text);

#endif
