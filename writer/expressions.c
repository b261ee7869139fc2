// Prints expression trees, with only the parentheses and suffixes that WGSL
// needs.
#include "util/half.h"
#include "writer/printer.h"

// From the tightest binding to the loosest.
typedef enum Level {
  LEVEL_PRIMARY,
  LEVEL_UNARY,
  LEVEL_PRODUCT,
  LEVEL_SUM,
  LEVEL_COMPARISON,
  LEVEL_LOGICAL,
  LEVEL_BITS, // shifts and bitwise operators, which mix with nothing
} Level;

static void print_node(Printer *printer, const Node *node, bool is_typed);

void new_line(Printer *printer, uint32_t extra_indent) {
  text_char(printer->text, '\n');
  printer->line_start = printer->text->length;
  text_indent(printer->text, printer->indent + extra_indent);
}

void fail_nesting(const Printer *printer) {
  fail(printer->text->context, FAIL_LIMIT,
       "statements or `else if` chains nest deeper than WGSL compilers accept "
       "(%d levels, two for each `if` or loop)",
       LIMIT_WGSL_NESTING);
}

// Unsuffixed literals become i32 and f32 wherever nothing else decides.
void print_literal(Text *text, TypeKind scalar, uint32_t bits, bool is_typed) {
  if (scalar == TYPE_BOOL) {
    text_add(text, bits ? "true" : "false");
  } else if (is_float(type_scalar(scalar))) {
    text_float(text, float_from_bits(bits), scalar == TYPE_F16);
  } else {
    text_signed(text, scalar == TYPE_I32 && bits >> 31
                          ? (int64_t)bits - 0x100000000
                          : bits);
  }
  if (!is_typed && (scalar == TYPE_U32 || scalar == TYPE_F16)) {
    text_char(text, scalar == TYPE_U32 ? 'u' : 'h');
  }
}

// In whole bytes.
static void print_hexadecimal(Text *text, uint32_t bits) {
  text_add(text, "0x");
  for (uint32_t shift = 32; shift; shift -= 4) {
    if (bits >> ((shift - 4) & ~7U)) {
      text_char(text, "0123456789abcdef"[bits >> (shift - 4) & 15]);
    }
  }
}

// Large, and made of just one or two digits: 0x7fffffff, or 0x55555555. Or the
// bits of a round float.
static bool looks_like_mask(uint32_t bits) {
  uint32_t digits = 0;
  for (uint32_t rest = bits; rest; rest >>= 4) {
    digits |= 1U << (rest & 15);
  }
  digits &= digits - 1;
  return bits >= 0xffffff && (!(digits & (digits - 1)) || !(bits & 0xffff));
}

static bool holds_mask(const Node *constant) {
  bool holds =
      constant->type->kind == TYPE_U32 && looks_like_mask(constant->bits);
  for (uint32_t i = 0; !holds && i < constant->count; i++) {
    holds = holds_mask(constant->operands[i]);
  }
  return holds;
}

static bool is_literal(const Node *node) {
  return is_constant(node) && is_scalar(node->type);
}

static bool is_pointer(const Node *node) {
  return node->kind == NODE_VARIABLE && node->variable->is_parameter;
}

static Level level_of_operator(Operator op) {
  switch (operators[op].class_bit) {
  case CLASS_SUM:
    return LEVEL_SUM;
  case CLASS_PRODUCT:
    return LEVEL_PRODUCT;
  case CLASS_EQUALITY:
  case CLASS_ORDER:
    return LEVEL_COMPARISON;
  case CLASS_LOGICAL:
    return LEVEL_LOGICAL;
  default:
    return LEVEL_BITS;
  }
}

static inline Level level_of(const Node *node) {
  if (node->kind == NODE_LOAD && is_inlined(node)) {
    node = node->operands[0];
  }
  if (is_leaf(node)) {
    bool is_negative =
        is_literal(node) && node->type->scalar != TYPE_U32 && node->bits >> 31;
    return is_negative || is_pointer(node) ? LEVEL_UNARY : LEVEL_PRIMARY;
  }
  if (!is_inlined(node)) {
    return LEVEL_PRIMARY;
  }
  if (node->kind == NODE_BINARY) {
    return level_of_operator(node->op);
  }
  return node->kind == NODE_UNARY ? LEVEL_UNARY : LEVEL_PRIMARY;
}

static void print_path(Printer *printer, const Node *node);

HOT_INLINE bool is_step(const Node *node) { return has_trait(node, IS_STEP); }

HOT_INLINE void print_operand(Printer *printer, const Node *node,
                              bool is_typed) {
  if (node->block) {
    text_name(printer->text, node->name);
  } else if (!is_constant(node) && has_trait(node, IS_LEAF | IS_STEP)) {
    print_path(printer, node);
  } else {
    print_node(printer, node, is_typed);
  }
}

static void print_enclosed(Printer *printer, const Node *node, bool is_typed) {
  nest(printer);
  text_char(printer->text, '(');
  print_operand(printer, node, is_typed);
  text_char(printer->text, ')');
  printer->nesting--;
}

static inline void print_part(Printer *printer, const Node *node, bool is_typed,
                              bool encloses) {
  if (encloses) {
    print_enclosed(printer, node, is_typed);
  } else {
    print_operand(printer, node, is_typed);
  }
}

static inline uint32_t begin_piece(Printer *printer, BreakKind kind) {
  PUSH(printer->text->context, printer->breaks,
       (Break){.position = (uint32_t)printer->text->length,
               .kind = (uint8_t)kind});
  return printer->breaks.count - 1;
}

static inline void end_piece(Printer *printer, uint32_t piece) {
  printer->breaks.items[piece].end = (uint32_t)printer->text->length;
}

// Whether an argument's literal takes its type from the callee or from the
// first.
static bool types_argument(const Node *call, uint32_t index) {
  if (call->kind != NODE_BUILTIN) {
    return call->kind != NODE_CONVERT && call->kind != NODE_BITCAST;
  }
  return builtins[call->op].source ||
         (index && !is_literal(call->operands[0]) &&
          call->operands[index]->type->scalar != TYPE_F16);
}

// `f(a < b, c > d)` would read as a template.
static bool looks_like_template(const Node *argument) {
  return argument->kind == NODE_BINARY && is_inlined(argument) &&
         (argument->op == OP_LESS || is_in_class(argument->op, CLASS_LOGICAL));
}

HOT_INLINE void print_argument(Printer *printer, const Node *call,
                               uint32_t index) {
  const Node *argument = call->operands[index];
  if (is_pointer(argument)) {
    text_identifier(printer->text, argument->variable->name);
    return;
  }
  if (is_reference(argument)) {
    text_char(printer->text, '&');
  }
  print_part(printer, argument,
             is_literal(argument) && types_argument(call, index),
             looks_like_template(argument) && index + 1U < call->count);
}

static void print_arguments(Printer *printer, const Node *call,
                            uint32_t count) {
  nest(printer);
  text_char(printer->text, '(');
  uint32_t list = count > 1 ? begin_piece(printer, BREAK_LIST) : 0;
  for (uint32_t i = 0, piece = 0; i < count; i++) {
    if (i) {
      text_add(printer->text, ", ");
      piece = begin_piece(printer, BREAK_ARGUMENT);
      printer->breaks.items[piece].position--;
    }
    print_argument(printer, call, i);
    if (i) {
      end_piece(printer, piece);
    }
  }
  if (count > 1) {
    end_piece(printer, list);
  }
  text_char(printer->text, ')');
  printer->nesting--;
}

static void print_constant(Printer *printer, const Node *constant,
                           bool is_typed) {
  uint32_t bits = constant->bits;
  if ((constant->type->kind == TYPE_U32 ||
       (constant->type->kind == TYPE_I32 && bits <= INT32_MAX)) &&
      bits > 15 && (printer->is_in_mask || looks_like_mask(bits))) {
    print_hexadecimal(printer->text, bits);
    text_add(printer->text,
             !is_typed && constant->type->kind == TYPE_U32 ? "u" : "");
    return;
  }
  if (is_scalar(constant->type)) {
    print_literal(printer->text, constant->type->scalar, constant->bits,
                  is_typed);
    return;
  }
  bool is_splat = constant->type->kind == TYPE_VECTOR && constant->count;
  for (uint32_t i = 1; is_splat && i < constant->count; i++) {
    is_splat = constant->operands[i]->bits == constant->operands[0]->bits;
  }
  // A table is written in one base throughout.
  bool was_in_mask = printer->is_in_mask;
  printer->is_in_mask |= constant->type->kind == TYPE_ARRAY &&
                         is_scalar_or_vector(constant->type->element) &&
                         holds_mask(constant);
  spell_type(printer->text, constant->type);
  print_arguments(printer, constant, is_splat ? 1 : constant->count);
  printer->is_in_mask = was_in_mask;
}

static inline bool needs_parentheses(Operator op, const Node *operand,
                                     bool is_right) {
  if (operand->kind != NODE_BINARY || !is_inlined(operand)) {
    return false;
  }
  Level outer = level_of_operator(op), inner = level_of_operator(operand->op);
  bool chains = !is_right && inner == outer && outer != LEVEL_COMPARISON &&
                op != OP_SHIFT_LEFT && op != OP_SHIFT_RIGHT &&
                (outer <= LEVEL_SUM || operand->op == op);
  return !chains && (outer == LEVEL_BITS || inner >= outer);
}

static void print_binary(Printer *printer, const Node *node) {
  Text *text = printer->text;
  const Node *left = node->operands[0], *right = node->operands[1];
  Operator op = node->op;
  bool shifts = op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT;
  uint32_t start = (uint32_t)text->length;
  bool is_bitwise = is_in_class(op, CLASS_BITWISE);
  printer->is_in_mask = (is_bitwise || shifts) && is_constant(left);
  print_part(printer, left, !shifts && !is_literal(right),
             needs_parentheses(op, left, false));
  if (shifts && is_literal(left) && left->type->scalar == TYPE_I32 &&
      left->bits != 0x80000000) {
    text_char(text, 'i');
  }
  uint32_t piece = begin_piece(printer, BREAK_OPERATOR);
  printer->breaks.items[piece].start = start;
  printer->breaks.items[piece].level = (uint8_t)level_of_operator(op);
  const char *spelling = operators[op].spelling;
  text_bytes(
      text,
      (char[]){' ', spelling[0], (char)(spelling[1] ? spelling[1] : ' '), ' '},
      4);
  text->length -= !spelling[1];
  printer->is_in_mask = is_bitwise && is_constant(right);
  print_part(printer, right, true, needs_parentheses(op, right, true));
  printer->is_in_mask = false;
  end_piece(printer, piece);
}

static const char *component_letters(const Node *vector) {
  bool is_color = vector->kind == NODE_BUILTIN && returns_texel(vector->op);
  return is_color ? "rgba" : "xyzw";
}

HOT_INLINE void print_step(Printer *printer, const Node *step) {
  Text *text = printer->text;
  const Node *base = step->operands[0], *index = last_operand(step);
  if (base->type->kind == TYPE_VECTOR &&
      (step->kind == NODE_SWIZZLE || is_constant(index))) {
    const char *letters = component_letters(base);
    uint32_t lanes = step->kind == NODE_SWIZZLE ? step->lanes : index->bits;
    text_reserve(text, 5);
    char *into = text->data + text->length;
    text->length += 1 + step->type->count;
    *into = '.';
    for (uint32_t i = 0; i < 4; i++) {
      into[1 + i] = letters[lanes >> i * 2 & 3];
    }
  } else if (base->type->structure) {
    text_char(text, '.');
    text_identifier(text, base->type->structure->members[index->bits].name);
  } else {
    nest(printer);
    text_char(text, '[');
    print_operand(printer, index, true);
    text_char(text, ']');
    printer->nesting--;
  }
}

// A name or other value, and the loads, members, indices and swizzles after it.
static void print_path(Printer *printer, const Node *node) {
  const Node *steps[8];
  uint32_t count = 0;
  for (bool goes_on = is_step(node); goes_on;) {
    steps[count] = node;
    count += node->kind != NODE_LOAD;
    node = node->operands[0];
    goes_on = is_inlined(node) && is_step(node) && count < COUNT_OF(steps);
  }
  if (node->kind != NODE_NAME && node->kind != NODE_VARIABLE) {
    print_part(printer, node, false, count && level_of(node) != LEVEL_PRIMARY);
  } else if (!is_pointer(node)) {
    text_identifier(printer->text, node->variable->name);
  } else if (count) {
    print_enclosed(printer, node, false);
  } else {
    text_char(printer->text, '*');
    text_identifier(printer->text, node->variable->name);
  }
  while (count) {
    print_step(printer, steps[--count]);
  }
}

static void print_callee(Printer *printer, const Node *call) {
  Text *text = printer->text;
  if (call->kind == NODE_CALL) {
    text_name(text, call->callee->name);
  } else if (call->kind == NODE_BUILTIN) {
    text_add(text, builtins[call->op].source
                       ? find_helper(printer->program, call)->name
                       : builtins[call->op].name);
  } else if (call->kind == NODE_BITCAST) {
    text_add(text, "bitcast<");
    spell_type(text, call->type);
    text_char(text, '>');
  } else {
    spell_type(text, call->type);
  }
}

static void print_node(Printer *printer, const Node *node, bool is_typed) {
  Text *text = printer->text;
  switch (node->kind) {
  case NODE_CONSTANT:
    print_constant(printer, node, is_typed);
    break;
  case NODE_LET:
    print_operand(printer, node->operands[0], false);
    break;
  case NODE_UNARY: {
    const Node *operand = node->operands[0];
    text_name(text, operators[node->op].spelling);
    print_part(
        printer, operand, false,
        level_of(operand) > LEVEL_UNARY ||
            (level_of(operand) == LEVEL_UNARY && operand->kind != NODE_LOAD));
    break;
  }
  case NODE_BINARY:
  case NODE_CALL:
  case NODE_BUILTIN: {
    uint32_t outer = printer->word;
    mark(printer, node->word, false);
    if (node->kind == NODE_BINARY) {
      print_binary(printer, node);
    } else {
      print_callee(printer, node);
      print_arguments(printer, node, node->count);
    }
    mark(printer, outer, false);
    break;
  }
  default:
    print_callee(printer, node);
    print_arguments(printer, node, node->count);
  }
}

void print_expression(Printer *printer, const Node *node, bool is_typed) {
  printer->breaks.count = 0;
  print_operand(printer, node, is_typed);
  if (overflows(printer)) {
    wrap_line(printer);
  }
}

void print_definition(Printer *printer, const Node *node) {
  printer->breaks.count = 0;
  if (is_step(node)) {
    print_path(printer, node);
  } else {
    print_node(printer, node, false);
  }
  if (overflows(printer)) {
    wrap_line(printer);
  }
}
