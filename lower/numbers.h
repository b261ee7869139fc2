// Numbers of any width, as the WGSL values that scalar_value_type gives. A
// vector of 64-bit integers is an array of vec2u.
#ifndef LOWER_NUMBERS_H
#define LOWER_NUMBERS_H

#include "lower/lower.h"

// Gives everything whose type has this form the type that stands for it.
void change_types(Module *module, uint32_t form);

// Rounds floats to the nearest halves.
Node *build_rounded_half(Builder *builder, Node *value);

// A number as its bits, in the low end of a u32 or in a vec2u, and back. A half
// comes back as a float.
Node *build_to_bits(Builder *builder, Node *value, Scalar scalar);
Node *build_from_bits(Builder *builder, Node *bits, Scalar scalar);
// Cuts a 32-bit integer down to a narrow one, and extends that again.
Node *build_narrow(Builder *builder, Node *value, Scalar scalar);

// These take an operation with its old types, the type of its new result, and
// its new operands. The last leaves it to its caller to narrow the result.
Node *lower_bitcast(Builder *builder, const Node *node, const Type *type,
                    Node *value);
Node *lower_wide(Builder *builder, const Node *node, const Type *type,
                 Node *const *operands);
Node *lower_half(Builder *builder, const Node *node, const Type *type,
                 Node *const *operands);
Node *lower_narrow(Builder *builder, const Node *node, const Type *type,
                   Node *const *operands);

// Whether a builtin's result is one of the values that it was given.
static inline bool only_moves(Builtin builtin) {
  switch (builtin) {
  case BUILTIN_SELECT:
  case BUILTIN_SUBGROUP_BROADCAST:
  case BUILTIN_SUBGROUP_BROADCAST_FIRST:
  case BUILTIN_SUBGROUP_SHUFFLE:
  case BUILTIN_SUBGROUP_SHUFFLE_XOR:
  case BUILTIN_SUBGROUP_SHUFFLE_UP:
  case BUILTIN_SUBGROUP_SHUFFLE_DOWN:
  case BUILTIN_QUAD_BROADCAST:
  case BUILTIN_QUAD_SWAP_X:
  case BUILTIN_QUAD_SWAP_Y:
  case BUILTIN_QUAD_SWAP_DIAGONAL:
    return true;
  default:
    return false;
  }
}

// One component of a value that had the type `old`. A scalar serves for all.
static inline Node *component_of(Builder *builder, const Type *old, Node *value,
                                 uint32_t index) {
  return old->kind == TYPE_VECTOR ? build_extract_at(builder, value, index)
                                  : value;
}

static inline Node *join_components(Builder *builder, const Type *old,
                                    const Type *type, Node *const *components) {
  return old->kind == TYPE_VECTOR
             ? build_construct(builder, type, old->count, components)
             : components[0];
}

#endif
