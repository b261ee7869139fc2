// The three outputs. write_wgsl gives everything its name, so it runs first.
#ifndef WRITER_WRITE_H
#define WRITER_WRITE_H

#include "api/spirv2wgsl.h"
#include "inspector/program.h"
#include "util/text.h"

void write_wgsl(Program *program, Text *text);

// docs/ast.md gives the format.
void write_ast(const Program *program, Text *text);

void write_reflection(const spirv2wgsl_reflection *reflection, Text *text);

#endif
