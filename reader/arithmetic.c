// Operators, and the core instructions that are builtin calls in WGSL.
#include "reader/values.h"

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

static Node *count_operand(Reader *reader, Instruction instruction,
                           uint32_t index) {
  return build_convert(&reader->builder, TYPE_U32,
                       index_operand(reader, instruction, index));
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
    if (rule.op >= OP_LOGICAL_AND && left->type->kind == TYPE_VECTOR) {
      return build_binary(builder, rule.op == OP_LOGICAL_AND ? OP_AND : OP_OR,
                          left, right);
    }
    return build_binary(builder, rule.op, left, right);
  }
}

static Node *read_by_rule(Reader *reader, Instruction instruction, Rule rule) {
  bool takes_two =
      rule.form == BINARY || rule.form == NEGATED || rule.form == CALL_2;
  Value first = operand(reader, instruction, 3),
        second = takes_two ? operand(reader, instruction, 4) : first;
  if (rule.sign == SIGN_NONE) {
    return apply_rule(&reader->builder, rule, first.node, second.node);
  }
  if (is_wide(first.type)) {
    return read_wide(reader, instruction);
  }
  const SourceType *type = result_type(reader, instruction);
  bool is_signed = rule.sign == SIGN_SIGNED;
  if (rule.sign < SIGN_SIGNED) {
    is_signed =
        (rule.sign == SIGN_OF_RESULT ? type : first.type)->scalar.is_signed;
  }
  Node *left = as_integer(reader, first, is_signed), *right = left;
  if (rule.form == BINARY &&
      (rule.op == OP_SHIFT_LEFT || rule.op == OP_SHIFT_RIGHT)) {
    right = count_operand(reader, instruction, 4);
  } else if (takes_two) {
    right = as_integer(reader, second, is_signed);
  }
  // A size may be computed from this, and a helper cannot be evaluated.
  if (reader->is_static && rule.op == BUILTIN_SIGNED_MOD &&
      rule.form == CALL_2) {
    Node *sum = build_binary(
        &reader->builder, OP_ADD,
        build_binary(&reader->builder, OP_REMAINDER, left, right), right);
    return as_result(
        reader, build_binary(&reader->builder, OP_REMAINDER, sum, right), type);
  }
  return as_result(reader, apply_rule(&reader->builder, rule, left, right),
                   type);
}

static Node *read_outer_product(Reader *reader, Instruction instruction) {
  Builder *builder = &reader->builder;
  Node *left = operand(reader, instruction, 3).node,
       *right = operand(reader, instruction, 4).node, *columns[4];
  uint32_t count = min_u32(right->type->count, 4);
  for (uint32_t i = 0; i < count; i++) {
    columns[i] = build_binary(builder, OP_MULTIPLY, left,
                              build_extract_at(builder, right, i));
  }
  return build_construct(builder,
                         value_type(reader, result_type(reader, instruction)),
                         count, columns);
}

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

static Node *read_two_results(Reader *reader, Instruction instruction) {
  static const Operator operators[] = {OP_ADD, OP_SUBTRACT, OP_MULTIPLY,
                                       OP_MULTIPLY};
  Builder *builder = &reader->builder;
  Value first = operand(reader, instruction, 3);
  if (is_wide(first.type)) {
    fail_feature(reader, "carries or extended products of 64-bit integers");
  }
  bool is_signed = instruction.opcode == SpvOpSMulExtended;
  Node *left = as_integer(reader, first, is_signed),
       *right = as_integer(reader, operand(reader, instruction, 4), is_signed);
  Operator op = operators[instruction.opcode - SpvOpIAddCarry];
  Node *low = build_narrow(builder, build_binary(builder, op, left, right),
                           (Scalar){.bits = first.type->scalar.bits}),
       *high = NULL;
  if (op == OP_MULTIPLY) {
    high = high_product(builder, left, right, first.type->scalar.bits);
  } else {
    high = build_convert(
        builder, TYPE_U32,
        build_binary(builder, OP_LESS, op == OP_ADD ? low : left, right));
  }
  low = as_result(reader, low, first.type);
  return build_construct(builder,
                         value_type(reader, result_type(reader, instruction)),
                         NODES(low, as_result(reader, high, first.type)));
}

static Node *read_bit_operation(Reader *reader, Instruction instruction) {
  Builder *builder = &reader->builder;
  const SourceType *type = result_type(reader, instruction);
  Value base = operand(reader, instruction, 3);
  uint32_t opcode = instruction.opcode, bits = base.type->scalar.bits;
  if (is_wide(base.type)) {
    return read_wide(reader, instruction);
  }
  bool extracts =
      opcode == SpvOpBitFieldSExtract || opcode == SpvOpBitFieldUExtract;
  bool is_signed = extracts ? opcode == SpvOpBitFieldSExtract
                            : base.type->scalar.is_signed && bits == 32;
  Node *arguments[4] = {as_integer(reader, base, is_signed)};
  uint32_t count = 1;
  if (opcode == SpvOpBitCount || opcode == SpvOpBitReverse) {
    Node *result = build_builtin(
        builder,
        opcode == SpvOpBitCount ? BUILTIN_COUNT_ONE_BITS : BUILTIN_REVERSE_BITS,
        1, arguments);
    return as_result(
        reader,
        opcode == SpvOpBitCount
            ? result
            : build_binary_with(builder, OP_SHIFT_RIGHT, result, 32 - bits),
        type);
  }
  if (!extracts) {
    arguments[count++] =
        as_integer(reader, operand(reader, instruction, 4), is_signed);
  }
  arguments[count] = count_operand(reader, instruction, count + 3);
  arguments[count + 1] = count_operand(reader, instruction, count + 4);
  return as_result(
      reader,
      build_builtin(builder,
                    extracts ? BUILTIN_EXTRACT_BITS : BUILTIN_INSERT_BITS,
                    count + 2, arguments),
      type);
}

static Node *dot_operand(Reader *reader, Value value, bool is_signed) {
  if (value.type->count > 1) {
    return as_integer(reader, value, is_signed);
  }
  Node *packed = as_integer(reader, value, false), *bytes[4];
  for (uint32_t i = 0; i < 4; i++) {
    bytes[i] = build_narrow(
        &reader->builder,
        build_binary_with(&reader->builder, OP_SHIFT_RIGHT, packed, i * 8),
        (Scalar){8, false, is_signed});
  }
  return build_construct(&reader->builder,
                         type_vector(bytes[0]->type->scalar, 4), 4, bytes);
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

static Node *read_integer_dot(Reader *reader, Instruction instruction) {
  Builder *builder = &reader->builder;
  const SourceType *type = result_type(reader, instruction);
  uint32_t form =
      (instruction.opcode - SpvOpSDot) % 3; // signed, unsigned, mixed
  if (is_wide(type) || type->opcode != SpvOpTypeInt) {
    fail_feature(reader, "dot products of 64-bit integers");
  }
  Node *left = dot_operand(reader, operand(reader, instruction, 3), form != 1);
  Node *right = build_convert(
      builder, left->type->scalar,
      dot_operand(reader, operand(reader, instruction, 4), form == 0));
  Node *sum = build_builtin(builder, BUILTIN_DOT, NODES(left, right));
  if (instruction.opcode >= SpvOpSDotAccSat) {
    sum = add_saturating(
        builder, sum,
        as_integer(reader, operand(reader, instruction, 5), form != 1),
        type->scalar.bits);
  }
  return as_result(reader, sum, type);
}

Node *read_arithmetic(Reader *reader, Instruction instruction) {
  uint32_t opcode = instruction.opcode;
  if (opcode < COUNT_OF(rules) && rules[opcode].sign) {
    return read_by_rule(reader, instruction, rules[opcode]);
  }
  if (opcode >= SpvOpIAddCarry && opcode <= SpvOpSMulExtended) {
    return read_two_results(reader, instruction);
  }
  if (opcode >= SpvOpBitFieldInsert && opcode <= SpvOpBitCount) {
    return read_bit_operation(reader, instruction);
  }
  if (opcode >= SpvOpSDot && opcode <= SpvOpSUDotAccSat) {
    return read_integer_dot(reader, instruction);
  }
  return opcode == SpvOpOuterProduct ? read_outer_product(reader, instruction)
                                     : NULL;
}
