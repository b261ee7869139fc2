// Operators, and the core instructions that are builtin calls in WGSL.
#include "reader/operations/operations.h"

// SPIR-V puts signedness in the opcode; WGSL puts it in the operands.
typedef enum Sign {
  SIGN_UNUSED, // the opcode has no rule
  SIGN_NONE,   // not integers
  SIGN_OF_RESULT,
  SIGN_OF_FIRST,
  SIGN_SIGNED,
  SIGN_UNSIGNED,
} Sign;

typedef enum Form { BINARY, NEGATED, UNARY, CALL_1, CALL_2, CALL_F32 } Form;

typedef struct Rule {
  uint8_t sign, form, op;
} Rule;

static const Rule rules[] = {
    [SpvOpTranspose] = {SIGN_NONE, CALL_1, BUILTIN_TRANSPOSE},
    [SpvOpSNegate] = {SIGN_SIGNED, UNARY, OP_NEGATE},
    [SpvOpFNegate] = {SIGN_NONE, UNARY, OP_NEGATE},
    [SpvOpIAdd] = {SIGN_OF_RESULT, BINARY, OP_ADD},
    [SpvOpFAdd] = {SIGN_NONE, BINARY, OP_ADD},
    [SpvOpISub] = {SIGN_OF_RESULT, BINARY, OP_SUBTRACT},
    [SpvOpFSub] = {SIGN_NONE, BINARY, OP_SUBTRACT},
    [SpvOpIMul] = {SIGN_OF_RESULT, BINARY, OP_MULTIPLY},
    [SpvOpFMul] = {SIGN_NONE, BINARY, OP_MULTIPLY},
    [SpvOpUDiv] = {SIGN_UNSIGNED, BINARY, OP_DIVIDE},
    [SpvOpSDiv] = {SIGN_SIGNED, BINARY, OP_DIVIDE},
    [SpvOpFDiv] = {SIGN_NONE, BINARY, OP_DIVIDE},
    [SpvOpUMod] = {SIGN_UNSIGNED, BINARY, OP_REMAINDER},
    [SpvOpSRem] = {SIGN_SIGNED, BINARY, OP_REMAINDER},
    [SpvOpSMod] = {SIGN_SIGNED, CALL_2, BUILTIN_SIGNED_MOD},
    [SpvOpFRem] = {SIGN_NONE, BINARY, OP_REMAINDER},
    [SpvOpFMod] = {SIGN_NONE, CALL_2, BUILTIN_FLOOR_MOD},
    [SpvOpVectorTimesScalar] = {SIGN_NONE, BINARY, OP_MULTIPLY},
    [SpvOpMatrixTimesScalar] = {SIGN_NONE, BINARY, OP_MULTIPLY},
    [SpvOpVectorTimesMatrix] = {SIGN_NONE, BINARY, OP_MULTIPLY},
    [SpvOpMatrixTimesVector] = {SIGN_NONE, BINARY, OP_MULTIPLY},
    [SpvOpMatrixTimesMatrix] = {SIGN_NONE, BINARY, OP_MULTIPLY},
    [SpvOpDot] = {SIGN_NONE, CALL_2, BUILTIN_DOT},
    [SpvOpAny] = {SIGN_NONE, CALL_1, BUILTIN_ANY},
    [SpvOpAll] = {SIGN_NONE, CALL_1, BUILTIN_ALL},
    [SpvOpIsNan] = {SIGN_NONE, CALL_F32, BUILTIN_IS_NAN},
    [SpvOpIsInf] = {SIGN_NONE, CALL_F32, BUILTIN_IS_INF},
    [SpvOpLogicalEqual] = {SIGN_NONE, BINARY, OP_EQUAL},
    [SpvOpLogicalNotEqual] = {SIGN_NONE, BINARY, OP_NOT_EQUAL},
    [SpvOpLogicalOr] = {SIGN_NONE, BINARY, OP_LOGICAL_OR},
    [SpvOpLogicalAnd] = {SIGN_NONE, BINARY, OP_LOGICAL_AND},
    [SpvOpLogicalNot] = {SIGN_NONE, UNARY, OP_NOT},
    [SpvOpIEqual] = {SIGN_OF_FIRST, BINARY, OP_EQUAL},
    [SpvOpINotEqual] = {SIGN_OF_FIRST, BINARY, OP_NOT_EQUAL},
    [SpvOpUGreaterThan] = {SIGN_UNSIGNED, BINARY, OP_GREATER},
    [SpvOpSGreaterThan] = {SIGN_SIGNED, BINARY, OP_GREATER},
    [SpvOpUGreaterThanEqual] = {SIGN_UNSIGNED, BINARY, OP_GREATER_EQUAL},
    [SpvOpSGreaterThanEqual] = {SIGN_SIGNED, BINARY, OP_GREATER_EQUAL},
    [SpvOpULessThan] = {SIGN_UNSIGNED, BINARY, OP_LESS},
    [SpvOpSLessThan] = {SIGN_SIGNED, BINARY, OP_LESS},
    [SpvOpULessThanEqual] = {SIGN_UNSIGNED, BINARY, OP_LESS_EQUAL},
    [SpvOpSLessThanEqual] = {SIGN_SIGNED, BINARY, OP_LESS_EQUAL},
    [SpvOpFOrdEqual] = {SIGN_NONE, BINARY, OP_EQUAL},
    [SpvOpFOrdNotEqual] = {SIGN_NONE, BINARY, OP_NOT_EQUAL},
    [SpvOpFOrdLessThan] = {SIGN_NONE, BINARY, OP_LESS},
    [SpvOpFOrdGreaterThan] = {SIGN_NONE, BINARY, OP_GREATER},
    [SpvOpFOrdLessThanEqual] = {SIGN_NONE, BINARY, OP_LESS_EQUAL},
    [SpvOpFOrdGreaterThanEqual] = {SIGN_NONE, BINARY, OP_GREATER_EQUAL},
    // WGSL's comparisons are ordered, so these are negations of their
    // opposites.
    [SpvOpFUnordEqual] = {SIGN_NONE, NEGATED, OP_NOT_EQUAL},
    [SpvOpFUnordNotEqual] = {SIGN_NONE, NEGATED, OP_EQUAL},
    [SpvOpFUnordLessThan] = {SIGN_NONE, NEGATED, OP_GREATER_EQUAL},
    [SpvOpFUnordGreaterThan] = {SIGN_NONE, NEGATED, OP_LESS_EQUAL},
    [SpvOpFUnordLessThanEqual] = {SIGN_NONE, NEGATED, OP_GREATER},
    [SpvOpFUnordGreaterThanEqual] = {SIGN_NONE, NEGATED, OP_LESS},
    [SpvOpShiftRightLogical] = {SIGN_UNSIGNED, BINARY, OP_SHIFT_RIGHT},
    [SpvOpShiftRightArithmetic] = {SIGN_SIGNED, BINARY, OP_SHIFT_RIGHT},
    [SpvOpShiftLeftLogical] = {SIGN_OF_RESULT, BINARY, OP_SHIFT_LEFT},
    [SpvOpBitwiseOr] = {SIGN_OF_RESULT, BINARY, OP_OR},
    [SpvOpBitwiseXor] = {SIGN_OF_RESULT, BINARY, OP_XOR},
    [SpvOpBitwiseAnd] = {SIGN_OF_RESULT, BINARY, OP_AND},
    [SpvOpNot] = {SIGN_OF_RESULT, UNARY, OP_COMPLEMENT},
    [SpvOpBitReverse] = {SIGN_OF_FIRST, CALL_1, BUILTIN_REVERSE_BITS},
    [SpvOpBitCount] = {SIGN_OF_FIRST, CALL_1, BUILTIN_COUNT_ONE_BITS},
    [SpvOpDPdx] = {SIGN_NONE, CALL_F32, BUILTIN_DPDX},
    [SpvOpDPdy] = {SIGN_NONE, CALL_F32, BUILTIN_DPDY},
    [SpvOpFwidth] = {SIGN_NONE, CALL_F32, BUILTIN_FWIDTH},
    [SpvOpDPdxFine] = {SIGN_NONE, CALL_F32, BUILTIN_DPDX_FINE},
    [SpvOpDPdyFine] = {SIGN_NONE, CALL_F32, BUILTIN_DPDY_FINE},
    [SpvOpFwidthFine] = {SIGN_NONE, CALL_F32, BUILTIN_FWIDTH_FINE},
    [SpvOpDPdxCoarse] = {SIGN_NONE, CALL_F32, BUILTIN_DPDX_COARSE},
    [SpvOpDPdyCoarse] = {SIGN_NONE, CALL_F32, BUILTIN_DPDY_COARSE},
    [SpvOpFwidthCoarse] = {SIGN_NONE, CALL_F32, BUILTIN_FWIDTH_COARSE},
};

static Node *as_count(const Operation *operation, uint32_t index) {
  return build_convert(
      operation->builder, TYPE_U32,
      as_index(operation->builder, argument(operation, index)));
}

static Node *apply_rule(Builder *builder, Rule rule, Node *left, Node *right) {
  switch (rule.form) {
  case UNARY:
    return build_unary(builder, rule.op, left);
  case CALL_1:
    return build_builtin(builder, rule.op, NODES(left));
  case CALL_2:
    return build_builtin(builder, rule.op, NODES(left, right));
  case CALL_F32: {
    Node *result = build_builtin(
        builder, rule.op,
        NODES(is_float(left->type) ? build_convert(builder, TYPE_F32, left)
                                   : left));
    return is_float(result->type)
               ? build_convert(builder, left->type->scalar, result)
               : result;
  }
  case NEGATED:
    return build_unary(builder, OP_NOT,
                       build_binary(builder, rule.op, left, right));
  default:
    if (is_in_class(rule.op, CLASS_LOGICAL) &&
        left->type->kind == TYPE_VECTOR) {
      return build_binary(builder, rule.op == OP_LOGICAL_AND ? OP_AND : OP_OR,
                          left, right);
    }
    return build_binary(builder, rule.op, left, right);
  }
}

static Node *translate_by_rule(const Operation *operation, Rule rule) {
  Builder *builder = operation->builder;
  bool takes_two =
      rule.form == BINARY || rule.form == NEGATED || rule.form == CALL_2;
  Node *left = argument(operation, 0),
       *right = takes_two ? argument(operation, 1) : left;
  if (rule.sign == SIGN_NONE) {
    return apply_rule(builder, rule, left, right);
  }
  bool wants_signed =
      rule.sign == SIGN_SIGNED ||
      (rule.sign == SIGN_OF_RESULT && is_signed(operation->type)) ||
      (rule.sign == SIGN_OF_FIRST && is_signed(left->type));
  left = as_integer(builder, left, wants_signed);
  if (rule.form == BINARY && is_in_class(rule.op, CLASS_SHIFT)) {
    right = as_count(operation, 1);
  } else if (takes_two) {
    right = as_integer(builder, right, wants_signed);
  }
  return as_result(builder, apply_rule(builder, rule, left, right),
                   operation->type);
}

static Node *translate_outer_product(const Operation *operation) {
  Builder *builder = operation->builder;
  Node *left = argument(operation, 0), *right = argument(operation, 1),
       *columns[4];
  uint32_t count = min_u32(right->type->count, 4);
  for (uint32_t i = 0; i < count; i++) {
    columns[i] = build_binary(builder, OP_MULTIPLY, left,
                              build_extract_at(builder, right, i));
  }
  return build_construct(builder, operation->type, count, columns);
}

static Node *translate_two_results(const Operation *operation, Operator op) {
  Builder *builder = operation->builder;
  const Type *type = argument(operation, 0)->type;
  bool wants_signed = operation->opcode == SpvOpSMulExtended;
  Node *left = as_integer(builder, argument(operation, 0), wants_signed),
       *right = as_integer(builder, argument(operation, 1), wants_signed);
  Node *low = build_binary(builder, op, left, right);
  Node *high =
      op == OP_MULTIPLY
          ? build_builtin(builder, BUILTIN_UPPER_PRODUCT, NODES(left, right))
          : build_binary(builder, OP_LESS, op == OP_ADD ? low : left, right);
  low = as_result(builder, low, type);
  return build_construct(
      builder, operation->type,
      NODES(low, build_convert(builder, type->scalar, high)));
}

static Node *translate_bit_field(const Operation *operation) {
  Builder *builder = operation->builder;
  bool inserts = operation->opcode == SpvOpBitFieldInsert;
  bool wants_signed = inserts ? is_signed(argument(operation, 0)->type)
                              : operation->opcode == SpvOpBitFieldSExtract;
  Node *arguments[4];
  for (uint32_t i = 0; i < 3U + inserts; i++) {
    arguments[i] =
        i <= inserts ? as_integer(builder, argument(operation, i), wants_signed)
                     : as_count(operation, i);
  }
  return build_builtin(builder,
                       inserts ? BUILTIN_INSERT_BITS : BUILTIN_EXTRACT_BITS,
                       3U + inserts, arguments);
}

// A scalar holds four bytes.
static Node *dot_operand(Builder *builder, Node *value, uint32_t bits,
                         bool wants_signed) {
  value = is_scalar(value->type)
              ? build_bitcast_to(builder,
                                 type_vector(integer_kind(8, wants_signed), 4),
                                 value)
              : as_integer(builder, value, wants_signed);
  return build_convert(builder, integer_kind(bits, wants_signed), value);
}

static Node *translate_integer_dot(const Operation *operation) {
  Builder *builder = operation->builder;
  uint32_t opcode = operation->opcode;
  bool is_left_signed = opcode != SpvOpUDot && opcode != SpvOpUDotAccSat,
       is_right_signed = opcode == SpvOpSDot || opcode == SpvOpSDotAccSat;
  uint32_t bits = max_u32(operation->type->bits, 32);
  Node *left =
      dot_operand(builder, argument(operation, 0), bits, is_left_signed);
  Node *right = build_convert(
      builder, left->type->scalar,
      dot_operand(builder, argument(operation, 1), bits, is_right_signed));
  Node *sum = build_builtin(builder, BUILTIN_DOT, NODES(left, right));
  if (opcode < SpvOpSDotAccSat) {
    return sum;
  }
  Node *addend = as_integer(builder, argument(operation, 2), is_left_signed);
  return build_builtin(builder, BUILTIN_ADD_SATURATING,
                       NODES(as_result(builder, sum, addend->type), addend));
}

static Node *translate_mixed_dot(const Operation *operation) {
  Builder *builder = operation->builder;
  Node *left = build_convert(builder, TYPE_F32, argument(operation, 0)),
       *right = build_convert(builder, TYPE_F32, argument(operation, 1));
  Node *product = build_builtin(builder, BUILTIN_DOT, NODES(left, right));
  return build_convert(
      builder, operation->type->scalar,
      build_binary(builder, OP_ADD, product,
                   build_convert(builder, TYPE_F32, argument(operation, 2))));
}

static Node *translate_other(const Operation *operation) {
  switch (operation->opcode) {
  case SpvOpOuterProduct:
    return translate_outer_product(operation);
  case OP_FMA:
    return build_builtin(operation->builder, BUILTIN_FUSED, operation->count,
                         operation->operands);
  case OP_DOT_2_TO_32:
  case OP_DOT_2_TO_16:
    return translate_mixed_dot(operation);
  case SpvOpIAddCarry:
    return translate_two_results(operation, OP_ADD);
  case SpvOpISubBorrow:
    return translate_two_results(operation, OP_SUBTRACT);
  case SpvOpUMulExtended:
  case SpvOpSMulExtended:
    return translate_two_results(operation, OP_MULTIPLY);
  case SpvOpBitFieldInsert:
  case SpvOpBitFieldSExtract:
  case SpvOpBitFieldUExtract:
    return translate_bit_field(operation);
  default:
    return translate_integer_dot(operation);
  }
}

bool is_arithmetic(uint32_t opcode) {
  return (opcode < COUNT_OF(rules) && rules[opcode].sign) ||
         opcode == SpvOpOuterProduct || opcode == OP_FMA ||
         opcode == OP_DOT_2_TO_32 || opcode == OP_DOT_2_TO_16 ||
         (opcode >= SpvOpIAddCarry && opcode <= SpvOpSMulExtended) ||
         (opcode >= SpvOpBitFieldInsert && opcode <= SpvOpBitFieldUExtract) ||
         (opcode >= SpvOpSDot && opcode <= SpvOpSUDotAccSat);
}

Node *translate_arithmetic(const Operation *operation) {
  uint32_t opcode = operation->opcode;
  if (opcode < COUNT_OF(rules) && rules[opcode].sign) {
    return translate_by_rule(operation, rules[opcode]);
  }
  return as_result(operation->builder, translate_other(operation),
                   operation->type);
}

Node *translate_trinary(const Operation *operation) {
  enum { FLOATS, UNSIGNED, SIGNED, KINDS };
  enum { LEAST, GREATEST, MIDDLE };
  Builder *builder = operation->builder;
  uint32_t kind = (operation->opcode - 1) % KINDS,
           which = (operation->opcode - 1) / KINDS;
  if (which > MIDDLE) {
    fail_operation(operation,
                   "SPV_AMD_shader_trinary_minmax has no such instruction");
  }
  Node *values[3];
  for (uint32_t i = 0; i < 3; i++) {
    values[i] = kind == FLOATS ? argument(operation, i)
                               : as_integer(builder, argument(operation, i),
                                            kind == SIGNED);
  }
  Node *result = build_builtin(
      builder, which == LEAST ? BUILTIN_MIN : BUILTIN_MAX, 2, values);
  result = build_builtin(builder, which == GREATEST ? BUILTIN_MAX : BUILTIN_MIN,
                         NODES(result, values[2]));
  if (which == MIDDLE) {
    result = build_builtin(
        builder, BUILTIN_MAX,
        NODES(result, build_builtin(builder, BUILTIN_MIN, 2, values)));
  }
  return as_result(builder, result, operation->type);
}
