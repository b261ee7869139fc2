// Numbers of any width as bits, for bitcasts and for buffers of raw words.
#include "lower/numbers.h"

Node *build_narrow(Builder *builder, Node *value, Scalar scalar) {
  value = build_convert(builder, scalar.is_signed ? TYPE_I32 : TYPE_U32, value);
  if (scalar.bits >= 32) {
    return value;
  }
  if (!scalar.is_signed) {
    return build_binary_with(builder, OP_AND, value, (1U << scalar.bits) - 1);
  }
  Node *raised =
      build_binary_with(builder, OP_SHIFT_LEFT, value, 32U - scalar.bits);
  return build_binary_with(builder, OP_SHIFT_RIGHT, raised, 32U - scalar.bits);
}

// naga has no bitcast between widths, so halves go through floats.
Node *build_to_bits(Builder *builder, Node *value, Scalar scalar) {
  if (scalar.bits == 64) {
    return scalar.is_float
               ? build_builtin(builder, BUILTIN_DOUBLE_TO_BITS, NODES(value))
               : value;
  }
  if (scalar.is_float && scalar.bits == 16) {
    return build_builtin(builder, BUILTIN_HALF_BITS,
                         NODES(build_convert(builder, TYPE_F32, value)));
  }
  value = build_bitcast(builder, TYPE_U32, value);
  return scalar.is_signed
             ? build_narrow(builder, value, (Scalar){.bits = scalar.bits})
             : value;
}

Node *build_from_bits(Builder *builder, Node *bits, Scalar scalar) {
  if (scalar.bits == 64) {
    return scalar.is_float
               ? build_builtin(builder, BUILTIN_DOUBLE_FROM_BITS, NODES(bits))
               : bits;
  }
  if (scalar.is_float && scalar.bits == 16) {
    Node *pair = build_builtin(builder, BUILTIN_UNPACK_2X16_FLOAT, NODES(bits));
    return build_extract_at(builder, pair, 0);
  }
  return scalar.is_float ? build_bitcast(builder, TYPE_F32, bits)
                         : build_narrow(builder, bits, scalar);
}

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

Node *lower_bitcast(Builder *builder, const Node *node, const Type *type,
                    Node *value) {
  const Type *source = node->operands[0]->type;
  Scalar from = scalar_of(source), to = scalar_of(node->type);
  Pieces pieces = {.bits = min_u32(min_u32(from.bits, to.bits), 32)};
  for (uint32_t i = 0; i < source->count; i++) {
    split_bits(builder, component_of(builder, source, value, i), from, &pieces);
  }
  Node *components[4] = {0};
  pieces.count = 0;
  for (uint32_t i = 0; i < node->type->count; i++) {
    components[i] = join_bits(builder, to, &pieces);
    if (node->type->scalar == TYPE_F16) {
      components[i] = build_convert(builder, TYPE_F16, components[i]);
    }
  }
  return join_components(builder, node->type, type, components);
}
