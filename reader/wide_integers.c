// 64-bit integers, one component at a time. Each is a vec2u, low word first.
#include <spirv/unified1/GLSL.std.450.h>

#include "reader/values.h"

static Node *pair(Builder *builder, Node *low, Node *high) {
  return build_construct(builder, type_vector(TYPE_U32, 2), NODES(low, high));
}

static Node *wide_constant(Builder *builder, uint32_t low) {
  return pair(builder, constant_u32(builder->module, low),
              constant_u32(builder->module, 0));
}

// All ones if the word's top bit is set, else 0.
static Node *sign_word(Builder *builder, Node *word) {
  return build_convert(builder, TYPE_U32,
                       build_binary_with(builder, OP_SHIFT_RIGHT,
                                         build_convert(builder, TYPE_I32, word),
                                         31));
}

static Node *is_negative(Builder *builder, Node *x) {
  return build_binary_with(
      builder, OP_LESS,
      build_convert(builder, TYPE_I32, build_extract_at(builder, x, 1)), 0);
}

static Node *negate(Builder *builder, Node *x) {
  return build_builtin(builder, BUILTIN_SUBTRACT_64,
                       NODES(wide_constant(builder, 0), x));
}

static Node *negate_if(Builder *builder, Node *condition, Node *x) {
  return build_select(builder, condition, negate(builder, x), x);
}

static Node *magnitude(Builder *builder, Node *x) {
  return negate_if(builder, is_negative(builder, x), x);
}

static Node *less(Builder *builder, bool is_signed, Node *x, Node *y) {
  return build_builtin(builder,
                       is_signed ? BUILTIN_SIGNED_LESS_64 : BUILTIN_LESS_64,
                       NODES(x, y));
}

static Node *differs(Builder *builder, Node *x, Node *y) {
  return build_builtin(builder, BUILTIN_ANY,
                       NODES(build_binary(builder, OP_NOT_EQUAL, x, y)));
}

static Node *multiply(Builder *builder, Node *x, Node *y) {
  Node *lows[] = {build_extract_at(builder, x, 0),
                  build_extract_at(builder, y, 0)};
  Node *crossed = build_builtin(
      builder, BUILTIN_DOT,
      NODES(x, build_lanes(builder, 2, (Lane[]){{y, 1}, {y, 0}})));
  Node *high = build_binary(
      builder, OP_ADD, build_builtin(builder, BUILTIN_MULTIPLY_HIGH, 2, lows),
      crossed);
  return pair(builder, build_binary(builder, OP_MULTIPLY, lows[0], lows[1]),
              high);
}

static Node *divide(Builder *builder, uint32_t opcode, Node *x, Node *y) {
  bool is_quotient = opcode == SpvOpUDiv || opcode == SpvOpSDiv;
  if (opcode == SpvOpUDiv || opcode == SpvOpUMod) {
    return build_slice(builder,
                       build_builtin(builder, BUILTIN_DIVIDE_64, NODES(x, y)),
                       is_quotient ? 0 : 2, 2);
  }
  Node *dividend = magnitude(builder, x);
  Node *result = divide(builder, is_quotient ? SpvOpUDiv : SpvOpUMod, dividend,
                        magnitude(builder, y));
  Node *opposite = is_negative(builder, build_binary(builder, OP_XOR, x, y));
  result = negate_if(builder, is_quotient ? opposite : is_negative(builder, x),
                     result);
  if (opcode != SpvOpSMod) {
    return result;
  }
  Node *adjusts =
      build_binary(builder, OP_LOGICAL_AND, opposite,
                   differs(builder, result, wide_constant(builder, 0)));
  return build_select(builder, adjusts,
                      build_builtin(builder, BUILTIN_ADD_64, NODES(result, y)),
                      result);
}

static Node *shift(Builder *builder, uint32_t opcode, Node *x, Node *count) {
  if (opcode == SpvOpShiftLeftLogical) {
    return build_builtin(builder, BUILTIN_SHIFT_LEFT_64, NODES(x, count));
  }
  Node *fill = opcode == SpvOpShiftRightLogical
                   ? constant_u32(builder->module, 0)
                   : sign_word(builder, build_extract_at(builder, x, 1));
  return build_builtin(builder, BUILTIN_SHIFT_RIGHT_64, NODES(x, count, fill));
}

// The comparisons come in pairs, unsigned then signed: >, >=, <, <=.
static Node *compare(Builder *builder, uint32_t opcode, Node *x, Node *y) {
  uint32_t index = opcode - SpvOpUGreaterThan, relation = index / 2;
  bool swaps = relation == 0 || relation == 3;
  Node *result = less(builder, index % 2, swaps ? y : x, swaps ? x : y);
  return relation % 2 ? build_unary(builder, OP_NOT, result) : result;
}

static Node *binary(Builder *builder, uint32_t opcode, Node *x, Node *y) {
  switch (opcode) {
  case SpvOpIAdd:
  case SpvOpISub:
    return build_builtin(
        builder, opcode == SpvOpIAdd ? BUILTIN_ADD_64 : BUILTIN_SUBTRACT_64,
        NODES(x, y));
  case SpvOpIMul:
    return multiply(builder, x, y);
  case SpvOpBitwiseOr:
    return build_binary(builder, OP_OR, x, y);
  case SpvOpBitwiseXor:
    return build_binary(builder, OP_XOR, x, y);
  case SpvOpBitwiseAnd:
    return build_binary(builder, OP_AND, x, y);
  case SpvOpIEqual:
    return build_builtin(builder, BUILTIN_ALL,
                         NODES(build_binary(builder, OP_EQUAL, x, y)));
  case SpvOpINotEqual:
    return differs(builder, x, y);
  default:
    return opcode >= SpvOpUGreaterThan ? compare(builder, opcode, x, y)
                                       : divide(builder, opcode, x, y);
  }
}

static Node *convert(Reader *reader, uint32_t opcode, Value value,
                     SourceType *type) {
  Builder *builder = &reader->builder;
  Node *x = value.node;
  if (opcode == SpvOpConvertFToU || opcode == SpvOpConvertFToS) {
    x = build_convert(builder, TYPE_F32, x);
    Node *result =
        build_builtin(builder, BUILTIN_FLOAT_TO_64,
                      NODES(build_builtin(builder, BUILTIN_ABS, NODES(x))));
    return opcode == SpvOpConvertFToU
               ? result
               : negate_if(builder, build_binary_with(builder, OP_LESS, x, 0),
                           result);
  }
  if (opcode == SpvOpConvertUToF || opcode == SpvOpConvertSToF) {
    Node *result = build_builtin(
        builder, BUILTIN_FLOAT_FROM_64,
        NODES(opcode == SpvOpConvertSToF ? magnitude(builder, x) : x));
    if (opcode == SpvOpConvertSToF) {
      Node *negative = is_negative(builder, x);
      result = build_select(builder, negative,
                            build_unary(builder, OP_NEGATE, result), result);
    }
    return build_convert(builder, value_type(reader, type)->scalar, result);
  }
  if (is_wide(value.type)) {
    return is_wide(type)
               ? x
               : as_result(reader, build_extract_at(builder, x, 0), type);
  }
  Node *low = build_convert(builder, TYPE_U32,
                            as_integer(reader, value, opcode == SpvOpSConvert));
  return pair(builder, low,
              opcode == SpvOpSConvert ? sign_word(builder, low)
                                      : constant_u32(reader->module, 0));
}

static Node *scalar_count(Reader *reader, Instruction instruction, uint32_t at,
                          uint32_t component) {
  Value count =
      component_of(reader, operand(reader, instruction, at), component);
  return build_convert(&reader->builder, TYPE_U32, as_index(reader, count));
}

static Node *bit_field(Reader *reader, Instruction instruction, Node *x,
                       uint32_t component) {
  Builder *builder = &reader->builder;
  uint32_t at = instruction.opcode == SpvOpBitFieldInsert ? 5 : 4;
  Node *offset = scalar_count(reader, instruction, at, 0),
       *count = scalar_count(reader, instruction, at + 1, 0);
  Node *unused = build_binary(builder, OP_SUBTRACT,
                              constant_u32(reader->module, 64), count),
       *result = NULL;
  if (instruction.opcode == SpvOpBitFieldInsert) {
    Node *ones = shift(
        builder, SpvOpShiftRightLogical,
        constant_splat(reader->module, type_vector(TYPE_U32, 2), UINT32_MAX),
        unused);
    Node *mask = shift(builder, SpvOpShiftLeftLogical, ones, offset);
    Node *field = shift(
        builder, SpvOpShiftLeftLogical,
        component_of(reader, operand(reader, instruction, 4), component).node,
        offset);
    result = build_binary(builder, OP_XOR, x,
                          build_binary(builder, OP_AND,
                                       build_binary(builder, OP_XOR, x, field),
                                       mask));
  } else {
    Node *raised = shift(builder, SpvOpShiftLeftLogical, x,
                         build_binary(builder, OP_SUBTRACT, unused, offset));
    result = shift(builder,
                   instruction.opcode == SpvOpBitFieldSExtract
                       ? SpvOpShiftRightArithmetic
                       : SpvOpShiftRightLogical,
                   raised, unused);
    x = wide_constant(builder, 0);
  }
  return build_select(builder, build_binary_with(builder, OP_EQUAL, count, 0),
                      x, result);
}

static Node *read_component(Reader *reader, Instruction instruction,
                            SourceType *type, uint32_t component) {
  Builder *builder = &reader->builder;
  uint32_t opcode = instruction.opcode;
  Value value =
      component_of(reader, operand(reader, instruction, 3), component);
  if (opcode <= SpvOpQuantizeToF16) {
    return convert(reader, opcode, value, type);
  }
  expect_type(builder, value.node, type_vector(TYPE_U32, 2));
  switch (opcode) {
  case SpvOpSNegate:
    return negate(builder, value.node);
  case SpvOpNot:
    return build_unary(builder, OP_COMPLEMENT, value.node);
  case SpvOpShiftLeftLogical:
  case SpvOpShiftRightLogical:
  case SpvOpShiftRightArithmetic:
    return shift(builder, opcode, value.node,
                 scalar_count(reader, instruction, 4, component));
  case SpvOpBitCount: {
    Node *counts =
        build_builtin(builder, BUILTIN_COUNT_ONE_BITS, NODES(value.node));
    Node *count = build_builtin(
        builder, BUILTIN_DOT,
        NODES(counts, constant_splat(reader->module, counts->type, 1)));
    return is_wide(type) ? pair(builder, count, constant_u32(reader->module, 0))
                         : as_result(reader, count, type);
  }
  case SpvOpBitReverse:
    return build_builtin(
        builder, BUILTIN_REVERSE_BITS,
        NODES(build_lanes(builder, 2,
                          (Lane[]){{value.node, 1}, {value.node, 0}})));
  case SpvOpBitFieldInsert:
  case SpvOpBitFieldSExtract:
  case SpvOpBitFieldUExtract:
    return bit_field(reader, instruction, value.node, component);
  default: {
    Node *second =
        component_of(reader, operand(reader, instruction, 4), component).node;
    expect_type(builder, second, value.node->type);
    return binary(builder, opcode, value.node, second);
  }
  }
}

static Node *read_glsl_component(Reader *reader, Instruction instruction,
                                 uint32_t component) {
  Builder *builder = &reader->builder;
  uint32_t number = instruction.words[4];
  Node *x =
      component_of(reader, operand(reader, instruction, 5), component).node;
  bool is_signed = number == GLSLstd450SMin || number == GLSLstd450SMax ||
                   number == GLSLstd450SClamp;
  bool clamps = number == GLSLstd450UClamp || number == GLSLstd450SClamp;
  bool lowers = number == GLSLstd450UMin || number == GLSLstd450SMin;
  if (number == GLSLstd450SAbs) {
    return magnitude(builder, x);
  }
  if (number == GLSLstd450SSign) {
    Node *high = sign_word(builder, build_extract_at(builder, x, 1));
    Node *nonzero = build_convert(
        builder, TYPE_U32, differs(builder, x, wide_constant(builder, 0)));
    return pair(builder, build_binary(builder, OP_OR, high, nonzero), high);
  }
  if (!is_signed && !clamps && !lowers && number != GLSLstd450UMax) {
    fail_invalid(reader,
                 "this GLSL.std.450 instruction does not take 64-bit integers");
  }
  for (uint32_t at = 6; at < (clamps ? 8U : 7U); at++, lowers = true) {
    Node *bound =
        component_of(reader, operand(reader, instruction, at), component).node;
    x = build_select(
        builder,
        less(builder, is_signed, lowers ? bound : x, lowers ? x : bound), bound,
        x);
  }
  return x;
}

Node *read_wide(Reader *reader, Instruction instruction) {
  SourceType *type = result_type(reader, instruction);
  bool is_vector = type->opcode == SpvOpTypeVector;
  Node *components[4] = {0};
  for (uint32_t i = 0; i < (is_vector ? type->count : 1); i++) {
    components[i] = instruction.opcode == SpvOpExtInst
                        ? read_glsl_component(reader, instruction, i)
                        : read_component(reader, instruction,
                                         is_vector ? type->element : type, i);
  }
  return join_components(reader, type, components);
}
