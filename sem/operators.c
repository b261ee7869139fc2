#include "sem/operators.h"

const OperatorInfo operators[OPERATOR_COUNT] = {
    [OP_ADD] = {"+", CLASS_SUM, 0},
    [OP_SUBTRACT] = {"-", CLASS_SUM, 0},
    [OP_MULTIPLY] = {"*", CLASS_PRODUCT, 0},
    [OP_DIVIDE] = {"/", CLASS_PRODUCT, 0},
    [OP_REMAINDER] = {"%", CLASS_PRODUCT, 0},
    [OP_AND] = {"&", CLASS_BITWISE, 0},
    [OP_OR] = {"|", CLASS_BITWISE, 0},
    [OP_XOR] = {"^", CLASS_BITWISE, 0},
    [OP_SHIFT_LEFT] = {"<<", CLASS_SHIFT, 0},
    [OP_SHIFT_RIGHT] = {">>", CLASS_SHIFT, 0},
    [OP_EQUAL] = {"==", CLASS_EQUALITY, OP_NOT_EQUAL},
    [OP_NOT_EQUAL] = {"!=", CLASS_EQUALITY, OP_EQUAL},
    [OP_LESS] = {"<", CLASS_ORDER, OP_GREATER_EQUAL},
    [OP_GREATER_EQUAL] = {">=", CLASS_ORDER, OP_LESS},
    [OP_GREATER] = {">", CLASS_ORDER, OP_LESS_EQUAL},
    [OP_LESS_EQUAL] = {"<=", CLASS_ORDER, OP_GREATER},
    [OP_LOGICAL_AND] = {"&&", CLASS_LOGICAL, 0},
    [OP_LOGICAL_OR] = {"||", CLASS_LOGICAL, 0},
    [OP_NEGATE] = {"-", CLASS_UNARY, 0},
    [OP_NOT] = {"!", CLASS_UNARY, 0},
    [OP_COMPLEMENT] = {"~", CLASS_UNARY, 0},
};

static const Type *matrix_result(Operator op, const Type *left,
                                 const Type *right) {
  if (op != OP_MULTIPLY) {
    return is_in_class(op, CLASS_SUM) && left == right ? left : NULL;
  }
  if (is_scalar(left) || is_scalar(right)) {
    return is_scalar(left) ? right : left;
  }
  if (right->kind == TYPE_VECTOR) {
    return left->count == right->count ? left->element : NULL;
  }
  if (left->count != right->element->count) {
    return NULL;
  }
  return left->kind == TYPE_VECTOR
             ? type_vector(left->scalar, right->count)
             : type_matrix(left->scalar, right->count, left->element->count);
}

const Type *mixed_binary_result(Operator op, const Type *left,
                                const Type *right) {
  if (is_in_class(op, CLASS_SHIFT)) {
    return is_integer(left) && right == type_vector(TYPE_U32, left->count)
               ? left
               : NULL;
  }
  if (left->scalar == TYPE_VOID || left->scalar != right->scalar) {
    return NULL;
  }
  if (left->kind == TYPE_MATRIX || right->kind == TYPE_MATRIX) {
    return matrix_result(op, left, right);
  }
  bool is_bool = left->scalar == TYPE_BOOL;
  if (is_in_class(op, CLASS_ARITHMETIC)) {
    bool shapes = left == right || left->count == 1 || right->count == 1;
    const Type *wider = left->count > 1 ? left : right;
    return shapes && !is_bool ? wider : NULL;
  }
  if (left != right) {
    return NULL;
  }
  switch (operators[op].class_bit) {
  case CLASS_EQUALITY:
    return type_vector(TYPE_BOOL, left->count);
  case CLASS_ORDER:
    return is_bool ? NULL : type_vector(TYPE_BOOL, left->count);
  case CLASS_LOGICAL:
    return left->kind == TYPE_BOOL ? left : NULL;
  case CLASS_BITWISE:
    return is_integer(left) || (is_bool && op != OP_XOR) ? left : NULL;
  default:
    return NULL;
  }
}

const Type *unary_result(Operator op, const Type *operand) {
  bool fits = (op == OP_NEGATE && (is_float(operand) || is_signed(operand))) ||
              (op == OP_NOT && operand->scalar == TYPE_BOOL) ||
              (op == OP_COMPLEMENT && is_integer(operand));
  return fits && is_scalar_or_vector(operand) ? operand : NULL;
}
