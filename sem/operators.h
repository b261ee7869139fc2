// The operators: their spellings, classes and result types.
#ifndef SEM_OPERATORS_H
#define SEM_OPERATORS_H

#include "sem/types.h"

typedef enum Operator {
  OP_ADD,
  OP_SUBTRACT,
  OP_MULTIPLY,
  OP_DIVIDE,
  OP_REMAINDER,
  OP_AND,
  OP_OR,
  OP_XOR,
  OP_SHIFT_LEFT,
  OP_SHIFT_RIGHT,
  OP_EQUAL,
  OP_NOT_EQUAL,
  OP_LESS,
  OP_GREATER_EQUAL,
  OP_GREATER,
  OP_LESS_EQUAL,
  OP_LOGICAL_AND,
  OP_LOGICAL_OR,
  OP_NEGATE,
  OP_NOT,
  OP_COMPLEMENT,
  OPERATOR_COUNT,
} Operator;

// One bit each, so that a test can take several.
enum {
  CLASS_SUM = 1 << 0,
  CLASS_PRODUCT = 1 << 1,
  CLASS_BITWISE = 1 << 2,
  CLASS_SHIFT = 1 << 3,
  CLASS_EQUALITY = 1 << 4,
  CLASS_ORDER = 1 << 5,
  CLASS_LOGICAL = 1 << 6,
  CLASS_UNARY = 1 << 7,

  CLASS_ARITHMETIC = CLASS_SUM | CLASS_PRODUCT,
  CLASS_COMPARISON = CLASS_EQUALITY | CLASS_ORDER,
};

typedef struct OperatorInfo {
  char spelling[3];
  uint8_t class_bit;
  uint8_t opposite; // of a comparison: true where it is false, NaNs aside
} OperatorInfo;

extern const OperatorInfo operators[OPERATOR_COUNT];

static inline bool is_in_class(Operator op, uint32_t classes) {
  return operators[op].class_bit & classes;
}

static inline bool divides(Operator op) {
  return op == OP_DIVIDE || op == OP_REMAINDER;
}

// NULL if the operator does not take such operands.
const Type *mixed_binary_result(Operator op, const Type *left,
                                const Type *right);
HOT_INLINE const Type *binary_result(Operator op, const Type *left,
                                     const Type *right) {
  bool is_plain = left == right && is_scalar_or_vector(left) && left->bits &&
                  is_in_class(op, CLASS_ARITHMETIC);
  return is_plain ? left : mixed_binary_result(op, left, right);
}
const Type *unary_result(Operator op, const Type *operand);

#endif
