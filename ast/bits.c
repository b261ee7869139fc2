// Numbers of any width as bits, for bitcasts and for buffers of raw words.
#include "ast/builder.h"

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

// naga has no bitcast between widths, so halves go through pack2x16float.
Node *build_to_bits(Builder *builder, Node *value, Scalar scalar) {
  if (scalar.bits == 64) {
    return scalar.is_float
               ? build_builtin(builder, BUILTIN_DOUBLE_TO_BITS, NODES(value))
               : value;
  }
  if (scalar.is_float && scalar.bits == 16) {
    Node *wide = build_convert(builder, TYPE_F32, value);
    Node *pair = build_construct(builder, type_vector(TYPE_F32, 2),
                                 NODES(wide, constant_f32(builder->module, 0)));
    return build_builtin(builder, BUILTIN_PACK_2X16_FLOAT, NODES(pair));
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
    return build_convert(builder, TYPE_F16, build_extract_at(builder, pair, 0));
  }
  return scalar.is_float ? build_bitcast(builder, TYPE_F32, bits)
                         : build_narrow(builder, bits, scalar);
}
