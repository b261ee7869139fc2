// Peephole rules for the vector arithmetic that a math library spells out.
// WGSL defines each of these builtins by just such a formula.
#include "optimize/peephole.h"
#include "util/half.h"

static bool is_operation(const Node *node, Operator op) {
  return node->kind == NODE_BINARY && node->op == op;
}

// The matrix that has these columns, or NULL.
static Node *find_matrix(Builder *builder, uint32_t count, Node *const *columns,
                         uint32_t depth) {
  enum { LONGEST_PRODUCT = 4 };
  const Type *type = type_matrix(TYPE_F32, count, columns[0]->type->count);
  Node *whole = find_whole(builder, type, count, columns), *factors[4] = {0};
  if (whole || depth == LONGEST_PRODUCT) {
    return whole;
  }
  for (uint32_t i = 0; i < count; i++) {
    if (!is_operation(columns[i], OP_MULTIPLY) ||
        columns[i]->operands[0]->type->kind != TYPE_MATRIX ||
        !same_expression(columns[i]->operands[0], columns[0]->operands[0],
                         false)) {
      return NULL;
    }
    factors[i] = columns[i]->operands[1];
  }
  Node *right = find_matrix(builder, count, factors, depth + 1);
  return right ? build_binary(builder, OP_MULTIPLY, columns[0]->operands[0],
                              right)
               : NULL;
}

static bool is_scaled_vector(const Node *term) {
  return is_operation(term, OP_MULTIPLY) &&
         term->operands[0]->type == term->type &&
         is_scalar(term->operands[1]->type);
}

Node *find_matrix_product(Builder *builder, const Node *sum) {
  Node *terms[4], *columns[4], *scales[4];
  uint32_t count = 0;
  Node *rest = (Node *)sum;
  for (; count < 3 && is_operation(rest, OP_ADD); rest = rest->operands[0]) {
    terms[count++] = rest->operands[1];
  }
  terms[count++] = rest;
  if (count < 3 || !is_scaled_vector(rest)) {
    return NULL;
  }
  for (uint32_t i = 0; i < count; i++) {
    Node *term = terms[count - 1 - i];
    bool is_scaled = is_scaled_vector(term);
    scales[i] =
        is_scaled ? term->operands[1] : constant_f32(builder->module, 1);
    columns[i] = is_scaled ? term->operands[0] : term;
    bool is_cut = columns[i]->kind == NODE_SWIZZLE && sum->type->count == 3 &&
                  columns[i]->lanes == 0x24;
    columns[i] = is_cut ? columns[i]->operands[0] : columns[i];
    if (term->type != sum->type || columns[i]->type != columns[0]->type) {
      return NULL;
    }
  }
  Node *matrix = find_matrix(builder, count, columns, 0);
  if (!matrix) {
    return NULL;
  }
  Node *vector =
      refine(builder, build_construct(builder, type_vector(TYPE_F32, count),
                                      count, scales));
  return build_slice(builder,
                     build_binary(builder, OP_MULTIPLY, matrix, vector), 0,
                     sum->type->count);
}

Node *find_length(Builder *builder, const Node *square) {
  bool is_square =
      is_call_of(square, BUILTIN_DOT) &&
      same_expression(square->operands[0], square->operands[1], false);
  return is_square ? build_builtin(builder, BUILTIN_LENGTH,
                                   NODES(square->operands[0]))
                   : NULL;
}
