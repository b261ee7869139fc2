#include "reader/operations/operations.h"

static bool is_composite(uint32_t opcode) {
  return (opcode >= SpvOpVectorExtractDynamic &&
          opcode <= SpvOpCompositeInsert) ||
         opcode == SpvOpSelect || opcode == SpvOpCopyLogical ||
         opcode == OP_CONSTRUCT_REPLICATE;
}

static bool is_conversion(uint32_t opcode) {
  return (opcode >= SpvOpConvertFToU && opcode <= SpvOpQuantizeToF16) ||
         opcode == SpvOpBitcast || opcode == SpvOpConvertPtrToU ||
         opcode == SpvOpConvertUToPtr;
}

bool is_operation(uint32_t opcode) {
  return is_composite(opcode) || is_arithmetic(opcode) || is_conversion(opcode);
}

uint32_t count_operands(uint32_t opcode, uint32_t words) {
  switch (opcode) {
  case SpvOpCompositeExtract:
    return min_u32(words, 1);
  case SpvOpCompositeInsert:
  case SpvOpVectorShuffle:
  case SpvOpSDot:
  case SpvOpUDot:
  case SpvOpSUDot:
    return min_u32(words, 2);
  case SpvOpCompositeConstruct:
    return words;
  case SpvOpBitFieldInsert:
    return min_u32(words, 4);
  default:
    return min_u32(words, 3);
  }
}

Node *translate_operation(const Operation *operation) {
  if (is_composite(operation->opcode)) {
    return translate_composite(operation);
  }
  return is_conversion(operation->opcode) ? translate_conversion(operation)
                                          : translate_arithmetic(operation);
}

// Without a problem, it is that an operand is missing.
void fail_operation(const Operation *operation, const char *problem) {
  Context *context = operation->builder->module->context;
  if (problem) {
    fail(context, FAIL_INVALID, "%s", problem);
  }
  fail(context, FAIL_INVALID, "an instruction with opcode %u lacks an operand",
       operation->opcode);
}

static void expect_integer(const Builder *builder, const Node *value) {
  if (!is_integer(value->type)) {
    fail(builder->module->context, FAIL_INVALID,
         "expected an integer, found %s", type_description(value->type));
  }
}

Node *as_integer(Builder *builder, Node *value, bool wants_signed) {
  expect_integer(builder, value);
  return is_signed(value->type) == wants_signed
             ? value
             : build_convert(builder,
                             integer_kind(value->type->bits, wants_signed),
                             value);
}

Node *as_index(Builder *builder, Node *value) {
  const Type *type = value->type;
  expect_integer(builder, value);
  return type->bits == 32
             ? value
             : build_convert(
                   builder,
                   integer_kind(32, is_signed(type) && type->bits < 32), value);
}

Node *as_result(Builder *builder, Node *value, const Type *type) {
  return value->type != type && is_integer(value->type) && is_integer(type)
             ? build_convert(builder, type->scalar, value)
             : value;
}
