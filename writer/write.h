// The outputs. Printing changes nothing in the tree.
#ifndef WRITER_WRITE_H
#define WRITER_WRITE_H

#include "api/spirv2wgsl.h"
#include "ast/program.h"
#include "util/lines.h"
#include "util/text.h"

// From this byte of the WGSL on, the text stands for that instruction.
typedef struct Mark {
  uint32_t position, word;
  bool starts_statement;
} Mark;

typedef LIST(Mark) MarkList;

// `marks` may be NULL.
void write_wgsl(const Program *program, Text *text, MarkList *marks);

// Writes the positions of statements as comments, and moves the marks to suit.
void add_line_comments(Text *wgsl, MarkList *marks, const SourceLines *lines,
                       bool is_minified);
void write_source_map(const Text *wgsl, const MarkList *marks,
                      const SourceLines *lines, Text *text);

// docs/ast.md gives the format.
void write_ast(const Program *program, Text *text);

void write_reflection(const spirv2wgsl_reflection *reflection, Text *text);

#endif
