// Conversions between number types, and bitcasts.
#include "reader/values.h"

typedef struct Pieces {
  Node *items[32];
  uint32_t count, bits;
} Pieces;

static void split_bits(Builder *builder, Node *value, Scalar scalar,
                       Pieces *pieces) {
  Node *bits = build_to_bits(builder, value, scalar);
  for (uint32_t at = 0; at < scalar.bits; at += pieces->bits) {
    Node *piece =
        scalar.bits == 64 ? build_extract_at(builder, bits, at / 32) : bits;
    piece = build_binary_with(builder, OP_SHIFT_RIGHT, piece, at % 32);
    pieces->items[pieces->count++] =
        scalar.bits > pieces->bits
            ? build_narrow(builder, piece,
                           (Scalar){.bits = (uint8_t)pieces->bits})
            : piece;
  }
}

static Node *join_bits(Builder *builder, Scalar scalar, Pieces *pieces) {
  Node *words[] = {constant_u32(builder->module, 0),
                   constant_u32(builder->module, 0)};
  for (uint32_t at = 0; at < scalar.bits; at += pieces->bits) {
    Node *piece = build_binary_with(builder, OP_SHIFT_LEFT,
                                    pieces->items[pieces->count++], at % 32);
    words[at / 32] = build_binary(builder, OP_OR, words[at / 32], piece);
  }
  return build_from_bits(
      builder,
      scalar.bits == 64
          ? build_construct(builder, type_vector(TYPE_U32, 2), 2, words)
          : words[0],
      scalar);
}

static Node *read_bitcast(Reader *reader, Value value, SourceType *type) {
  Builder *builder = &reader->builder;
  Scalar from = value.type->scalar, to = type->scalar;
  if (!from.bits || from.bits * value.type->count != to.bits * type->count ||
      type->opcode == SpvOpTypeMatrix ||
      value.type->opcode == SpvOpTypeMatrix) {
    fail_invalid(reader, "a bitcast needs scalars or vectors of the same size");
  }
  if (from.bits == 32 && to.bits == 32) {
    return build_bitcast(builder, value_type(reader, type)->scalar, value.node);
  }
  if (from.bits == to.bits && !from.is_float && !to.is_float) {
    return is_wide(type) ? value.node : as_result(reader, value.node, type);
  }
  if (from.is_float && from.bits == 16 && type->count == 1 && to.bits == 32) {
    Node *packed =
        build_builtin(builder, BUILTIN_PACK_2X16_FLOAT,
                      NODES(build_convert(builder, TYPE_F32, value.node)));
    return build_from_bits(builder, packed, to);
  }
  Pieces pieces = {.bits = min_u32(min_u32(from.bits, to.bits), 32)};
  for (uint32_t i = 0; i < value.type->count; i++) {
    split_bits(builder, component_of(reader, value, i).node, from, &pieces);
  }
  Node *components[4] = {0};
  pieces.count = 0;
  for (uint32_t i = 0; i < type->count; i++) {
    components[i] = join_bits(builder, to, &pieces);
  }
  return join_components(reader, type, components);
}

Node *read_conversion(Reader *reader, Instruction instruction) {
  Builder *builder = &reader->builder;
  uint32_t opcode = instruction.opcode;
  if (opcode > SpvOpQuantizeToF16 && opcode != SpvOpBitcast) {
    return NULL;
  }
  SourceType *type = result_type(reader, instruction);
  TypeKind scalar = value_type(reader, type)->scalar;
  Value value = operand(reader, instruction, 3);
  if (opcode == SpvOpBitcast) {
    return read_bitcast(reader, value, type);
  }
  if (is_wide(type) || is_wide(value.type)) {
    return read_wide(reader, instruction);
  }
  switch (opcode) {
  case SpvOpConvertFToU:
  case SpvOpConvertFToS:
    return as_result(
        reader,
        build_convert(builder, opcode == SpvOpConvertFToS ? TYPE_I32 : TYPE_U32,
                      value.node),
        type);
  case SpvOpConvertSToF:
  case SpvOpConvertUToF:
    return build_convert(builder, scalar,
                         as_integer(reader, value, opcode == SpvOpConvertSToF));
  case SpvOpUConvert:
  case SpvOpSConvert:
    return as_result(reader, as_integer(reader, value, opcode == SpvOpSConvert),
                     type);
  case SpvOpFConvert:
    return build_convert(builder, scalar, value.node);
  default:
    return build_builtin(builder, BUILTIN_QUANTIZE, NODES(value.node));
  }
}
