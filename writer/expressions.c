// Prints expression trees, with only the parentheses and suffixes that WGSL
// needs.
#include "util/half.h"
#include "writer/printer.h"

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

void nest(Printer *printer, uint32_t levels) {
  printer->nesting += levels;
  if (printer->nesting > LIMIT_WGSL_NESTING) {
    fail(printer->text->context, FAIL_LIMIT,
         "statements or `else if` chains nest deeper than WGSL compilers "
         "accept (%d levels, two for each `if` or loop)",
         LIMIT_WGSL_NESTING);
  }
}

// Unsuffixed literals become i32 and f32 wherever nothing else decides.
void print_literal(Text *text, TypeKind scalar, uint32_t bits, bool is_typed) {
  if (scalar == TYPE_BOOL) {
    text_add(text, bits ? "true" : "false");
  } else if (scalar >= TYPE_F32) {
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

static bool is_literal(const Node *node) {
  return is_constant(node) && is_scalar(node->type);
}

static bool is_pointer(const Node *node) {
  return node->kind == NODE_VARIABLE && node->variable->is_parameter;
}

// A `&&` must not skip what has an effect or needs its neighbours.
static Operator operator_of(const Node *node) {
  if (node->op >= OP_LOGICAL_AND && node->operands[1]->flags & NODE_INLINE &&
      node->operands[1]->flags & NODE_ORDERED) {
    return node->op == OP_LOGICAL_AND ? OP_AND : OP_OR;
  }
  return node->op;
}

static Level level_of_operator(Operator op) {
  if (op <= OP_REMAINDER) {
    return op <= OP_SUBTRACT ? LEVEL_SUM : LEVEL_PRODUCT;
  }
  if (op < OP_EQUAL) {
    return LEVEL_BITS;
  }
  return is_comparison(op) ? LEVEL_COMPARISON : LEVEL_LOGICAL;
}

static Level level_of(const Node *node) {
  if (is_floating(node)) {
    bool is_negative =
        is_literal(node) && node->type->scalar != TYPE_U32 && node->bits >> 31;
    return is_negative || is_pointer(node) ? LEVEL_UNARY : LEVEL_PRIMARY;
  }
  if (!(node->flags & NODE_INLINE)) {
    return LEVEL_PRIMARY;
  }
  if (node->kind == NODE_BINARY) {
    return level_of_operator(operator_of(node));
  }
  if (node->kind == NODE_LOAD) {
    return level_of(node->operands[0]);
  }
  return node->kind == NODE_UNARY ? LEVEL_UNARY : LEVEL_PRIMARY;
}

static void print_operand(Printer *printer, const Node *node, bool is_typed) {
  if (is_floating(node) || node->flags & NODE_INLINE) {
    print_node(printer, node, is_typed);
  } else {
    text_add(printer->text, node->name);
  }
}

static void print_enclosed(Printer *printer, const Node *node, bool is_typed,
                           bool encloses) {
  if (!encloses) {
    print_operand(printer, node, is_typed);
    return;
  }
  nest(printer, 1);
  text_char(printer->text, '(');
  print_operand(printer, node, is_typed);
  text_char(printer->text, ')');
  printer->nesting--;
}

// Prints on the current line, and takes it back if that overflows.
static bool try_on_line(Printer *printer, const Node *node, bool is_typed,
                        bool encloses) {
  size_t start = printer->text->length;
  bool wrapped = printer->wraps;
  printer->wraps = false;
  print_enclosed(printer, node, is_typed, encloses);
  printer->wraps = wrapped;
  if (wrapped && overflows(printer)) {
    printer->text->length = start;
    return false;
  }
  return true;
}

static void print_fitted(Printer *printer, const Node *node, bool is_typed,
                         bool encloses) {
  if (!try_on_line(printer, node, is_typed, encloses)) {
    print_enclosed(printer, node, is_typed, encloses);
  }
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
static bool looks_like_template(const Node *call, uint32_t index) {
  Level level = level_of(call->operands[index]);
  bool opens = level == LEVEL_LOGICAL || (level == LEVEL_COMPARISON &&
                                          call->operands[index]->op == OP_LESS);
  return opens && index + 1U < call->count;
}

static void print_argument(Printer *printer, const Node *call, uint32_t index) {
  const Node *argument = call->operands[index];
  if (is_pointer(argument)) {
    text_add(printer->text, argument->variable->name);
    return;
  }
  bool is_typed = types_argument(call, index),
       encloses = looks_like_template(call, index);
  text_add(printer->text, is_reference(argument) ? "&" : "");
  size_t start = printer->text->length;
  if (try_on_line(printer, argument, is_typed, encloses)) {
    return;
  }
  if (index && !is_reference(argument)) {
    printer->text->length = start - 1;
    new_line(printer, 0);
  }
  print_fitted(printer, argument, is_typed, encloses);
}

static void print_arguments(Printer *printer, const Node *call,
                            uint32_t count) {
  bool breaks = printer->wraps && count > 1;
  nest(printer, 1);
  text_char(printer->text, '(');
  printer->indent += breaks;
  if (breaks) {
    new_line(printer, 0);
  }
  for (uint32_t i = 0; i < count; i++) {
    if (i) {
      text_add(printer->text, ", ");
    }
    print_argument(printer, call, i);
  }
  printer->indent -= breaks;
  text_char(printer->text, ')');
  printer->nesting--;
}

static void print_constant(Printer *printer, const Node *constant,
                           bool is_typed) {
  if (is_scalar(constant->type)) {
    print_literal(printer->text, constant->type->scalar, constant->bits,
                  is_typed);
    return;
  }
  bool is_splat = constant->type->kind == TYPE_VECTOR && constant->count;
  for (uint32_t i = 1; is_splat && i < constant->count; i++) {
    is_splat = constant->operands[i]->bits == constant->operands[0]->bits;
  }
  spell_type(printer->text, constant->type);
  print_arguments(printer, constant, is_splat ? 1 : constant->count);
}

static void print_hexadecimal(Text *text, uint32_t bits) {
  text_add(text, "0x");
  for (uint32_t shift = 32; shift; shift -= 4) {
    if (bits >> (shift - 4)) {
      text_char(text, "0123456789abcdef"[bits >> (shift - 4) & 15]);
    }
  }
}

static bool needs_parentheses(Operator op, const Node *operand, bool is_right) {
  Level outer = level_of_operator(op), inner = level_of(operand);
  if (inner <= LEVEL_UNARY) {
    return false;
  }
  bool chains = !is_right && inner == outer && outer != LEVEL_COMPARISON &&
                op != OP_SHIFT_LEFT && op != OP_SHIFT_RIGHT &&
                (outer <= LEVEL_SUM || operator_of(operand) == op);
  return !chains && (outer == LEVEL_BITS || inner >= outer);
}

static void print_binary(Printer *printer, const Node *node) {
  Text *text = printer->text;
  const Node *left = node->operands[0], *right = node->operands[1];
  Operator op = operator_of(node);
  bool shifts = op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT,
       encloses = needs_parentheses(op, right, true);
  print_fitted(printer, left, !shifts && !is_literal(right),
               needs_parentheses(op, left, false));
  if (shifts && is_literal(left) && left->type->scalar == TYPE_I32 &&
      left->bits != 0x80000000) {
    text_char(text, 'i');
  }
  size_t start = text->length;
  text_char(text, ' ');
  text_add(text, operator_spellings[op]);
  text_char(text, ' ');
  if (op >= OP_AND && op <= OP_XOR && is_literal(right) && right->bits > 15 &&
      (right->bits <= INT32_MAX || right->type->scalar == TYPE_U32)) {
    print_hexadecimal(text, right->bits);
  } else if (!try_on_line(printer, right, true, encloses)) {
    text->length = start;
    printer->indent++;
    new_line(printer, 0);
    text_add(text, operator_spellings[op]);
    text_char(text, ' ');
    print_fitted(printer, right, true, encloses);
    printer->indent--;
  }
}

static void print_base(Printer *printer, const Node *base) {
  print_fitted(printer, base, false, level_of(base) != LEVEL_PRIMARY);
}

static const char *component_letters(const Node *vector) {
  bool is_color = vector->kind == NODE_BUILTIN &&
                  vector->op >= BUILTIN_TEXTURE_LOAD &&
                  vector->op <= BUILTIN_TEXTURE_SAMPLE_LEVEL;
  return is_color ? "rgba" : "xyzw";
}

static void print_child(Printer *printer, const Node *node) {
  Text *text = printer->text;
  const Node *base = node->operands[0], *index = node->operands[1];
  print_base(printer, base);
  if (base->type->structure) {
    text_char(text, '.');
    text_add(text, base->type->structure->members[index->bits].name);
  } else if (base->type->kind == TYPE_VECTOR && is_constant(index)) {
    text_char(text, '.');
    text_char(text, component_letters(base)[index->bits]);
  } else {
    nest(printer, 1);
    text_char(text, '[');
    print_fitted(printer, index, true, false);
    text_char(text, ']');
    printer->nesting--;
  }
}

static void print_callee(Printer *printer, const Node *call) {
  Text *text = printer->text;
  if (call->kind == NODE_CALL) {
    text_add(text, call->callee->name);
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
  case NODE_NAME:
  case NODE_VARIABLE:
    if (is_pointer(node)) {
      text_char(text, '*');
    }
    text_add(text, node->variable->name);
    break;
  case NODE_LOAD:
  case NODE_LET:
    print_operand(printer, node->operands[0], false);
    break;
  case NODE_ACCESS:
  case NODE_EXTRACT:
    print_child(printer, node);
    break;
  case NODE_SWIZZLE:
    print_base(printer, node->operands[0]);
    text_char(text, '.');
    for (uint32_t i = 0; i < node->type->count; i++) {
      text_char(text,
                component_letters(node->operands[0])[node->bits >> i * 2 & 3]);
    }
    break;
  case NODE_UNARY: {
    const Node *operand = node->operands[0];
    text_add(text, operator_spellings[node->op]);
    print_fitted(
        printer, operand, false,
        level_of(operand) > LEVEL_UNARY ||
            (level_of(operand) == LEVEL_UNARY && operand->kind != NODE_LOAD));
    break;
  }
  case NODE_BINARY:
    print_binary(printer, node);
    break;
  default:
    print_callee(printer, node);
    print_arguments(printer, node, node->count);
  }
}

static void print_wrapping(Printer *printer,
                           void (*print)(Printer *, const Node *, bool),
                           const Node *node, bool is_typed) {
  size_t start = printer->text->length;
  print(printer, node, is_typed);
  if (overflows(printer)) {
    printer->text->length = start;
    printer->wraps = true;
    print(printer, node, is_typed);
    printer->wraps = false;
  }
}

void print_expression(Printer *printer, const Node *node, bool is_typed) {
  print_wrapping(printer, print_operand, node, is_typed);
}

void print_definition(Printer *printer, const Node *node) {
  print_wrapping(printer, print_node, node, false);
}
