// Conversions between number types, and bitcasts.
#include "reader/operations/operations.h"

Node *translate_conversion(const Operation *operation) {
  Builder *builder = operation->builder;
  const Type *type = operation->type;
  uint32_t opcode = operation->opcode;
  Node *value = argument(operation, 0);
  switch (opcode) {
  case SpvOpBitcast:
    return build_bitcast_to(builder, type, value);
  case SpvOpConvertFToU:
  case SpvOpConvertFToS:
    return as_result(
        builder,
        build_convert(builder,
                      integer_kind(type->bits, opcode == SpvOpConvertFToS),
                      value),
        type);
  case SpvOpConvertSToF:
  case SpvOpSConvert:
    return build_convert(builder, type->scalar,
                         as_integer(builder, value, true));
  case SpvOpConvertUToF:
  case SpvOpUConvert:
  case SpvOpConvertPtrToU:
  case SpvOpConvertUToPtr:
    return build_convert(builder, type->scalar,
                         as_integer(builder, value, false));
  case SpvOpFConvert:
    return build_convert(builder, type->scalar, value);
  default:
    return build_builtin(builder, BUILTIN_QUANTIZE, NODES(value));
  }
}
