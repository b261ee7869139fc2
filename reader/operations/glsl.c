// The GLSL.std.450 instructions.
#include <spirv/unified1/GLSL.std.450.h>

#include "reader/operations/operations.h"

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

    [GLSLstd450UnpackSnorm2x16] = {BUILTIN_UNPACK_2X16_SNORM, UNSIGNED},
    [GLSLstd450UnpackUnorm2x16] = {BUILTIN_UNPACK_2X16_UNORM, UNSIGNED},
    [GLSLstd450UnpackHalf2x16] = {BUILTIN_UNPACK_2X16_FLOAT, UNSIGNED},
    [GLSLstd450UnpackSnorm4x8] = {BUILTIN_UNPACK_4X8_SNORM, UNSIGNED},
    [GLSLstd450UnpackUnorm4x8] = {BUILTIN_UNPACK_4X8_UNORM, UNSIGNED},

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

static Node *translate_by_rule(const Operation *operation, Builtin builtin,
                               Operands operands) {
  Builder *builder = operation->builder;
  Node *arguments[4];
  uint32_t count = min_u32(operation->count, 4);
  // WGSL's geometry takes only vectors, and a scalar is one along the x axis.
  bool widens = operands == VECTORS && operation->type->count == 1;
  for (uint32_t i = 0; i < count; i++) {
    Node *value = argument(operation, i);
    arguments[i] = operands == SIGNED || operands == UNSIGNED
                       ? as_integer(builder, value, operands == SIGNED)
                       : value;
    if (builtin == BUILTIN_REFRACT && i == 2) {
      arguments[i] = build_convert(builder, arguments[0]->type->scalar, value);
    } else if (widens && is_scalar(value->type)) {
      arguments[i] = build_lanes(
          builder, 2,
          (Lane[]){{value, 0},
                   {constant_zero(builder->module, value->type), 0}});
    }
  }
  Node *result = build_builtin(builder, builtin, count, arguments);
  return widens ? build_extract_at(builder, result, 0)
                : as_result(builder, result, operation->type);
}

// Frexp goes through f32, where every compiler gives the exponent 32 bits.
void translate_two_parts(Builder *builder, Builtin builtin, Node *value,
                         Node *parts[2]) {
  Node *both =
      build_builtin(builder, builtin,
                    NODES(builtin == BUILTIN_FREXP && is_float(value->type)
                              ? build_convert(builder, TYPE_F32, value)
                              : value));
  parts[0] = build_convert(builder, value->type->scalar,
                           build_extract_at(builder, both, 0));
  parts[1] = build_extract_at(builder, both, 1);
}

static Node *translate_struct(const Operation *operation, Builtin builtin) {
  const Type *type = operation->type;
  Node *parts[2];
  translate_two_parts(operation->builder, builtin, argument(operation, 0),
                      parts);
  if (type->structure && type->count == 2) {
    parts[1] = as_result(operation->builder, parts[1], type_child(type, 1));
  }
  return build_construct(operation->builder, type, 2, parts);
}

// These return the other operand when one is a NaN, which min and max need not.
static Node *translate_number_bounds(const Operation *operation) {
  Builder *builder = operation->builder;
  Node *value = build_convert(builder, TYPE_F32, argument(operation, 0));
  for (uint32_t i = 1; i < (operation->opcode == GLSLstd450NClamp ? 3U : 2U);
       i++) {
    Node *bound = build_convert(builder, TYPE_F32, argument(operation, i));
    value = build_builtin(builder,
                          operation->opcode == GLSLstd450NMin || i == 2
                              ? BUILTIN_NUMBER_MIN
                              : BUILTIN_NUMBER_MAX,
                          NODES(value, bound));
  }
  return build_convert(builder, argument(operation, 0)->type->scalar, value);
}

Node *translate_glsl(const Operation *operation) {
  static const Builtin inverses[] = {BUILTIN_INVERSE_2, BUILTIN_INVERSE_3,
                                     BUILTIN_INVERSE_4};
  Builder *builder = operation->builder;
  uint32_t number = operation->opcode;
  Node *first = argument(operation, 0);
  if (number < GLSLstd450Count && rules[number].builtin) {
    return translate_by_rule(operation, rules[number].builtin,
                             rules[number].operands);
  }
  switch (number) {
  case GLSLstd450MatrixInverse:
    return build_builtin(builder, inverses[min_u32(first->type->count - 2, 2)],
                         NODES(first));
  case GLSLstd450ModfStruct:
    return translate_struct(operation, BUILTIN_MODF);
  case GLSLstd450FrexpStruct:
    return translate_struct(operation, BUILTIN_FREXP);
  case GLSLstd450Ldexp:
    return build_builtin(
        builder, BUILTIN_LDEXP,
        NODES(first, build_convert(builder, TYPE_I32,
                                   as_index(builder, argument(operation, 1)))));
  case GLSLstd450PackDouble2x32:
  case GLSLstd450UnpackDouble2x32:
    return build_bitcast_to(builder, operation->type, first);
  case GLSLstd450NMin:
  case GLSLstd450NMax:
  case GLSLstd450NClamp:
    return translate_number_bounds(operation);
  default:
    fail(builder->module->context, FAIL_INVALID,
         "GLSL.std.450 has no instruction %u", number);
  }
}
