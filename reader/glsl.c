// The GLSL.std.450 instructions.
#include <spirv/unified1/GLSL.std.450.h>

#include "reader/values.h"

typedef enum Operands { AS_GIVEN, SIGNED, UNSIGNED, VECTORS } Operands;

static const struct {
  uint8_t builtin, operands;
} rules[GLSLstd450Count] = {
    [GLSLstd450Round] = {BUILTIN_ROUND, AS_GIVEN},
    [GLSLstd450RoundEven] = {BUILTIN_ROUND, AS_GIVEN},
    [GLSLstd450Trunc] = {BUILTIN_TRUNC, AS_GIVEN},
    [GLSLstd450FAbs] = {BUILTIN_ABS, AS_GIVEN},
    [GLSLstd450SAbs] = {BUILTIN_ABS, SIGNED},
    [GLSLstd450FSign] = {BUILTIN_SIGN, AS_GIVEN},
    [GLSLstd450SSign] = {BUILTIN_SIGN, SIGNED},
    [GLSLstd450Floor] = {BUILTIN_FLOOR, AS_GIVEN},
    [GLSLstd450Ceil] = {BUILTIN_CEIL, AS_GIVEN},
    [GLSLstd450Fract] = {BUILTIN_FRACT, AS_GIVEN},
    [GLSLstd450Radians] = {BUILTIN_RADIANS, AS_GIVEN},
    [GLSLstd450Degrees] = {BUILTIN_DEGREES, AS_GIVEN},
    [GLSLstd450Sin] = {BUILTIN_SIN, AS_GIVEN},
    [GLSLstd450Cos] = {BUILTIN_COS, AS_GIVEN},
    [GLSLstd450Tan] = {BUILTIN_TAN, AS_GIVEN},
    [GLSLstd450Asin] = {BUILTIN_ASIN, AS_GIVEN},
    [GLSLstd450Acos] = {BUILTIN_ACOS, AS_GIVEN},
    [GLSLstd450Atan] = {BUILTIN_ATAN, AS_GIVEN},
    [GLSLstd450Sinh] = {BUILTIN_SINH, AS_GIVEN},
    [GLSLstd450Cosh] = {BUILTIN_COSH, AS_GIVEN},
    [GLSLstd450Tanh] = {BUILTIN_TANH, AS_GIVEN},
    [GLSLstd450Asinh] = {BUILTIN_ASINH, AS_GIVEN},
    [GLSLstd450Acosh] = {BUILTIN_ACOSH, AS_GIVEN},
    [GLSLstd450Atanh] = {BUILTIN_ATANH, AS_GIVEN},
    [GLSLstd450Atan2] = {BUILTIN_ATAN2, AS_GIVEN},
    [GLSLstd450Pow] = {BUILTIN_POW, AS_GIVEN},
    [GLSLstd450Exp] = {BUILTIN_EXP, AS_GIVEN},
    [GLSLstd450Log] = {BUILTIN_LOG, AS_GIVEN},
    [GLSLstd450Exp2] = {BUILTIN_EXP2, AS_GIVEN},
    [GLSLstd450Log2] = {BUILTIN_LOG2, AS_GIVEN},
    [GLSLstd450Sqrt] = {BUILTIN_SQRT, AS_GIVEN},
    [GLSLstd450InverseSqrt] = {BUILTIN_INVERSE_SQRT, AS_GIVEN},
    [GLSLstd450Determinant] = {BUILTIN_DETERMINANT, AS_GIVEN},
    [GLSLstd450FMin] = {BUILTIN_MIN, AS_GIVEN},
    [GLSLstd450UMin] = {BUILTIN_MIN, UNSIGNED},
    [GLSLstd450SMin] = {BUILTIN_MIN, SIGNED},
    [GLSLstd450FMax] = {BUILTIN_MAX, AS_GIVEN},
    [GLSLstd450UMax] = {BUILTIN_MAX, UNSIGNED},
    [GLSLstd450SMax] = {BUILTIN_MAX, SIGNED},
    [GLSLstd450FClamp] = {BUILTIN_CLAMP, AS_GIVEN},
    [GLSLstd450UClamp] = {BUILTIN_CLAMP, UNSIGNED},
    [GLSLstd450SClamp] = {BUILTIN_CLAMP, SIGNED},
    [GLSLstd450FMix] = {BUILTIN_MIX, AS_GIVEN},
    [GLSLstd450Step] = {BUILTIN_STEP, AS_GIVEN},
    [GLSLstd450SmoothStep] = {BUILTIN_SMOOTHSTEP, AS_GIVEN},
    [GLSLstd450Fma] = {BUILTIN_FMA, AS_GIVEN},
    [GLSLstd450PackSnorm4x8] = {BUILTIN_PACK_4X8_SNORM, AS_GIVEN},
    [GLSLstd450PackUnorm4x8] = {BUILTIN_PACK_4X8_UNORM, AS_GIVEN},
    [GLSLstd450PackSnorm2x16] = {BUILTIN_PACK_2X16_SNORM, AS_GIVEN},
    [GLSLstd450PackUnorm2x16] = {BUILTIN_PACK_2X16_UNORM, AS_GIVEN},
    [GLSLstd450PackHalf2x16] = {BUILTIN_PACK_2X16_FLOAT, AS_GIVEN},
    [GLSLstd450PackDouble2x32] = {BUILTIN_DOUBLE_FROM_BITS, UNSIGNED},
    [GLSLstd450UnpackSnorm2x16] = {BUILTIN_UNPACK_2X16_SNORM, UNSIGNED},
    [GLSLstd450UnpackUnorm2x16] = {BUILTIN_UNPACK_2X16_UNORM, UNSIGNED},
    [GLSLstd450UnpackHalf2x16] = {BUILTIN_UNPACK_2X16_FLOAT, UNSIGNED},
    [GLSLstd450UnpackSnorm4x8] = {BUILTIN_UNPACK_4X8_SNORM, UNSIGNED},
    [GLSLstd450UnpackUnorm4x8] = {BUILTIN_UNPACK_4X8_UNORM, UNSIGNED},
    [GLSLstd450UnpackDouble2x32] = {BUILTIN_DOUBLE_TO_BITS, AS_GIVEN},
    [GLSLstd450Length] = {BUILTIN_LENGTH, AS_GIVEN},
    [GLSLstd450Distance] = {BUILTIN_DISTANCE, AS_GIVEN},
    [GLSLstd450Cross] = {BUILTIN_CROSS, AS_GIVEN},
    [GLSLstd450Normalize] = {BUILTIN_NORMALIZE, VECTORS},
    [GLSLstd450FaceForward] = {BUILTIN_FACE_FORWARD, VECTORS},
    [GLSLstd450Reflect] = {BUILTIN_REFLECT, VECTORS},
    [GLSLstd450Refract] = {BUILTIN_REFRACT, VECTORS},
    [GLSLstd450FindILsb] = {BUILTIN_FIRST_TRAILING_BIT, UNSIGNED},
    [GLSLstd450FindSMsb] = {BUILTIN_FIRST_LEADING_BIT, SIGNED},
    [GLSLstd450FindUMsb] = {BUILTIN_FIRST_LEADING_BIT, UNSIGNED},
};

static Node *read_by_rule(Reader *reader, Instruction instruction,
                          Builtin builtin, Operands operands) {
  Builder *builder = &reader->builder;
  const SourceType *type = result_type(reader, instruction);
  Node *arguments[4];
  uint32_t count = min_u32(instruction.count - 5, 4);
  // WGSL's geometry takes only vectors, and a scalar is one along the x axis.
  bool widens = operands == VECTORS && type->count == 1;
  for (uint32_t i = 0; i < count; i++) {
    Value value = operand(reader, instruction, 5 + i);
    arguments[i] = operands == SIGNED || operands == UNSIGNED
                       ? as_integer(reader, value, operands == SIGNED)
                       : value.node;
    if (builtin == BUILTIN_REFRACT && i == 2) {
      arguments[i] =
          build_convert(builder, arguments[0]->type->scalar, value.node);
    } else if (widens && is_scalar(value.node->type)) {
      arguments[i] = build_lanes(
          builder, 2,
          (Lane[]){{value.node, 0},
                   {constant_zero(reader->module, value.node->type), 0}});
    }
  }
  Node *result = build_builtin(builder, builtin, count, arguments);
  return widens ? build_extract_at(builder, result, 0)
                : as_result(reader, result, type);
}

static Node *read_two_parts(Reader *reader, Instruction instruction,
                            Builtin builtin, bool stores) {
  Builder *builder = &reader->builder;
  Node *value = operand(reader, instruction, 5).node;
  TypeKind scalar = value->type->scalar;
  // naga gives the exponent of a half 16 bits.
  if (builtin == BUILTIN_FREXP && scalar == TYPE_F16) {
    value = build_convert(builder, TYPE_F32, value);
  }
  Node *both = build_builtin(builder, builtin, NODES(value));
  Node *first =
           build_convert(builder, scalar, build_extract_at(builder, both, 0)),
       *second = build_extract_at(builder, both, 1);
  SourceType *type = result_type(reader, instruction);
  if (stores) {
    Value pointer = pointer_operand(reader, instruction, 6);
    store_reference(reader, pointer.node,
                    as_result(reader, second, pointer.type->element));
    return first;
  }
  if (type->opcode == SpvOpTypeStruct && type->count == 2) {
    second = as_result(reader, second, type->members[1]);
  }
  return build_construct(builder, value_type(reader, type),
                         NODES(first, second));
}

// These return the other operand when one is a NaN, which min and max need not.
static Node *read_number_bounds(Reader *reader, Instruction instruction,
                                uint32_t number) {
  Builder *builder = &reader->builder;
  Node *value = operand(reader, instruction, 5).node;
  TypeKind scalar = value->type->scalar;
  value = build_convert(builder, TYPE_F32, value);
  for (uint32_t at = 6; at < (number == GLSLstd450NClamp ? 8U : 7U); at++) {
    Node *bound =
        build_convert(builder, TYPE_F32, operand(reader, instruction, at).node);
    value =
        build_builtin(builder,
                      number == GLSLstd450NMin || at == 7 ? BUILTIN_NUMBER_MIN
                                                          : BUILTIN_NUMBER_MAX,
                      NODES(value, bound));
  }
  return build_convert(builder, scalar, value);
}

Node *read_glsl(Reader *reader, Instruction instruction) {
  Builder *builder = &reader->builder;
  uint32_t number = word(reader, instruction, 4);
  if (number >= GLSLstd450InterpolateAtCentroid &&
      number <= GLSLstd450InterpolateAtOffset) {
    require_approximation(reader->module, ALLOW_INTERPOLATE_AT,
                          "the shader uses InterpolateAt, which WGSL lacks");
    return load_reference(reader, pointer_operand(reader, instruction, 5).node);
  }
  Value first = operand(reader, instruction, 5);
  if (is_wide(first.type)) {
    return read_wide(reader, instruction);
  }
  if (number < GLSLstd450Count && rules[number].builtin) {
    return read_by_rule(reader, instruction, rules[number].builtin,
                        rules[number].operands);
  }
  switch (number) {
  case GLSLstd450MatrixInverse:
    return build_builtin(builder,
                         BUILTIN_INVERSE_2 + min_u32(first.type->count - 2, 2),
                         NODES(first.node));
  case GLSLstd450Modf:
  case GLSLstd450ModfStruct:
    return read_two_parts(reader, instruction, BUILTIN_MODF,
                          number == GLSLstd450Modf);
  case GLSLstd450Frexp:
  case GLSLstd450FrexpStruct:
    return read_two_parts(reader, instruction, BUILTIN_FREXP,
                          number == GLSLstd450Frexp);
  case GLSLstd450Ldexp:
    return build_builtin(
        builder, BUILTIN_LDEXP,
        NODES(first.node,
              build_convert(builder, TYPE_I32,
                            index_operand(reader, instruction, 6))));
  case GLSLstd450NMin:
  case GLSLstd450NMax:
  case GLSLstd450NClamp:
    return read_number_bounds(reader, instruction, number);
  default:
    fail(reader->context, FAIL_INVALID, "GLSL.std.450 has no instruction %u",
         number);
  }
}
