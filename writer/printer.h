// What the files that print WGSL share.
#ifndef WRITER_PRINTER_H
#define WRITER_PRINTER_H

#include "inspector/spelling.h"
#include "writer/names.h"
#include "writer/write.h"

enum { LINE_WIDTH = 100 };

typedef struct Printer {
  Text *text;
  const Program *program;
  Names names;
  uint32_t indent;
  uint32_t nesting; // as Tint counts it
  size_t line_start;
  bool wraps; // else an expression goes on one line, however long
} Printer;

void new_line(Printer *printer, uint32_t extra_indent);
void nest(Printer *printer, uint32_t levels);

static inline bool overflows(const Printer *printer) {
  return printer->text->length - printer->line_start > LINE_WIDTH &&
         !printer->names.minifies;
}

// With `is_typed`, the context converts a literal, so it needs no suffix.
void print_expression(Printer *printer, const Node *node, bool is_typed);
// The same for a value that is being given its name.
void print_definition(Printer *printer, const Node *node);

void print_function(Printer *printer, Function *function);
void print_varying(Text *text, const Varying *varying);
void print_literal(Text *text, TypeKind scalar, uint32_t bits, bool is_typed);

#endif
