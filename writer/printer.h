// What the files that print WGSL share.
#ifndef WRITER_PRINTER_H
#define WRITER_PRINTER_H

#include "inspector/spelling.h"

#include "writer/write.h"

enum { LINE_WIDTH = 100 };

typedef enum BreakKind {
  BREAK_LIST,     // after an opening parenthesis
  BREAK_ARGUMENT, // these two replace a space
  BREAK_OPERATOR,
} BreakKind;

// Where a line may break, and the end of the piece that would move down.
typedef struct Break {
  uint32_t position, end;
  uint32_t start;      // of an operator's left operand
  uint8_t kind, level; // the latter: how loosely an operator binds
  uint16_t indent;     // 0 unless it is taken
} Break;

typedef struct Printer {
  Text *text;
  const Program *program;
  bool minifies;
  bool is_in_mask; // the constant being printed is made of bit patterns
  uint32_t indent;
  uint32_t nesting; // as Tint counts it
  size_t line_start;
  LIST(Break) breaks;     // in the expression being printed
  MarkList *marks;        // NULL unless positions are wanted
  uint32_t word;          // of the latest
  uint32_t function_word; // of the one being printed, or 0
} Printer;

void new_line(Printer *printer, uint32_t extra_indent);
void wrap_line(Printer *printer);
_Noreturn void fail_nesting(const Printer *printer);

static inline void nest(Printer *printer) {
  if (++printer->nesting > LIMIT_WGSL_NESTING) {
    fail_nesting(printer);
  }
}

static inline void mark(Printer *printer, uint32_t word,
                        bool starts_statement) {
  if (printer->marks) {
    // What is made for a declaration, such as the copy of an input, belongs to
    // the function that holds it.
    word = max_u32(word, printer->function_word);
    PUSH(printer->text->context, *printer->marks,
         (Mark){(uint32_t)printer->text->length, word, starts_statement});
    printer->word = word;
  }
}

static inline bool overflows(const Printer *printer) {
  return printer->text->length - printer->line_start >= LINE_WIDTH &&
         !printer->minifies;
}

// With `is_typed`, the context converts a literal, so it needs no suffix.
void print_expression(Printer *printer, const Node *node, bool is_typed);
// The same for a value that is being given its name.
void print_definition(Printer *printer, const Node *node);

void print_function(Printer *printer, const Function *function);
void print_varying(Text *text, const Varying *varying);
void print_literal(Text *text, TypeKind scalar, uint32_t bits, bool is_typed);

#endif
