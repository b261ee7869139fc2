// Operations on integers of up to 32 bits, and on doubles, as 32-bit ones.
#include "lower/numbers.h"

// The upper half of a product, from operands that are extended to 32 bits.
static Node *high_product(Builder *builder, Node *left, Node *right,
                          uint32_t bits) {
  if (bits < 32) {
    return build_binary_with(builder, OP_SHIFT_RIGHT,
                             build_binary(builder, OP_MULTIPLY, left, right),
                             bits);
  }
  Node *operands[] = {build_convert(builder, TYPE_U32, left),
                      build_convert(builder, TYPE_U32, right)};
  Node *high = build_builtin(builder, BUILTIN_MULTIPLY_HIGH, 2, operands);
  for (uint32_t i = 0; left->type->scalar == TYPE_I32 && i < 2; i++) {
    Node *sign = build_convert(
        builder, TYPE_U32,
        build_binary_with(builder, OP_SHIFT_RIGHT, i ? right : left, 31));
    high = build_binary(builder, OP_SUBTRACT, high,
                        build_binary(builder, OP_AND, sign, operands[!i]));
  }
  return high;
}

static Node *add_saturating(Builder *builder, Node *sum, Node *addend,
                            uint32_t bits) {
  bool is_signed = sum->type->scalar == TYPE_I32;
  Node *largest = constant_splat(builder->module, sum->type,
                                 UINT32_MAX >> (32 - bits + is_signed));
  Node *zero = constant_zero(builder->module, sum->type);
  // Limits one operand to the room that the other leaves.
  Node *room =
      build_binary(builder, OP_SUBTRACT, largest,
                   build_builtin(builder, BUILTIN_MAX, NODES(addend, zero)));
  sum = build_builtin(builder, BUILTIN_MIN, NODES(sum, room));
  if (is_signed) {
    room = build_binary(
        builder, OP_SUBTRACT, build_unary(builder, OP_COMPLEMENT, largest),
        build_builtin(builder, BUILTIN_MIN, NODES(addend, zero)));
    sum = build_builtin(builder, BUILTIN_MAX, NODES(sum, room));
  }
  return build_binary(builder, OP_ADD, sum, addend);
}

static Node *lower_builtin(Builder *builder, const Node *node,
                           Node *const *operands) {
  const Type *old = node->operands[0]->type;
  Scalar bits = {.bits = old->bits};
  switch (node->op) {
  case BUILTIN_UPPER_PRODUCT:
    return build_convert(
        builder, operands[0]->type->scalar,
        high_product(builder, operands[0], operands[1], old->bits));
  case BUILTIN_ADD_SATURATING:
    return add_saturating(builder, operands[0], operands[1], old->bits);
  case BUILTIN_COUNT_ONE_BITS:
  case BUILTIN_REVERSE_BITS: {
    // The sign's extension must not count.
    Node *result = build_builtin(
        builder, node->op,
        NODES(is_signed(old) ? build_narrow(builder, operands[0], bits)
                             : operands[0]));
    return node->op == BUILTIN_REVERSE_BITS
               ? build_binary_with(builder, OP_SHIFT_RIGHT, result,
                                   32U - old->bits)
               : result;
  }
  default:
    return build_builtin(builder, node->op, node->count, operands);
  }
}

Node *lower_narrow(Builder *builder, const Node *node, const Type *type,
                   Node *const *operands) {
  switch (node->kind) {
  case NODE_UNARY:
    return build_unary(builder, node->op, operands[0]);
  case NODE_BINARY:
    return build_binary(builder, node->op, operands[0], operands[1]);
  case NODE_CONVERT:
    return build_convert(builder, type->scalar, operands[0]);
  default:
    return lower_builtin(builder, node, operands);
  }
}
