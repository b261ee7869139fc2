// An expression is printed on one line, with notes of where it may break. If
// the line is too long, it breaks at each such place whose piece does not fit.
#include "writer/printer.h"

enum { LEAST_GAIN = 6, DEEPEST_INDENT = 16 };

// Sets `indent` on the breaks that are taken. Returns the bytes that they add.
static size_t choose_breaks(Printer *printer) {
  uint32_t ends[DEEPEST_INDENT], depth = 0;
  size_t line_start = printer->line_start, margin = 0, added = 0;
  for (uint32_t i = 0; i < printer->breaks.count; i++) {
    Break *each = &printer->breaks.items[i];
    while (depth && ends[depth - 1] <= each->position) {
      depth--;
    }
    uint32_t indent =
        printer->indent + max_u32(depth + (each->kind != BREAK_ARGUMENT), 1);
    size_t column = margin + each->position - line_start;
    if (margin + each->end - line_start < LINE_WIDTH ||
        column < (size_t)indent * 2 + LEAST_GAIN) {
      continue;
    }
    each->indent = (uint16_t)indent;
    line_start = each->position + (each->kind != BREAK_LIST);
    margin = (size_t)indent * 2;
    added += margin + (each->kind == BREAK_LIST);
    if (each->kind != BREAK_ARGUMENT && depth < DEEPEST_INDENT) {
      ends[depth++] = each->end;
    }
  }
  return added;
}

void wrap_line(Printer *printer) {
  Text *text = printer->text;
  size_t added = choose_breaks(printer), from = text->length;
  text_reserve(text, added);
  text->length += added;
  bool is_last_line = true;
  for (uint32_t i = printer->breaks.count; i--;) {
    const Break *each = &printer->breaks.items[i];
    if (!each->indent) {
      continue;
    }
    size_t rest = each->position + (each->kind != BREAK_LIST),
           margin = (size_t)each->indent * 2;
    char *moved =
        memmove(text->data + rest + added, text->data + rest, from - rest);
    memset(moved - margin, ' ', margin);
    *(moved - margin - 1) = '\n';
    printer->line_start =
        is_last_line ? rest + added - margin : printer->line_start;
    is_last_line = false;
    added -= margin + (each->kind == BREAK_LIST);
    from = each->position;
  }
}
