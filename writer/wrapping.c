// An expression is printed on one line, with notes of where it may break. If
// the line is too long, it breaks from the outside in. A list that fits on no
// line gets a line for each argument, unless they are all short.
#include "writer/printer.h"

enum { LEAST_GAIN = 6, DEEPEST_INDENT = 16, SHORT_ARGUMENT = 24 };

// A list, or the right side of an operator, that has been broken.
typedef struct Open {
  uint32_t end, indent;
  uint32_t next_argument; // the position of a break that must be taken, or 0
} Open;

typedef struct Lines {
  const Printer *printer;
  size_t start, margin; // of the current line
  uint32_t level;       // of the operator that it starts with, or 0
  Open open[DEEPEST_INDENT];
  uint32_t depth;
} Lines;

// With the brackets and commas that cannot be parted from it.
static size_t end_of(const Lines *lines, const Break *piece) {
  const Text *text = lines->printer->text;
  size_t end = piece->end;
  while (end < text->length && end < piece->end + DEEPEST_INDENT &&
         text->data[end] != ' ') {
    end++;
  }
  return end;
}

static bool fits(const Lines *lines, const Break *piece) {
  return lines->margin + end_of(lines, piece) - lines->start < LINE_WIDTH;
}

// Where a list's first argument ends, if its arguments need a line each.
static uint32_t first_of_long_arguments(const Lines *lines, const Break *list,
                                        uint32_t indent) {
  const Break *last =
      lines->printer->breaks.items + lines->printer->breaks.count;
  if ((size_t)indent * 2 + end_of(lines, list) - list->position < LINE_WIDTH) {
    return 0;
  }
  uint32_t end = list->end, longest = 0;
  const Break *each = list + 1;
  while (each < last && each->position < list->end) {
    each++;
  }
  while (--each > list) {
    if (each->kind == BREAK_ARGUMENT && each->end == end) {
      longest = max_u32(longest, end - each->position);
      end = each->position - 1;
    }
  }
  return max_u32(longest, end - list->position) > SHORT_ARGUMENT ? end + 1 : 0;
}

// The indentation of the line that starts at a break, or 0 if none does.
static uint32_t choose_indent(Lines *lines, const Break *each) {
  Open *around = lines->depth ? &lines->open[lines->depth - 1] : NULL;
  uint32_t outer = around ? around->indent : lines->printer->indent;
  if (each->kind == BREAK_ARGUMENT && around &&
      around->next_argument == each->position) {
    around->next_argument = each->end + 1;
    return outer;
  }
  uint32_t indent = outer + (each->kind != BREAK_ARGUMENT || !around);
  bool follows_break =
      each->kind == BREAK_OPERATOR && each->start < lines->start &&
      (each->level != lines->level || lines->margin != (size_t)indent * 2);
  bool gains = lines->margin + each->position - lines->start >=
               (size_t)indent * 2 + LEAST_GAIN;
  if (!follows_break &&
      (fits(lines, each) || (!gains && each->kind != BREAK_LIST))) {
    return 0;
  }
  if (each->kind != BREAK_ARGUMENT && lines->depth < DEEPEST_INDENT) {
    lines->open[lines->depth++] = (Open){
        each->end, indent,
        each->kind == BREAK_LIST ? first_of_long_arguments(lines, each, indent)
                                 : 0};
  }
  return indent;
}

// Sets `indent` on the breaks that are taken. Returns the bytes that they add.
static size_t choose_breaks(Printer *printer) {
  Lines lines = {.printer = printer, .start = printer->line_start};
  size_t added = 0;
  for (uint32_t i = 0; i < printer->breaks.count; i++) {
    Break *each = &printer->breaks.items[i];
    while (lines.depth && lines.open[lines.depth - 1].end <= each->position) {
      lines.depth--;
    }
    each->indent = (uint16_t)choose_indent(&lines, each);
    if (each->indent) {
      lines.start = each->position + (each->kind != BREAK_LIST);
      lines.margin = (size_t)each->indent * 2;
      lines.level = each->level;
      added += lines.margin + (each->kind == BREAK_LIST);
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
  uint32_t unmoved = printer->marks ? printer->marks->count : 0;
  for (uint32_t i = printer->breaks.count; i--;) {
    const Break *each = &printer->breaks.items[i];
    if (!each->indent) {
      continue;
    }
    size_t rest = each->position + (each->kind != BREAK_LIST),
           margin = (size_t)each->indent * 2;
    for (; unmoved && printer->marks->items[unmoved - 1].position >= rest;
         unmoved--) {
      printer->marks->items[unmoved - 1].position += (uint32_t)added;
    }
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
